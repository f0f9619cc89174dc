import { type BookRow, stepOn } from '../book/row.ts';
import type { ReportedPayment } from '../positions/notice.ts';
import { addTo, entriesOf, type Movements, noMovements, owedBy } from '../positions/rules/journal.ts';
import type { Parties } from '../positions/view.ts';

/** What a close keeps of one UR. */
export interface UrMonth extends Movements, Pick<Parties, 'merchant' | 'acquirer' | 'scheme'> {
  readonly closingCents: number;
  readonly payments: readonly ReportedPayment[];
  /** As it was at the end of the month. */
  readonly dueDate: string | null;
}

export interface Days {
  readonly from: string;
  readonly to: string;
}

/** Null if the UR was owed nothing in those days, and nothing moved. */
export function urMonthOf(row: BookRow, { from, to }: Days, entries = entriesOf(row.steps)): UrMonth | null {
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
