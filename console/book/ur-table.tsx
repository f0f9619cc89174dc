import type { BookUrView } from '../../domain/book/api.ts';
import type { SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import type { Resource } from '../../domain/positions/address.ts';
import { wordFor } from '../../domain/values/language.ts';
import { format, words } from '../language/index.ts';
import { hrefWith, type Params } from '../navigation/location.ts';
import { Badge } from '../parts/badges.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { IdLink, moneyOrNothing, Party, Sent } from '../parts/values.tsx';
import { NO_VALUE } from '../text/sent-values.ts';
import type { Presentation } from './figures.ts';
import { schemeName } from './ur-filters.ts';

interface Props {
  readonly urs: readonly BookUrView[];
  readonly owner?: Resource;
  readonly query: Params;
  readonly presentation: Presentation;
}

function sortBy(field: (typeof SORT_FIELDS)[number], { sort = 'dueDate', descending }: Params): Column<never>['sort'] {
  const order = sort !== field ? undefined : descending === 'true' ? 'descending' : 'ascending';
  return { order, href: hrefWith({ sort: field, descending: order === 'ascending' || undefined, pages: undefined }) };
}

export function UrTable({ urs, owner, query, presentation }: Props) {
  const { dueDay, standing, amountCents, merchant, acquirer, scheme, contract } = words.fields;
  const ownerOf = ({ contractId }: BookUrView): Resource => owner ?? { collection: 'contracts', id: contractId ?? '' };
  const isAgenda = owner?.collection === 'agendas';

  return (
    <Table
      rows={urs}
      keyOf={({ contractId, id }) => JSON.stringify([contractId, id])}
      columns={[
        {
          heading: dueDay,
          sort: sortBy('dueDate', query),
          cell: (ur) => (
            <>
              {ur.dueDay ? format.day(ur.dueDay) : NO_VALUE}
              {ur.dueDate && ur.dueDate !== ur.dueDay && (
                <div class="secondary">{words.urs.dated(format.shortDay(ur.dueDate))}</div>
              )}
            </>
          ),
        },
        {
          heading: standing,
          cell: (ur) => (
            <>
              <Badge state={ur.standing} names={presentation.standings} tone={isAgenda ? '' : undefined} />
              {ur.removed && !isAgenda && <div class="secondary">{words.urs.removed}</div>}
            </>
          ),
        },
        {
          heading: words.fields.status,
          kind: 'words',
          sort: sortBy('status', query),
          cell: ({ status }) => wordFor(words.urStatuses, status ?? NO_VALUE),
        },
        {
          heading: amountCents,
          kind: 'number',
          sort: sortBy('amountCents', query),
          cell: (ur) => moneyOrNothing(ur.amountCents),
        },
        !isAgenda && {
          heading: presentation.names.receivedCents,
          kind: 'number',
          sort: sortBy('receivedCents', query),
          cell: (ur) => moneyOrNothing(ur.receivedCents),
        },
        !owner && {
          heading: merchant,
          kind: 'party',
          sort: sortBy('merchant', query),
          cell: (ur) => <Party cnpj={ur.merchant} name={ur.merchantName} />,
        },
        {
          heading: acquirer,
          kind: 'party',
          sort: sortBy('acquirer', query),
          cell: (ur) => <Party cnpj={ur.acquirer} name={ur.acquirerName} />,
        },
        {
          heading: scheme,
          sort: sortBy('scheme', query),
          cell: (ur) => (
            <span title={schemeName(ur)}>
              <Sent value={ur.scheme ?? NO_VALUE} />
            </span>
          ),
        },
        { heading: 'UR', kind: 'id', cell: (ur) => <IdLink address={{ ...ownerOf(ur), urId: ur.id }} /> },
        !owner && { heading: contract, kind: 'id', cell: (ur) => <IdLink address={ownerOf(ur)} /> },
      ]}
    />
  );
}
