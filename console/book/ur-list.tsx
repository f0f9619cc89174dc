import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { explain, statusOf } from '../data/errors.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { narrowed, type Params, pick } from '../navigation/location.ts';
import { Download } from '../parts/download.tsx';
import { Filters, namesOf } from '../parts/filters.tsx';
import { cursorIn, PAGE_SIZE, Paged } from '../parts/paging.tsx';
import { Empty, Loaded, ReadAt, Warning } from '../parts/states.tsx';
import { Chart } from './chart.tsx';
import { agendaPresentation, amountsShown, bookPresentation } from './figures.ts';
import { OtherDay, TotalsRow, type Unapplied } from './totals.tsx';
import { forApi } from './typed-filters.ts';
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

function scopeOf(owner: Resource | undefined): Params {
  if (!owner) return {};
  return owner.collection === 'agendas' ? { agenda: owner.id, amountField: AGENDA_AMOUNT } : { contract: owner.id };
}

/** The totals and the rows are read together, so that they agree. A book that is too large to total is still listed. */
async function load(owner: Resource | undefined, typed: Params, order: Params) {
  const filters = await forApi(typed);
  const [figures, page] = await Promise.all([
    loadFigures(owner, filters).catch((error: Error) => (statusOf(error) === 422 ? error : Promise.reject(error))),
    api.list('/urs', { ...filters, ...order }, PAGE_SIZE),
  ]);
  return { figures, page, asked: filters };
}

/** Filters, totals and table: the same for the book, a contract and an agenda. */
export function UrList({ owner, query, version }: Props) {
  const presentation = (owner?.collection === 'agendas' ? agendaPresentation : bookPresentation)(narrowed);
  const chosen = pick(query, namesOf(urFilters(owner, presentation)));
  const filters: Params = { ...scopeOf(owner), ...chosen, byDueDay: chosen.from || chosen.to ? 'true' : undefined };
  const order = { ...pick(query, ['sort', 'descending']), cursor: cursorIn(query) };
  const data = useData(['urs', owner, filters, order], () => load(owner, filters, order), {
    everyMs: filters.contract ? 3 * OFTEN_MS : SELDOM_MS,
    version,
  });
  const ifEmpty = <Empty title={Object.keys(chosen).length > 0 ? words.common.nothingMatches : words.urs.none} />;

  return (
    <div class={owner?.collection === 'agendas' ? 'ur-list offer' : 'ur-list'}>
      <Filters filters={urFilters(owner, presentation, data.value?.page.items)} query={query} />
      <Loaded data={data}>
        {({ figures, page, asked }) => (
          <>
            <OtherDay day={asked.today} />
            {figures instanceof Error ? (
              <Warning tone="bad" text={explain(figures)} />
            ) : (
              <>
                <TotalsRow
                  totals={figures.totals}
                  unapplied={figures.unapplied}
                  presentation={presentation}
                  filters={asked}
                />
                {figures.charted && (
                  <Chart
                    book={figures.charted}
                    names={amountsShown(presentation, figures.totals)}
                    presentation={presentation}
                  />
                )}
              </>
            )}
            <Paged query={query} page={page} isPrevious={data.isPrevious} ifEmpty={ifEmpty}>
              <header>
                <h2>{words.fields.urs}</h2>
                <ReadAt data={data} />
                <Download make={(files, onRows) => files.ursFile(filters, presentation, onRows)} />
              </header>
              <UrTable urs={page.items} owner={owner} query={query} presentation={presentation} />
            </Paged>
          </>
        )}
      </Loaded>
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
