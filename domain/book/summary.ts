import { UNDATED } from '../positions/position.ts';
import { outstandingOf } from '../positions/rules/journal.ts';
import { addDays, periodAfter } from '../values/calendar.ts';
import { later } from '../values/lists.ts';
import type { BookRow } from './row.ts';
import { addShare, noTotals, shareOf, standingOf, type Totals } from './standing.ts';

// What some rows say of themselves, so that a report can pass over them. It is stored with them, in one write.

/** The last day of a UR that is still expected. It sorts after every real one. */
export const OPEN = 'open';

/** For how long a UR that was released unpaid may still explain a bank's row. */
const PAYABLE_DAYS = 90;

export interface Summary {
  /** The first and last of the months in which its rows are due now. */
  readonly firstDue: string;
  readonly lastDue: string;
  /** After this day, none of its rows is owed, moves, or has its past changed. */
  readonly lastDay: string;
  /** Its totals on any day from then on. Absent while it is open. */
  readonly totals?: Totals;
}

export function lastDayOf({ steps, pastChanges }: BookRow): string {
  const last = steps.at(-1);
  if (last && last.status !== 'SETTLED' && !last.released) return OPEN;

  const mayBePaid = last?.released && last.status !== 'CANCELLED' && outstandingOf(last);
  const payableThrough = mayBePaid && addDays(later(last.day, last.dueDate ?? ''), PAYABLE_DAYS);
  const changedAt = pastChanges?.at(-1)?.at ?? '';
  return later(payableThrough || (last?.day ?? ''), changedAt.slice(0, 10));
}

/** `month` is the one that the rows are filed under. */
export function summaryOf(month: string, rows: readonly BookRow[]): Summary {
  const figures = rows.flatMap(({ steps }) => steps.at(-1) ?? []);
  const dues = figures.map(({ dueDate }) => dueDate?.slice(0, 7) ?? UNDATED).sort();
  const summary = {
    firstDue: dues[0] ?? month,
    lastDue: dues.at(-1) ?? month,
    lastDay: rows.map(lastDayOf).reduce(later, ''),
  };
  if (summary.lastDay === OPEN || figures.length === 0) return summary;

  const totals = noTotals();
  for (const one of figures) addShare(totals, shareOf(one, standingOf(one, '')));
  return { ...summary, totals };
}

export const isDueIn = (month: string, { firstDue, lastDue }: Summary): boolean =>
  firstDue === month && lastDue === month;

/** Most rows are due in the month that they are filed under, and are finished by the end of the next. */
export const isStray = (month: string, summary: Summary): boolean =>
  !isDueIn(month, summary) || summary.lastDay.slice(0, 7) > periodAfter(month);
