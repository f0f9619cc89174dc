import { BILLING_COLLECTIONS, type Collection, ownsUrs } from '../../domain/positions/address.ts';
import type { ContractView, PositionView } from '../../domain/positions/api.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { AMOUNTS, bookPresentation } from '../book/figures.ts';
import { figureColumn } from '../book/group-table.tsx';
import { UnappliedWarnings } from '../book/totals.tsx';
import { partyFilter, withCnpjs } from '../book/typed-filters.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { type Filter, Filters } from '../parts/filters.tsx';
import { cursorIn, PAGE_SIZE, Paged } from '../parts/paging.tsx';
import { NO_VALUE, sentValue } from '../parts/sent-values.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Table, type TableColumn } from '../parts/table.tsx';
import { Badge, IdLink, Party, Time } from '../parts/values.tsx';
import { statusChoicesOf, statusNamesOf } from './status-names.ts';

interface Props {
  readonly collection: Collection;
  readonly query: Params;
}

type Listed = PositionView & Partial<ContractView> & { readonly removed?: boolean };

const LAST_CHANGE: TableColumn<Listed> = {
  heading: words.position.lastChange,
  cell: ({ updatedAt }) => <Time instant={updatedAt} />,
};

function sentColumn(heading: string, path: string, look?: 'number'): TableColumn<Listed> {
  function cell({ data }: Listed) {
    const value = valueAt(data as Json, path) ?? null;
    return value === null ? NO_VALUE : <bdi>{sentValue(path, value, data as Json)}</bdi>;
  }
  return { heading, look, cell };
}

const MERCHANT: TableColumn<Listed> = {
  heading: words.fields.merchant,
  look: 'party',
  cell: ({ merchant, merchantName }) => <Party cnpj={merchant} name={merchantName} />,
};

const AMOUNT = sentColumn(words.fields.amountCents, 'value', 'number');

const COLUMNS: Record<Exclude<Collection, 'contracts'>, TableColumn<Listed>[]> = {
  agendas: [LAST_CHANGE],
  payments: [AMOUNT, sentColumn(words.fields.dueDate, 'dueDate'), LAST_CHANGE],
  orders: [AMOUNT, LAST_CHANGE],
  transfers: [AMOUNT, LAST_CHANGE],
  'bank-accounts': [LAST_CHANGE],
};

/** The contracts, the agendas, or one kind of billing resource. */
export function PositionsPage({ collection, query }: Props) {
  const filters: Filter[] = [
    { kind: 'choice', name: 'status', label: words.fields.status, choices: statusChoicesOf(collection) },
    ...(collection === 'contracts' ? [partyFilter('merchant')] : []),
  ];
  return (
    <>
      <header>
        <h1>{words.collections[collection]}</h1>
        {!ownsUrs(collection) &&
          BILLING_COLLECTIONS.filter((other) => other !== collection).map((other) => (
            <a key={other} href={href(other)}>
              {words.collections[other]}
            </a>
          ))}
      </header>
      {collection !== 'agendas' && <Filters filters={filters} query={query} />}
      {collection === 'contracts' ? (
        <Contracts query={query} />
      ) : (
        <List collection={collection} query={query} columns={COLUMNS[collection]} />
      )}
    </>
  );
}

/** The list does not wait for its figures, which take a read of the whole book. */
function Contracts({ query }: { query: Params }) {
  const data = useData(['contract totals'], () => api.get('/book', { groupBy: 'contract' }), { everyMs: SELDOM_MS });
  const groups = new Map(data.value?.groups.map((group) => [group.key, group]));
  const presentation = bookPresentation((filters) => href('urs', filters));
  const figures = [...AMOUNTS, 'urs' as const].map((name) =>
    figureColumn(name, { groupBy: 'contract', presentation }, ({ id }: Listed) => groups.get(id)),
  );
  return (
    <>
      <Loaded data={data} isQuiet>
        {(book) => <UnappliedWarnings unapplied={book} />}
      </Loaded>
      <List collection="contracts" query={query} columns={data.value ? figures : []} />
    </>
  );
}

function List({ collection, query, columns }: Props & { columns: readonly TableColumn<Listed>[] }) {
  const hasStatus = collection !== 'agendas';
  const merchant = collection === 'contracts' ? query.merchant : undefined;
  const filters = { status: hasStatus ? query.status : undefined, merchant, cursor: cursorIn(query) };
  const load = async () => api.list(`/${collection}`, await withCnpjs(filters), PAGE_SIZE);
  // To look up a name reads the whole book.
  const data = useData([collection, filters], load, { everyMs: merchant ? SELDOM_MS : 3 * OFTEN_MS });
  const none = filters.status || merchant ? words.common.nothingMatches : words.position.noneYet;
  const statusOf = ({ status, removed }: Listed) => (
    <>
      {status ? <Badge state={status} names={statusNamesOf({ collection })} /> : NO_VALUE}{' '}
      {removed && <span class="badge">{words.position.deleted}</span>}
    </>
  );

  return (
    <Loaded data={data}>
      {(page) => (
        <Paged query={query} page={page} isPrevious={data.isPrevious} ifEmpty={<Empty title={none} />}>
          <Table<Listed>
            rows={page.items}
            keyOf={({ id }) => id}
            columns={[
              {
                heading: words.resources[collection],
                look: 'title',
                cell: ({ id }) => <IdLink address={{ collection, id }} />,
              },
              page.items.some(({ merchant }: Listed) => merchant) && MERCHANT,
              hasStatus && { heading: words.fields.status, cell: statusOf },
              ...columns,
            ]}
          />
        </Paged>
      )}
    </Loaded>
  );
}
