import type { Page } from '../../domain/api/schemas.ts';
import type { BookView } from '../../domain/book/api.ts';
import { BILLING_COLLECTIONS, type Collection, ownsUrs } from '../../domain/positions/address.ts';
import type { ContractView, PositionView } from '../../domain/positions/api.ts';
import { statusesOf } from '../../domain/senders/billing/statuses.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { cnpjOf, merchantsOfContracts, partyFilter } from '../book/data.ts';
import { AMOUNTS, bookPresentation } from '../book/figures.ts';
import { figureColumn } from '../book/group-table.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { NO_VALUE, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { sentValue } from '../parts/sent-values.ts';
import { Loaded, UnappliedWarnings } from '../parts/states.tsx';
import { Table, type TableColumn, type TableProps } from '../parts/table.tsx';
import { Badge, IdLink, statusNamesOf } from '../parts/values.tsx';

type Listed = PositionView & Partial<ContractView> & { readonly removed?: boolean };

const LAST_CHANGE = { field: 'lastChangeAt', key: 'updatedAt' } as const;

function sentColumn(field: 'amountCents' | 'dueDate', path: string): TableColumn<Listed> {
  function cell({ data }: Listed) {
    const value = valueAt(data as Json, path) ?? null;
    return value === null ? NO_VALUE : <bdi>{sentValue(path, value, data as Json)}</bdi>;
  }
  return { field, cell };
}

const AMOUNT = sentColumn('amountCents', 'value');

const COLUMNS: Record<Exclude<Collection, 'contracts'>, TableColumn<Listed>[]> = {
  agendas: [LAST_CHANGE],
  payments: [AMOUNT, sentColumn('dueDate', 'dueDate'), LAST_CHANGE],
  orders: [AMOUNT, LAST_CHANGE],
  transfers: [AMOUNT, LAST_CHANGE],
  'bank-accounts': [LAST_CHANGE],
};

/** The contracts, the agendas, or one kind of billing resource. */
export function PositionsPage({ collection, query }: { collection: Collection; query: Params }) {
  const [isContracts, hasStatus] = [collection === 'contracts', collection !== 'agendas'];
  const names = statusNamesOf({ collection });
  const choices = ownsUrs(collection) ? names : wordsFor(statusesOf(collection), names);
  const filters: Filter[] = hasStatus ? [{ kind: 'choice', name: 'status', label: words.fields.status, choices }] : [];
  if (isContracts) filters.push(partyFilter('merchant', undefined, merchantsOfContracts));
  const load = async (asked: Params, most: number): Promise<Page<Listed>> =>
    isContracts
      ? api.list('/contracts', { ...asked, merchant: await cnpjOf('merchant', asked, merchantsOfContracts) }, most)
      : api.list(`/${collection}`, asked, most);
  // To look up a name reads every contract.
  const everyMs = isContracts && query.merchant ? SELDOM_MS : 3 * OFTEN_MS;
  const list = useList(collection, query, filters, load, { everyMs });
  // The list does not wait for its figures, which take a read of the whole book.
  const loadBook = () => api.get('/book', { groupBy: 'contract' });
  const book = useData(['totals of', collection], loadBook, { everyMs: SELDOM_MS, isEnabled: isContracts });

  const statusOf = ({ status, removed }: Listed) => (
    <>
      {status ? <Badge state={status} names={names} /> : NO_VALUE}{' '}
      {removed && <span class="badge">{words.position.deleted}</span>}
    </>
  );
  const columnsFor = (rows: readonly Listed[]): TableProps<Listed>['columns'] => [
    { heading: words.resources[collection], look: 'title', cell: ({ id }) => <IdLink address={{ collection, id }} /> },
    rows.some(({ merchant }) => merchant) && 'merchant',
    hasStatus && { field: 'status', cell: statusOf },
    ...(collection === 'contracts' ? figureColumns(book.value) : COLUMNS[collection]),
  ];
  const others = ownsUrs(collection) ? [] : BILLING_COLLECTIONS.filter((other) => other !== collection);

  return (
    <>
      <header>
        <h1>{words.collections[collection]}</h1>
        {others.map((other) => (
          <a key={other} href={href(other)}>
            {words.collections[other]}
          </a>
        ))}
      </header>
      {hasStatus && <Filters filters={filters} query={query} />}
      <Loaded data={book} isQuiet>
        {(book) => <UnappliedWarnings unapplied={book} />}
      </Loaded>
      <Paged list={list} ifNone={words.position.noneYet}>
        {({ items }) => <Table rows={items} keyOf={({ id }) => id} columns={columnsFor(items)} />}
      </Paged>
    </>
  );
}

function figureColumns(book: BookView | undefined): TableColumn<Listed>[] {
  if (!book) return [];
  const groups = new Map(book.groups.map((group) => [group.key, group]));
  const grouped = { groupBy: 'contract', presentation: bookPresentation((filters) => href('urs', filters)) } as const;
  return [...AMOUNTS, 'urs' as const].map((name) => figureColumn(name, grouped, ({ id }: Listed) => groups.get(id)));
}
