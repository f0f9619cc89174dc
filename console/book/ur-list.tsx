import type { BookUrView } from '../../domain/book/api.ts';
import { UR_COLUMNS } from '../../domain/book/columns.ts';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { columnOf } from '../../domain/spreadsheets/columns.ts';
import { api } from '../data/api.ts';
import { explain, statusOf } from '../data/errors.ts';
import { OFTEN_MS, SELDOM_MS } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { narrowed, type Params, pick } from '../navigation/location.ts';
import { DownloadList } from '../parts/download.tsx';
import { Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { ReadAt, Warning } from '../parts/states.tsx';
import { Chart } from './chart.tsx';
import { agendaPresentation, amountsShown, bookPresentation, type Presentation } from './figures.ts';
import { OtherDay, TotalsRow, type Unapplied } from './totals.tsx';
import { forApi, wholeList } from './typed-filters.ts';
import { AGENDA_AMOUNT, UrTable, urFilters } from './ur-table.tsx';

interface Props {
  /** Without one, the URs are those of the whole book. */
  readonly owner?: Resource;
  readonly query: Params;
  /** Changes when the URs may have. */
  readonly version?: string;
}

/** A failure that was dismissed no longer counts, unless it ran out of retries and so may be half applied. */
async function unappliedOf(resource: string): Promise<Unapplied['webhooks']> {
  const waiting = (await api.list('/webhooks', { resource, status: 'RECEIVED' })).items.length;
  const failed = (await api.list('/webhooks', { resource, status: 'FAILED' })).items.filter(
    ({ dismissal, failureKind }) => !dismissal || failureKind === 'RETRIES_EXHAUSTED',
  ).length;
  return { failed, waiting };
}

async function loadFigures(owner: Resource | undefined, filters: Params) {
  if (!owner) {
    const book = await api.get('/book', filters);
    return { totals: book.totals, unapplied: book, charted: undefined };
  }
  // Counted first, so that a notification that is applied meanwhile is never missing from both.
  const resource = pathOf(owner);
  const webhooks = await unappliedOf(resource);
  const charted = { ...(await api.get('/book', { ...filters, groupBy: 'dueDay' })), filters };
  return { totals: charted.totals, unapplied: { webhooks, rebuilds: charted.rebuilds, resource }, charted };
}

function filtersFor(owner: Resource | undefined, chosen: Params): Params {
  const scope =
    owner?.collection === 'agendas'
      ? { agenda: owner.id, amountField: AGENDA_AMOUNT }
      : owner && { contract: owner.id };
  return { ...scope, ...chosen, byDueDay: chosen.from || chosen.to ? 'true' : undefined };
}

/** The totals and the rows are read together, so that they agree. A book that is too large to total is still listed. */
async function load(owner: Resource | undefined, { cursor, ...typed }: Params, order: Params, most: number) {
  const asked = await forApi(filtersFor(owner, typed));
  const [figures, page] = await Promise.all([
    loadFigures(owner, asked).catch((error: Error) => (statusOf(error) === 422 ? error : Promise.reject(error))),
    api.list('/urs', { ...asked, ...order, cursor }, most),
  ]);
  return { ...page, figures, asked };
}

function Figures({ figures, asked, presentation }: Awaited<ReturnType<typeof load>> & { presentation: Presentation }) {
  if (figures instanceof Error) return <Warning tone="bad" text={explain(figures)} />;
  const { totals, unapplied, charted } = figures;
  return (
    <>
      <TotalsRow totals={totals} unapplied={unapplied} presentation={presentation} filters={asked} />
      {charted && <Chart book={charted} names={amountsShown(presentation, totals)} presentation={presentation} />}
    </>
  );
}

/** Filters, totals and table: the same for the book, a contract and an agenda. */
export function UrList({ owner, query, version }: Props) {
  const isAgenda = owner?.collection === 'agendas';
  const presentation = (isAgenda ? agendaPresentation : bookPresentation)(narrowed);
  const order = pick(query, ['sort', 'descending']);
  const everyMs = (owner ? !isAgenda : query.contract) ? 3 * OFTEN_MS : SELDOM_MS;
  const read = (typed: Params, most: number) => load(owner, typed, order, most);
  const list = useList(['urs', owner, order], query, urFilters(owner, presentation), read, { everyMs, version });
  const standing = columnOf<BookUrView>({ field: 'standing', value: (ur) => presentation.standings[ur.standing] });

  return (
    <div class={isAgenda ? 'ur-list offer' : 'ur-list'}>
      <Filters filters={urFilters(owner, presentation, list.value?.items)} query={query} />
      <Paged
        list={list}
        ifNone={words.urs.none}
        above={(read) => [<OtherDay day={read.asked.today} />, <Figures {...read} presentation={presentation} />]}
      >
        {({ items }) => (
          <>
            <header>
              <h2>{words.fields.urs}</h2>
              <ReadAt data={list} />
              <DownloadList
                name={words.fields.urs}
                columns={UR_COLUMNS.map((column) => (column.key === 'standing' ? standing : column))}
                load={(onRows) => wholeList('/urs', filtersFor(owner, list.chosen), onRows)}
              />
            </header>
            <UrTable urs={items} owner={owner} query={query} presentation={presentation} />
          </>
        )}
      </Paged>
    </div>
  );
}

export function UrsPage({ query }: { query: Params }) {
  return (
    <>
      <h1>{words.fields.urs}</h1>
      <UrList query={query} />
    </>
  );
}
