import type { BookView } from '../../domain/book/api.ts';
import type { BookGroup } from '../../domain/book/columns.ts';
import { addShare, noTotals } from '../../domain/book/standing.ts';
import { daysBetween } from '../../domain/values/calendar.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { type Bar, Bars } from './bars.tsx';
import { type AmountName, filtersOf, type Presentation } from './figures.ts';
import { GroupTable } from './group-table.tsx';
import { MOST_BARS, withGaps } from './periods.ts';

/** The API's own months go by the due date, which may be in the month before the due day. */
function inMonths(days: readonly BookGroup[]): BookGroup[] {
  return [...Map.groupBy(days, ({ key }) => key?.slice(0, 7) ?? null)].map(([key, some]) => {
    const sums = noTotals();
    for (const day of some) addShare(sums, day);
    return { key, name: null, ...sums };
  });
}

interface Props {
  /** Grouped by due day, with the filters that it was asked for with. */
  readonly book: BookView & { readonly filters: Params };
  readonly names: readonly AmountName[];
  readonly presentation: Presentation;
}

/** The book by due day, or by its month where the days would be too many. */
export function Chart({ book, names, presentation }: Props) {
  const { today, filters } = book;
  const days = book.groups.flatMap(({ key }) => key ?? []);
  if (days.length === 0) return null;
  const groupBy = daysBetween(days[0] ?? '', days.at(-1) ?? '') < MOST_BARS ? 'dueDay' : 'month';
  const groups = groupBy === 'month' ? inMonths(book.groups) : book.groups;
  const barOf = (period: string, group: BookGroup): Bar => ({
    href: presentation.hrefFor(filtersOf(groupBy, period, filters)),
    parts: names.map((name) => ({ name, label: presentation.names[name], cents: group[name] })),
  });
  const bars = new Map(
    groups.flatMap((group) => (group.key === null ? [] : [[group.key, barOf(group.key, group)] as const])),
  );
  const hasToday = (filters.from ?? today) <= today && today <= (filters.to ?? today);
  const label = filters.today ? format.shortDay(today) : words.book.today;

  return (
    <section class="card">
      <h2>{words.book.by(words.fields.dueDay)}</h2>
      <Bars periods={withGaps([...bars.keys()])} bars={bars} today={hasToday ? { day: today, label } : undefined} />
      <details>
        <summary>{words.book.asTable}</summary>
        <GroupTable groups={groups} names={names} groupBy={groupBy} presentation={presentation} filters={filters} />
      </details>
    </section>
  );
}
