import type { Grouping } from '../../domain/book/vocabulary.ts';
import { AskVeflow } from '../activity/actions.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href, hrefWith, type Params, pick } from '../navigation/location.ts';
import { Control, type Filter } from '../parts/filters.tsx';
import { Empty, Loaded, ReadAt } from '../parts/states.tsx';
import { OpeningOffer, Welcome } from '../parts/welcome.tsx';
import { Chart } from './chart.tsx';
import { type Book, readBook } from './data.ts';
import { AMOUNTS, bookPresentation, OWED_AMOUNTS, type Presentation } from './figures.ts';
import { AgeTable, ExposureTable } from './group-table.tsx';
import { today, usualPeriods } from './periods.ts';
import { OtherDay, TotalsRow } from './totals.tsx';

const breakdownsFor = ({ by }: Params) =>
  ['dueDay', 'age', by === 'company' ? 'company' : 'merchant', 'acquirer', 'scheme', 'contract'] as const;

/** A book of this size costs little to read, so it is read more often. */
const SMALL_BOOK_URS = 5000;

const SHOW: Filter = {
  kind: 'choice',
  name: 'show',
  label: words.common.show,
  unset: words.book.owedUrs,
  choices: { all: words.book.allUrs },
};

function pauseAfter({ totals, groups, filters }: Book): number {
  if (groups.length === 0 && !filters.today) return OFTEN_MS;
  return totals.urs <= SMALL_BOOK_URS ? 3 * OFTEN_MS : SELDOM_MS;
}

export function BookPage({ query }: { query: Params }) {
  const day = pick(query, ['today']);
  // The months cost no more than the totals alone, and tell an empty book from one whose URs were all released.
  const data = useData(['book', day], () => readBook(day, 'month'), { everyMs: pauseAfter });
  const presentation = bookPresentation((filters) => href('urs', { ...day, ...filters }));
  return (
    <>
      <header>
        <h1>{words.book.title}</h1>
        <ReadAt data={data} />
        <AskVeflow />
        <a href={hrefWith({ today: usualPeriods(today()).lastMonth.to })}>{words.book.endOfLastMonth}</a>
        <Control filter={{ kind: 'date', name: 'today', label: words.book.onDay }} value={day.today ?? ''} />
        <Control filter={SHOW} value={query.show ?? ''} />
      </header>
      <Loaded data={data}>
        {(book) => (
          <>
            <OtherDay day={book.filters.today} />
            <TotalsRow book={book} presentation={presentation} />
            {book.groups.length > 0 &&
              breakdownsFor(query).map((groupBy) => (
                <Breakdown key={groupBy} groupBy={groupBy} whole={book} query={query} presentation={presentation} />
              ))}
            {book.groups.length === 0 && (book.filters.today ? <Empty title={words.book.emptyThen} /> : <NoUrs />)}
          </>
        )}
      </Loaded>
    </>
  );
}

function NoUrs() {
  const webhooks = useData(['any webhook'], () => api.list('/webhooks', {}, 1), { everyMs: OFTEN_MS });
  const toWebhooks = <a href={href('webhooks')}>{words.webhooks.title}</a>;
  const noUrs = [<OpeningOffer />, <Empty title={words.book.empty}>{toWebhooks}</Empty>];
  return <Loaded data={webhooks}>{({ items }) => (items.length === 0 ? <Welcome /> : noUrs)}</Loaded>;
}

interface BreakdownProps {
  readonly groupBy: Grouping;
  readonly whole: Book;
  readonly query: Params;
  readonly presentation: Presentation;
}

/** Read again when the totals change, and now and then besides: a UR that changes acquirer changes no total. */
function Breakdown({ groupBy, whole, query, presentation }: BreakdownProps) {
  // Asking for more than what is owed reads every UR that the fund has ever had.
  const isOwedOnly = groupBy === 'age' || query.show !== 'all';
  const filters: Params = { ...whole.filters, countsIn: isOwedOnly ? 'owedCents' : undefined };
  const version = JSON.stringify(whole.totals);
  const load = () => readBook(filters, groupBy);
  const data = useData(['book by', groupBy, filters], load, { everyMs: 5 * SELDOM_MS, version });

  function draw(book: Book) {
    const amounts = book.filters.countsIn ? OWED_AMOUNTS : AMOUNTS;
    const shown = { book, groupBy, filters: book.filters, presentation: { ...presentation, amounts } };
    if (book.groups.length === 0) return null;
    if (groupBy === 'dueDay') return <Chart {...shown} />;
    return groupBy === 'age' ? <AgeTable {...shown} /> : <ExposureTable query={query} {...shown} />;
  }
  return <Loaded data={data}>{draw}</Loaded>;
}
