import type { BookUrView } from '../../domain/book/api.ts';
import { UR_COLUMNS } from '../../domain/book/columns.ts';
import { COUNTS_IN, SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import { contractAt, pathOf, type Resource } from '../../domain/positions/address.ts';
import { columnOf } from '../../domain/spreadsheets/columns.ts';
import { dueDayOf } from '../../domain/values/calendar.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { wordFor, wordsFor } from '../../domain/values/language.ts';
import { api } from '../data/api.ts';
import { explain, statusOf } from '../data/errors.ts';
import { OFTEN_MS, SELDOM_MS } from '../data/use-data.ts';
import { asText, format, NO_VALUE, words } from '../language/index.ts';
import { narrowed, type Params, pick } from '../navigation/location.ts';
import { DownloadList, type OnRows } from '../parts/download.tsx';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { type Unapplied, Warning } from '../parts/states.tsx';
import { type Sort, Table, type TableProps } from '../parts/table.tsx';
import { Badge, IdLink } from '../parts/values.tsx';
import { Chart } from './chart.tsx';
import { type Book, forApi, partyFilter, readBook, wholeList } from './data.ts';
import { agendaPresentation, amountsShown, bookPresentation, type Presentation } from './figures.ts';
import { OtherDay, TotalsRow } from './totals.tsx';

interface Props {
  /** The contract or agenda. Without one, the URs are those of the whole book. */
  readonly owner?: Resource;
  readonly query: Params;
  /** The list is read again when this changes. */
  readonly version?: string;
}

const SORTED_AS = { dueDay: 'dueDate', merchant: 'merchantName', acquirer: 'acquirerName' };

function sortOf(key: string, query: Params): Sort | undefined {
  const sort = SORT_FIELDS.find((name) => name === wordFor(SORTED_AS, key));
  if (!sort) return undefined;
  if (sort !== (query.sort ?? 'dueDate')) return { href: narrowed({ sort, descending: undefined }) };
  if (query.descending === 'true') return { order: 'descending', href: narrowed({ sort, descending: undefined }) };
  return { order: 'ascending', href: narrowed({ sort, descending: true }) };
}

const otherDueDate = ({ dueDay, dueDate }: BookUrView) =>
  dueDate && dueDate !== dueDay && words.urs.dated(format.shortDay(dueDate));

function urColumns(owner: Resource | undefined, { standings }: Presentation): TableProps<BookUrView>['columns'] {
  const ownerOf = ({ contractId }: BookUrView): Resource => owner ?? contractAt(contractId ?? '');
  const isAgenda = owner?.collection === 'agendas';
  const standing = (ur: BookUrView) => <Badge state={ur.standing} names={standings} tone={isAgenda ? '' : undefined} />;
  return [
    { field: 'dueDay', note: otherDueDate },
    { field: 'standing', cell: standing, note: ({ removed }) => removed && !isAgenda && words.urs.removed },
    { field: 'status', look: 'words', value: ({ status }) => status && wordFor(words.urStatuses, status) },
    'amountCents',
    !isAgenda && 'receivedCents',
    !owner && 'merchant',
    'acquirer',
    { field: 'scheme', cell: (ur) => <bdi title={schemeName(ur)}>{asText(ur.scheme ?? NO_VALUE)}</bdi> },
    { field: 'urId', cell: (ur) => <IdLink address={{ ...ownerOf(ur), urId: ur.id }} /> },
    !owner && 'contractId',
  ];
}

const keyOf = ({ contractId, id }: BookUrView) => JSON.stringify([contractId, id]);

/** An offer has nothing guaranteed yet, so this is what an agenda totals unless another field is chosen. */
const AGENDA_AMOUNT = 'freeCents';

/** The book knows only a scheme's code. Its name is here, if the sender gave it. */
function schemeName({ data }: BookUrView): string {
  const name = valueAt(data as Json, 'arranjo.nome');
  return typeof name === 'string' ? asText(name) : '';
}

/** The schemes of `urs`, the rows in view, are offered as suggestions. */
function urFilters(owner: Resource | undefined, presentation: Presentation, urs: readonly BookUrView[] = []): Filter[] {
  const { dueFrom, dueTo, countsIn, id } = words.urs;
  const { standing, scheme, contract } = words.fields;
  const agenda = owner?.collection === 'agendas' ? owner.id : undefined;
  const schemes = urs.flatMap((ur) => (ur.scheme ? [[ur.scheme, schemeName(ur)]] : []));

  const filters: Filter[] = [
    { kind: 'date', name: 'from', label: dueFrom },
    { kind: 'date', name: 'to', label: dueTo },
    { kind: 'choice', name: 'standing', label: standing, choices: presentation.standings },
    { kind: 'choice', name: 'status', label: words.fields.status, choices: words.urStatuses },
    { kind: 'choice', name: 'countsIn', label: countsIn, choices: wordsFor(COUNTS_IN, presentation.names) },
    ...(owner ? [] : [partyFilter('merchant')]),
    partyFilter('acquirer', agenda),
    { kind: 'text', name: 'scheme', label: scheme, suggest: async () => Object.fromEntries(schemes) },
    { kind: 'text', name: 'urId', label: id, isAsTyped: true },
  ];
  if (!owner) filters.push({ kind: 'text', name: 'contract', label: contract, isAsTyped: true });
  if (agenda === undefined) filters.push({ kind: 'date', name: 'today', label: words.book.onDay });
  else {
    const [label, unset] = [words.agenda.amountField, words.fields[AGENDA_AMOUNT]];
    const choices = wordsFor(['constitutedCents', 'amountCents'] as const, words.fields);
    filters.push({ kind: 'choice', name: 'amountField', label, choices, unset });
  }
  return filters;
}

/** A failure that was dismissed no longer counts, unless it ran out of retries and so may be half applied. */
async function unappliedOf(resource: string): Promise<Unapplied['webhooks']> {
  const waiting = (await api.list('/webhooks', { resource, status: 'RECEIVED' })).items.length;
  const failed = (await api.list('/webhooks', { resource, status: 'FAILED' })).items.filter(
    ({ dismissal, failureKind }) => !dismissal || failureKind === 'RETRIES_EXHAUSTED',
  ).length;
  return { failed, waiting };
}

async function loadFigures(owner: Resource | undefined, filters: Params): Promise<Book & Unapplied> {
  if (!owner) return readBook(filters, filters.from && filters.to ? 'dueDay' : undefined);
  // Count first. A webhook that is applied between the two reads is then in the warning, the figures or both.
  const resource = pathOf(owner);
  const webhooks = await unappliedOf(resource);
  return { ...(await readBook(filters, 'dueDay')), webhooks, resource };
}

function filtersFor(owner: Resource | undefined, chosen: Params): Params {
  const isAgenda = owner?.collection === 'agendas';
  const scope = isAgenda ? { agenda: owner.id, amountField: AGENDA_AMOUNT } : owner && { contract: owner.id };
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

/** Why a Saturday, or a holiday, has no URs. */
function NoBankingDay({ from, to }: Params) {
  if (!from || !to || dueDayOf(from) <= to) return null;
  const due = dueDayOf(from);
  const text = words.urs.notBanking(format.day(from), format.day(due));
  return <Warning tone="warn" text={text} to={narrowed({ from: due, to: due })} />;
}

function Figures({ figures, presentation }: { figures: (Book & Unapplied) | Error; presentation: Presentation }) {
  if (figures instanceof Error) return <Warning tone="bad" text={explain(figures)} />;
  return (
    <>
      <TotalsRow book={figures} presentation={presentation} />
      <Chart book={figures} presentation={{ ...presentation, amounts: amountsShown(presentation, figures.totals) }} />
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
  const columns = urColumns(owner, presentation);
  const standing = columnOf<BookUrView>({ field: 'standing', value: (ur) => presentation.standings[ur.standing] });
  const inFile = UR_COLUMNS.map((column) => (column.key === 'standing' ? standing : column));
  const loadAll = (onRows: OnRows) => wholeList('/urs', filtersFor(owner, list.chosen), onRows);

  const totalsOf = ({ figures, asked }: Awaited<ReturnType<typeof load>>) => (
    <>
      <OtherDay day={asked.today} />
      <NoBankingDay {...asked} />
      <Figures figures={figures} presentation={presentation} />
    </>
  );

  return (
    <div class={isAgenda ? 'ur-list offer' : 'ur-list'}>
      <Filters filters={urFilters(owner, presentation, list.value?.items)} query={query}>
        <DownloadList name={words.fields.urs} columns={inFile} load={loadAll} />
      </Filters>
      <Paged list={list} ifNone={words.urs.none} title={words.fields.urs} above={totalsOf}>
        {({ items }) => <Table rows={items} keyOf={keyOf} columns={columns} sortOf={(key) => sortOf(key, query)} />}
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
