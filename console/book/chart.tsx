import type { BookGroup } from '../../domain/spreadsheets/columns.ts';
import { format, words } from '../language/index.ts';
import { type Bar, Bars } from './bars.tsx';
import { amountsShown, type DatedBook, filtersOf, type Presentation } from './figures.ts';
import { GroupTable } from './group-table.tsx';
import { withGaps } from './periods.ts';

/** The book by due date. */
export function Chart({ book, presentation }: { book: DatedBook; presentation: Presentation }) {
  const { groupBy, groups, totals, today, filters } = book;
  const names = amountsShown(presentation, totals);
  const barOf = (period: string, group: BookGroup): Bar => ({
    href: presentation.hrefFor(filtersOf(groupBy, period, filters)),
    parts: names.map((name) => ({ name, label: presentation.names[name], cents: group[name] })),
  });
  const bars = new Map(
    groups.flatMap((group) => (group.key === null ? [] : [[group.key, barOf(group.key, group)] as const])),
  );
  if (bars.size === 0) return null;
  const hasToday = (filters.from ?? today) <= today && today <= (filters.to ?? today);
  const label = filters.today ? format.shortDay(today) : words.book.today;

  return (
    <section class="card">
      <h2>{words.book.byDueDate}</h2>
      <Bars periods={withGaps([...bars.keys()])} bars={bars} today={hasToday ? { day: today, label } : undefined} />
      <details>
        <summary>{words.book.asTable}</summary>
        <GroupTable groups={groups} names={names} groupBy={groupBy} presentation={presentation} filters={filters} />
      </details>
    </section>
  );
}
