import type { Grouping } from '../../domain/book/vocabulary.ts';
import type { BookGroup } from '../../domain/spreadsheets/columns.ts';
import { byAge } from '../book/ages.ts';
import { Chart } from '../book/chart.tsx';
import { AMOUNTS, bookPresentation, type DatedBook, loadDatedBook, type Presentation } from '../book/figures.ts';
import { GroupTable } from '../book/group-table.tsx';
import { today, usualPeriods } from '../book/periods.ts';
import { OtherDay, TotalsRow } from '../book/totals.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href, type Params, pick } from '../navigation/location.ts';
import { Control } from '../parts/filters.tsx';
import { useFirstFew } from '../parts/paging.tsx';
import { Empty, Loaded, ReadAt } from '../parts/states.tsx';
import { Welcome } from '../parts/welcome.tsx';

const BREAKDOWNS = ['age', 'merchant', 'acquirer', 'scheme', 'contract'] as const;
const FIRST_GROUPS = 8;
/** A book of this size costs little to read, so it is read more often. */
const SMALL_BOOK_URS = 5000;

function pauseAfter({ totals, groups, filters }: DatedBook): number {
  if (groups.length === 0 && !filters.today) return OFTEN_MS;
  return totals.urs <= SMALL_BOOK_URS ? 3 * OFTEN_MS : SELDOM_MS;
}

/** Each request reads the whole book. So one gives the totals and the chart, and the others wait for it. */
export function BookPage({ query }: { query: Params }) {
  const day = pick(query, ['today']);
  const data = useData(['book', day], () => loadDatedBook(day), { everyMs: pauseAfter });
  const presentation = bookPresentation((filters) => href('urs', { ...day, ...filters }));
  return (
    <>
      <header>
        <h1>{words.book.title}</h1>
        <ReadAt data={data} />
        <a href={href('book', { today: usualPeriods(today()).lastMonth.to })}>{words.book.endOfLastMonth}</a>
        <Control filter={{ kind: 'date', name: 'today', label: words.book.onDay }} value={day.today ?? ''} />
      </header>
      <Loaded data={data}>
        {(book) => (
          <>
            <OtherDay day={book.filters.today} />
            <TotalsRow totals={book.totals} unapplied={book} presentation={presentation} />
            <Chart book={book} presentation={presentation} />
            {book.groups.length > 0 &&
              BREAKDOWNS.map((groupBy) => (
                <Breakdown key={groupBy} groupBy={groupBy} book={book} presentation={presentation} />
              ))}
            {book.groups.length === 0 && (book.filters.today ? <Empty title={words.book.emptyThen} /> : <NoUrs />)}
          </>
        )}
      </Loaded>
    </>
  );
}

function NoUrs() {
  const webhooks = useData(['any webhook'], () => api.search({}, 1), { everyMs: OFTEN_MS });
  return (
    <Loaded data={webhooks}>
      {({ items }) =>
        items.length === 0 ? (
          <Welcome />
        ) : (
          <Empty title={words.book.empty}>
            <a href={href('webhooks')}>{words.webhooks.title}</a>
          </Empty>
        )
      }
    </Loaded>
  );
}

const mostPressingFirst = (a: BookGroup, b: BookGroup) =>
  b.overdueCents - a.overdueCents || b.upcomingCents - a.upcomingCents || b.receivedCents - a.receivedCents;

interface BreakdownProps {
  readonly groupBy: Grouping;
  readonly book: DatedBook;
  readonly presentation: Presentation;
}

/** It is read again when the totals change, and seldom otherwise: a UR can change acquirer and leave them as they were. */
function Breakdown({ groupBy, book, presentation }: BreakdownProps) {
  const isByAge = groupBy === 'age';
  async function load() {
    const { groups } = await api.book({ ...book.filters, groupBy });
    return isByAge ? byAge(groups) : groups.sort(mostPressingFirst);
  }
  const data = useData(['book by', groupBy, book.filters], load, {
    everyMs: 5 * SELDOM_MS,
    version: JSON.stringify(book.totals),
  });
  const [groups, showAll] = useFirstFew(groupBy, data.value ?? [], isByAge ? Infinity : FIRST_GROUPS);
  return (
    <Loaded data={data}>
      {() =>
        groups.length > 0 && (
          <section class="card breakdown">
            <h2>{words.book.by(words.fields[groupBy])}</h2>
            <GroupTable
              groups={groups}
              names={isByAge ? ['upcomingCents', 'overdueCents'] : AMOUNTS}
              groupBy={groupBy}
              presentation={presentation}
              filters={{ today: book.today }}
            />
            {showAll}
          </section>
        )
      }
    </Loaded>
  );
}
