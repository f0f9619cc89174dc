import type { ComponentChildren } from 'preact';
import type { BookGroup } from '../../domain/book/columns.ts';
import { addShare, noTotals } from '../../domain/book/standing.ts';
import { daysBetween, isMonth } from '../../domain/values/calendar.ts';
import { format, words } from '../language/index.ts';
import type { Book } from './data.ts';
import { filtersOf, type Presentation, periodName } from './figures.ts';
import { GroupTable } from './group-table.tsx';
import { MOST_BARS, shareOfAxis, usualPeriods, withGaps } from './periods.ts';

const MOST_LABELS = 9;
const MOST_LABELS_ON_A_PHONE = 3;

export interface Bar {
  readonly href: string;
  /** From the axis outward. `name` is the class that colours it. */
  readonly parts: readonly { readonly name: string; readonly label: string; readonly cents: number }[];
}

export const percent = (share: number) => `${100 * share}%`;

/** Each part with where it starts. What is below 0 is stacked downward, and the rest upward. */
function stacked({ parts }: Bar) {
  const drawn = parts.filter(({ cents }) => cents !== 0);
  return drawn.map((part, index) => {
    const before = drawn.slice(0, index).filter(({ cents }) => cents < 0 === part.cents < 0);
    return { ...part, start: before.reduce((sum, { cents }) => sum + cents, 0) };
  });
}

/** The next round figure at or above `cents`, which halves evenly. */
function ceiling(cents: number): number {
  const step = 2 * 10 ** Math.max(2, String(cents).length - 2);
  return Math.max(1, Math.ceil(cents / step)) * step;
}

interface Props {
  /** The days or months of the axis, with or without a bar. */
  readonly periods: readonly string[];
  readonly bars: ReadonlyMap<string, Bar>;
  readonly today?: { readonly day: string; readonly label: string };
  /** The same figures as a table. */
  readonly children: ComponentChildren;
}

export function Bars({ periods, bars, today, children }: Props) {
  const ends = [...bars.values()].flatMap(stacked).map(({ start, cents }) => start + cents);
  const top = ceiling(Math.max(0, ...ends.map(Math.abs)));
  const bottom = ends.some((cents) => cents < 0) ? -top : 0;
  const lengthOf = (cents: number) => percent(Math.abs(cents) / (top - bottom));
  const labelEvery = Math.ceil(periods.length / MOST_LABELS);
  const phoneLabelEvery = labelEvery * Math.ceil(periods.length / labelEvery / MOST_LABELS_ON_A_PHONE);

  // The keyboard has the same links in the table beside the chart.
  function draw(period: string) {
    const bar = bars.get(period);
    if (!bar) return null;
    const parts = stacked(bar);
    const figures = parts.map(({ label, cents }) => `${label} ${format.money(cents)}`);
    const title = [periodName(period), ...figures].join('\n');
    return (
      <a href={bar.href} title={title} aria-label={title} tabIndex={-1}>
        {parts.map(({ name, start, cents }) => {
          const edge = cents < 0 ? { top: lengthOf(top - start) } : { bottom: lengthOf(start - bottom) };
          return <span key={name} class={name} style={{ ...edge, height: lengthOf(cents) }} />;
        })}
      </a>
    );
  }

  return (
    <>
      <div class="chart">
        <div class="scale" aria-hidden="true">
          {[top, (top + bottom) / 2, bottom].map((cents) => (
            <span key={cents}>{format.roughMoney(cents)}</span>
          ))}
        </div>
        <div class="bars">
          {periods.map((period, index) => (
            <div key={period} class="period">
              {draw(period)}
              {index % labelEvery === 0 && (
                <time class={index % phoneLabelEvery === 0 ? undefined : 'minor'} dateTime={period}>
                  {isMonth(period) ? format.month(period) : format.shortDay(period)}
                </time>
              )}
            </div>
          ))}
          {today && (
            <div class="today" style={{ left: percent(shareOfAxis(today.day, periods)) }}>
              <span>{today.label}</span>
            </div>
          )}
        </div>
      </div>
      <details>
        <summary>{words.book.asTable}</summary>
        {children}
      </details>
    </>
  );
}

/** The API's own months go by the due date, which may be in the month before the due day. */
function inMonths(days: readonly BookGroup[]): BookGroup[] {
  return [...Map.groupBy(days, ({ key }) => key?.slice(0, 7) ?? null)].map(([key, some]) => {
    const sums = noTotals();
    for (const day of some) addShare(sums, day);
    return { key, name: null, ...sums };
  });
}

/** The book by due day, or by its month where the days would be too many. */
export function Chart({ book, presentation }: { book: Book; presentation: Presentation }) {
  const { today, filters } = book;
  const days = book.groups.flatMap(({ key }) => key ?? []);
  if (days.length === 0) return null;
  const groupBy = daysBetween(days[0] ?? '', days.at(-1) ?? '') < MOST_BARS ? 'dueDay' : 'month';
  const groups = groupBy === 'month' ? inMonths(book.groups) : book.groups;
  const barOf = (period: string, group: BookGroup): Bar => ({
    href: presentation.hrefFor(filtersOf(groupBy, period, filters)),
    parts: presentation.amounts.map((name) => ({ name, label: presentation.names[name], cents: group[name] })),
  });
  const bars = new Map(
    groups.flatMap((group) => (group.key === null ? [] : [[group.key, barOf(group.key, group)] as const])),
  );
  const hasToday = (filters.from ?? today) <= today && today <= (filters.to ?? today);
  const label = filters.today ? format.shortDay(today) : words.book.today;

  return (
    <section class="card">
      <header>
        <h2>{words.book.by(words.fields.dueDay)}</h2>
        {groupBy === 'month' && hasToday && (
          <a href={presentation.hrefFor({ countsIn: filters.countsIn, ...usualPeriods(today).thisWeek })}>
            {words.book.weekByDay}
          </a>
        )}
      </header>
      <Bars periods={withGaps([...bars.keys()])} bars={bars} today={hasToday ? { day: today, label } : undefined}>
        <GroupTable groups={groups} groupBy={groupBy} presentation={presentation} filters={filters} />
      </Bars>
    </section>
  );
}
