import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';

// A period is a day, `YYYY-MM-DD`, or a month, `YYYY-MM`.

/** More bars than this cannot be told apart. */
export const MOST_BARS = 62;

export const isMonth = (period: string): boolean => period.length === 7;

export const today = (): string => dayInSaoPaulo(Date.now());

export const thisMonth = (): string => today().slice(0, 7);

export const monthBefore = (month: string): string => addDays(`${month}-01`, -1).slice(0, 7);

export const after = (period: string) =>
  isMonth(period) ? addDays(`${period}-01`, 31).slice(0, 7) : addDays(period, 1);

export function boundsOf(period: string): { from: string; to: string } {
  if (!isMonth(period)) return { from: period, to: period };
  const end = new Date(`${period}-01`);
  end.setUTCMonth(end.getUTCMonth() + 1, 0);
  return { from: `${period}-01`, to: end.toISOString().slice(0, 10) };
}

export const daysOf = (month: string): readonly string[] => withGaps(Object.values(boundsOf(month)));

/** A week starts on Monday. */
export function usualPeriods(day: string) {
  const monday = addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
  const month = day.slice(0, 7);
  return {
    thisWeek: { from: monday, to: addDays(monday, 6) },
    thisMonth: boundsOf(month),
    lastMonth: boundsOf(monthBefore(month)),
  };
}

/** The periods, in order, with the empty ones between them, unless that would be too many. */
export function withGaps(periods: readonly string[]): readonly string[] {
  const all = periods.slice(0, 1);
  for (let last = all[0]; last !== undefined && last !== periods.at(-1); last = all.at(-1)) {
    if (all.push(after(last)) > MOST_BARS) return periods;
  }
  return all;
}

/** Where a day falls on an axis of these periods, from 0 to 1. */
export function placeOf(day: string, periods: readonly string[]): number {
  const index = periods.findIndex((period) => period >= day.slice(0, period.length));
  const period = periods[index];
  if (period === undefined) return 1;
  if (!day.startsWith(period)) return index / periods.length;
  const within = isMonth(period) ? (Number(day.slice(8)) - 0.5) / Number(boundsOf(period).to.slice(8)) : 0.5;
  return (index + within) / periods.length;
}
