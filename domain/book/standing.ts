import { daysBetween, dueDayOf } from '../values/calendar.ts';
import { AGE_LIMITS, type Age, type CountsIn, type Standing, type TotalName } from './vocabulary.ts';

// What one UR counts as on a day. The console and the command line import this, so it needs nothing from Node.

interface Figures {
  readonly status: string | null;
  readonly dueDate: string | null;
  readonly amountCents: number | null;
  readonly receivedCents: number | null;
  readonly released: boolean;
}

export type Totals = Record<TotalName, number>;

/** `lastOverdue` is the calendar's `overdueThrough` for the day in question. */
export function standingOf({ status, released, dueDate }: Figures, lastOverdue: string): Standing {
  if (status === 'SETTLED') return 'SETTLED';
  if (released) return 'RELEASED';
  return dueDate !== null && dueDate <= lastOverdue ? 'OVERDUE' : 'UPCOMING';
}

/** What one UR adds to each total. What is not known counts as 0. */
export function shareOf(
  { dueDate, amountCents, receivedCents }: Omit<Figures, 'status' | 'released'>,
  standing: Standing,
): Totals {
  const outstanding = Math.max(0, (amountCents ?? 0) - (receivedCents ?? 0));
  const isHeld = standing !== 'RELEASED';
  return {
    urs: Number(isHeld),
    receivedCents: receivedCents ?? 0,
    upcomingCents: standing === 'UPCOMING' ? outstanding : 0,
    overdueCents: standing === 'OVERDUE' ? outstanding : 0,
    shortCents: standing === 'SETTLED' ? outstanding : 0,
    unreadable: Number(isHeld && (dueDate === null || amountCents === null || receivedCents === null)),
  };
}

export const figureIn = (totals: Totals, name: CountsIn): number =>
  name === 'owedCents' ? totals.upcomingCents + totals.overdueCents : totals[name];

export const noTotals = (): Totals => ({
  urs: 0,
  receivedCents: 0,
  upcomingCents: 0,
  overdueCents: 0,
  shortCents: 0,
  unreadable: 0,
});

/** Reports do this for every UR, so the names are written out. */
export function addShare(sums: Totals, share: Totals): void {
  sums.urs += share.urs;
  sums.receivedCents += share.receivedCents;
  sums.upcomingCents += share.upcomingCents;
  sums.overdueCents += share.overdueCents;
  sums.shortCents += share.shortCents;
  sums.unreadable += share.unreadable;
}

/** By calendar days between `today` and the due day. Null for a UR that is neither upcoming nor overdue, or has no date. */
export function ageOf(dueDate: string | null, standing: Standing, today: string): Age | null {
  if (dueDate === null || (standing !== 'UPCOMING' && standing !== 'OVERDUE')) return null;
  const days = Math.abs(daysBetween(today, dueDayOf(dueDate)));
  return `${standing}_${AGE_LIMITS.find((most) => days <= most) ?? 'OVER_1080'}`;
}
