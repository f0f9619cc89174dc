import { type BookRow, stepOn } from '../book/row.ts';
import type { ReportedPayment } from '../positions/notice.ts';
import { causesOf, type PastChange } from '../positions/past-changes.ts';
import { addTo, entriesOf, type Movements, noMovements, owedBy } from '../positions/rules/journal.ts';
import { ENTRY_FIGURES, MOVEMENT_PARTS, MOVEMENTS } from '../positions/statuses.ts';
import { boundsOf } from '../values/calendar.ts';
import { compare } from '../values/lists.ts';

// Each UR's month, as a close keeps it: one text for each, so that a million can be compared without being parsed.

export type UrMonth = NonNullable<ReturnType<typeof urMonthOf>>;

/** What a close keeps of one UR, as it was at the end. Null if the UR was owed nothing then, and nothing moved. */
export function urMonthOf(row: BookRow, { from, to }: Record<'from' | 'to', string>, entries = entriesOf(row.steps)) {
  const moved = noMovements();
  const payments: ReportedPayment[] = [];
  let [closingCents, hasMoved] = [0, false];
  for (const entry of entries) {
    const { day } = entry.step;
    if (day > to) break;
    closingCents += owedBy(entry);
    if (day < from) continue;
    hasMoved = true;
    addTo(moved, entry);
    if (entry.receivedCents !== 0) payments.push({ day, cents: entry.receivedCents });
  }
  if (!hasMoved && closingCents === 0) return null;
  const { merchant, acquirer, scheme } = row;
  return { closingCents, ...moved, payments, dueDate: stepOn(row, to)?.dueDate ?? null, merchant, acquirer, scheme };
}

/** A UR whose month is no longer as it was kept. */
export interface UrChange {
  readonly contractId: string;
  readonly urId: string;
  readonly before: UrMonth | null;
  readonly after: UrMonth | null;
  readonly causes: readonly PastChange[];
}

type KeptFields = [closing: number, moved: number[], payments: [string, number][], ...(string | null)[]];

/** A change is dated when it is planned, which is at most this long before the book has it. */
const LONGEST_WRITE_MS = 180_000;

export const urKeyOf = (contractId: string, urId: string): string => JSON.stringify([contractId, urId]);

function textOf(month: UrMonth): string {
  const { closingCents, payments, dueDate, merchant, acquirer, scheme } = month;
  // Most URs have no parts, and their text is then the same as in a close of format 4.
  const moved = (MOVEMENT_PARTS.some((name) => month[name]) ? ENTRY_FIGURES : MOVEMENTS).map((name) => month[name]);
  const paid = payments.map(({ day, cents }): [string, number] => [day, cents]);
  return JSON.stringify([closingCents, moved, paid, dueDate, merchant, acquirer, scheme] satisfies KeptFields);
}

function monthIn(text: string): UrMonth {
  const [closingCents, moved, paid, dueDate = null, merchant = null, acquirer = null, scheme = null]: KeptFields =
    JSON.parse(text);
  const movements = Object.fromEntries(ENTRY_FIGURES.map((name, at) => [name, moved[at] ?? 0])) as Movements;
  const payments = paid.map(([day, cents]) => ({ day, cents }));
  return { closingCents, ...movements, payments, dueDate, merchant, acquirer, scheme };
}

/** A UR's line in a close. It has the number of the UR's past changes, so that any later ones can be told apart. */
export const keptTextOf = (contractId: string, row: BookRow, month: UrMonth): string =>
  [urKeyOf(contractId, row.id), causesOf(row).length, textOf(month)].join('\t');

/** Compares the book's rows, as they are offered, with the `text` that a close kept. It began to read at `readAt`. */
export function comparisonWith(month: string, readAt: string, text: string) {
  const days = boundsOf(month);
  const kept = new Map<string, string>();
  for (const ur of text ? text.split('\n') : []) kept.set(ur.slice(0, ur.indexOf('\t')), ur);
  const since = new Date(Date.parse(readAt) - LONGEST_WRITE_MS).toISOString();
  const [changes, seen] = [new Map<string, UrChange>(), new Set<string>()];

  return {
    offer(contractId: string, row: BookRow): void {
      const after = urMonthOf(row, days);
      const key = urKeyOf(contractId, row.id);
      const [, count, before] = kept.get(key)?.split('\t') ?? [];
      if (before) seen.add(key);
      if (before === (after ? textOf(after) : undefined)) return;

      const pastChanges = causesOf(row);
      const later = count ? pastChanges.slice(Number(count)) : pastChanges.filter(({ at }) => at >= since);
      const causes = later.filter(({ from }) => from <= month);
      changes.set(key, { contractId, urId: row.id, before: before ? monthIn(before) : null, after, causes });
    },

    /** Once all rows have been offered, the changes in order of contract and UR. */
    found(): UrChange[] {
      // A UR that was kept and has no row any more now has nothing in the month.
      for (const [key, ur] of kept) {
        if (seen.has(key)) continue;
        const [contractId, urId]: [string, string] = JSON.parse(key);
        changes.set(key, { contractId, urId, before: monthIn(ur.split('\t')[2] ?? ''), after: null, causes: [] });
      }
      return [...changes].sort(([a], [b]) => compare(a, b)).map(([, change]) => change);
    },
  };
}
