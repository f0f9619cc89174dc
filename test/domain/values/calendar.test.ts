import Holidays from 'date-holidays';
import { expect, test } from 'vitest';
import { addDays, dayInSaoPaulo, isBankingDay, overdueThrough } from '../../../domain/values/calendar.ts';

test('the banking days from 2020 to 2099 are those of date-holidays, less the last weekday of each year', () => {
  const reference = new Holidays('BR', { types: ['public', 'bank'] });
  const years = Array.from({ length: 80 }, (_, index) => 2020 + index);
  // One that starts in the afternoon leaves a banking day.
  const holidays = new Set(
    years.flatMap((year) => reference.getHolidays(year)).map(({ date }) => date.replace(/ 00:00:00.*/, '')),
  );
  for (const year of years) {
    holidays.add([31, 30, 29].map((date) => `${year}-12-${date}`).find((day) => new Date(day).getUTCDay() % 6 > 0));
  }
  const differing = [];
  for (let day = '2020-01-01'; day < '2100'; day = addDays(day, 1)) {
    const isWeekday = new Date(day).getUTCDay() % 6 > 0;
    if (isBankingDay(day) !== (isWeekday && !holidays.has(day))) differing.push(day);
  }
  expect(differing).toEqual([]);
});

test.each([
  ['a Wednesday', '2027-03-17', '2027-03-16'],
  ['a Monday', '2027-03-15', '2027-03-12'],
  ['Ash Wednesday', '2027-02-10', '2027-02-05'],
  ['the day after', '2027-02-11', '2027-02-10'],
  ['the Monday after New Year', '2027-01-04', '2026-12-30'],
  ['the day after a year that ends on a Sunday', '2029-01-02', '2028-12-28'],
])('on %s, %s, URs are overdue through %s', (_, today, last) => {
  expect(overdueThrough(today)).toBe(last);
});

test("a day ends at São Paulo's midnight", () => {
  expect(['02:59', '03:00'].map((time) => dayInSaoPaulo(Date.parse(`2027-03-16T${time}Z`)))).toEqual([
    '2027-03-15',
    '2027-03-16',
  ]);
});
