import { addDays } from './calendar.ts';

// A period is a day, `YYYY-MM-DD`, or a month, `YYYY-MM`.

export const isMonth = (period: string): boolean => period.length === 7;

export const monthBefore = (month: string): string => addDays(`${month}-01`, -1).slice(0, 7);

export const periodAfter = (period: string): string =>
  isMonth(period) ? addDays(`${period}-01`, 31).slice(0, 7) : addDays(period, 1);

export function boundsOf(period: string): { from: string; to: string } {
  if (!isMonth(period)) return { from: period, to: period };
  const end = new Date(`${period}-01`);
  end.setUTCMonth(end.getUTCMonth() + 1, 0);
  return { from: `${period}-01`, to: end.toISOString().slice(0, 10) };
}
