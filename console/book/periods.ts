import { addDays, boundsOf, dayInSaoPaulo, isMonth, monthBefore, periodAfter } from '../../domain/values/calendar.ts';

/** More bars than this cannot be told apart. */
export const MOST_BARS = 62;

export const today = (): string => dayInSaoPaulo(Date.now());

export const thisMonth = (): string => today().slice(0, 7);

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
    if (all.push(periodAfter(last)) > MOST_BARS) return periods;
  }
  return all;
}

/** Where a day falls on an axis of these periods, from 0 to 1. */
export function shareOfAxis(day: string, periods: readonly string[]): number {
  const index = periods.findIndex((period) => period >= day.slice(0, period.length));
  const period = periods[index];
  if (period === undefined) return 1;
  if (!day.startsWith(period)) return index / periods.length;
  const within = isMonth(period) ? (Number(day.slice(8)) - 0.5) / Number(boundsOf(period).to.slice(8)) : 0.5;
  return (index + within) / periods.length;
}
