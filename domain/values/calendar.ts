import { remembered } from './lists.ts';

// Days are `YYYY-MM-DD`, which sorts as time does.

const DAY_MS = 86_400_000;
const [SUNDAY, FRIDAY, SATURDAY] = [0, 5, 6];

const FIXED_HOLIDAYS = ['01-01', '04-21', '05-01', '09-07', '10-12', '11-02', '11-15', '12-25'];
/** Carnival Monday and Tuesday, Good Friday and Corpus Christi. */
const DAYS_FROM_EASTER = [-48, -47, -2, 60];

export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

const SAO_PAULO_DAY = new Intl.DateTimeFormat('sv', { timeZone: 'America/Sao_Paulo' });

export const dayInSaoPaulo = (time: number): string => SAO_PAULO_DAY.format(time);

/** The Sunday after the Gregorian calendar's Paschal full moon. */
function easterOf(year: number): string {
  const [golden, century] = [year % 19, Math.floor(year / 100)];
  const drift = century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25);
  const moon = (19 * golden + 15 + drift) % 30;
  const fullMoon = addDays(`${year}-03-21`, moon - Number(moon === 29 || (moon === 28 && golden > 10)));
  return addDays(fullMoon, 7 - new Date(fullMoon).getUTCDay());
}

/** Neither a weekend, nor a national banking holiday, nor the year's last weekday, when banks make no transfers. */
export function isBankingDay(day: string): boolean {
  const [year, date] = [Number(day.slice(0, 4)), day.slice(5)];
  const weekday = new Date(day).getUTCDay();
  if (weekday === SATURDAY || weekday === SUNDAY) return false;
  if (date === '12-31' || (date >= '12-29' && weekday === FRIDAY)) return false;
  if (FIXED_HOLIDAYS.includes(date) || (date === '11-20' && year >= 2024)) return false;
  return !DAYS_FROM_EASTER.includes(daysBetween(easterOf(year), day));
}

/** The first banking day from a day on, going forward or back. */
function bankingDayFrom(from: string, direction: 1 | -1): string {
  let day = from;
  while (!isBankingDay(day)) day = addDays(day, direction);
  return day;
}

/** A date that is no banking day is due on the next. */
export const dueDayOf = remembered((dueDate) => bankingDayFrom(dueDate, 1));

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** The latest due date whose due day has ended by `today`. That is the last banking day before today. */
export const overdueThrough = remembered((today) => bankingDayFrom(addDays(today, -1), -1));

/** The banking day that is this many banking days later or, below 0, earlier. */
export function addBankingDays(from: string, count: number): string {
  let day = from;
  for (let left = Math.abs(count); left > 0; left--) day = count > 0 ? dueDayOf(addDays(day, 1)) : overdueThrough(day);
  return day;
}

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
