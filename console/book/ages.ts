import { AGES } from '../../domain/book/vocabulary.ts';
import type { BookGroup } from '../../domain/spreadsheets/columns.ts';
import { addDays } from '../../domain/values/calendar.ts';
import { rangeOfAge } from '../../domain/words/ages.ts';
import type { Params } from '../navigation/location.ts';

/** The filters that choose a bucket's URs. */
export function filtersOfAge(age: string, today: string): Params {
  const { standing, least, most } = rangeOfAge(age);
  const days = standing === 'OVERDUE' ? [most && -most, -least] : [least, most];
  const [from, to] = days.map((count) => (count === undefined ? undefined : addDays(today, count)));
  return { standing, from, to };
}

const OLDEST_FIRST = [
  ...AGES.filter((age) => age.startsWith('OVERDUE')).reverse(),
  ...AGES.filter((age) => age.startsWith('UPCOMING')),
  null,
];

/** From the longest overdue to the furthest off. */
export const byAge = (groups: readonly BookGroup[]): BookGroup[] =>
  OLDEST_FIRST.flatMap((age) => groups.filter(({ key }) => key === age));
