import { AGES } from '../../domain/book/vocabulary.ts';
import type { BookGroup } from '../../domain/spreadsheets/columns.ts';
import { addDays, overdueThrough } from '../../domain/values/calendar.ts';
import { rangeOfAge } from '../../domain/words/ages.ts';
import type { Params } from '../navigation/location.ts';

/** The filters that choose a bucket's URs. Ages go by the due day, which is the first banking day from the due date. */
export function filtersOfAge(age: string, today: string): Params {
  const { standing, least, most } = rangeOfAge(age);
  const [first, last] = standing === 'OVERDUE' ? [most && -most, -least] : [least, most];
  const lastDateDueBefore = (days: number) => overdueThrough(addDays(today, days));
  return {
    standing,
    from: first === undefined ? undefined : addDays(lastDateDueBefore(first), 1),
    to: last === undefined ? undefined : lastDateDueBefore(last + 1),
  };
}

const OLDEST_FIRST = [
  ...AGES.filter((age) => age.startsWith('OVERDUE')).reverse(),
  ...AGES.filter((age) => age.startsWith('UPCOMING')),
  null,
];

/** From the longest overdue to the furthest off. The group with no age is kept only for an undated UR that is owed. */
export function byAge(groups: readonly BookGroup[]): BookGroup[] {
  const owed = groups.filter(
    ({ key, upcomingCents, overdueCents }) => key !== null || upcomingCents + overdueCents !== 0,
  );
  return OLDEST_FIRST.flatMap((age) => owed.filter(({ key }) => key === age));
}
