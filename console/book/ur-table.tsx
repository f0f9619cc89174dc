import type { BookUrView } from '../../domain/book/api.ts';
import { COUNTS_IN, type SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import type { Resource } from '../../domain/positions/address.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { wordFor, wordsFor } from '../../domain/values/language.ts';
import { format, words } from '../language/index.ts';
import { hrefWith, type Params } from '../navigation/location.ts';
import type { Filter } from '../parts/filters.tsx';
import { asText, NO_VALUE } from '../parts/sent-values.ts';
import { Table, type TableColumn } from '../parts/table.tsx';
import { Badge, IdLink, moneyOrNothing, Party, Sent } from '../parts/values.tsx';
import type { Presentation } from './figures.ts';
import { partyFilter } from './typed-filters.ts';

interface Props {
  readonly urs: readonly BookUrView[];
  readonly owner?: Resource;
  readonly query: Params;
  readonly presentation: Presentation;
}

function sortBy(
  field: (typeof SORT_FIELDS)[number],
  { sort = 'dueDate', descending }: Params,
): Extract<TableColumn<never>, object>['sort'] {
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
          look: 'words',
          sort: sortBy('status', query),
          cell: ({ status }) => wordFor(words.urStatuses, status ?? NO_VALUE),
        },
        {
          heading: amountCents,
          look: 'number',
          sort: sortBy('amountCents', query),
          cell: (ur) => moneyOrNothing(ur.amountCents),
        },
        !isAgenda && {
          heading: presentation.names.receivedCents,
          look: 'number',
          sort: sortBy('receivedCents', query),
          cell: (ur) => moneyOrNothing(ur.receivedCents),
        },
        !owner && {
          heading: merchant,
          look: 'party',
          sort: sortBy('merchant', query),
          cell: (ur) => <Party cnpj={ur.merchant} name={ur.merchantName} />,
        },
        {
          heading: acquirer,
          look: 'party',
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
        { heading: 'UR', look: 'id', cell: (ur) => <IdLink address={{ ...ownerOf(ur), urId: ur.id }} /> },
        !owner && { heading: contract, look: 'id', cell: (ur) => <IdLink address={ownerOf(ur)} /> },
      ]}
    />
  );
}

/** An offer has nothing guaranteed yet, so this is what an agenda totals unless another field is chosen. */
export const AGENDA_AMOUNT = 'freeCents';

/** The book knows only a scheme's code. Its name is here, if the sender gave it. */
export function schemeName({ data }: BookUrView): string {
  const name = valueAt(data as Json, 'arranjo.nome');
  return typeof name === 'string' ? asText(name) : '';
}

/** `urs` are those in view, from which it suggests values. */
export function urFilters(
  owner: Resource | undefined,
  presentation: Presentation,
  urs: readonly BookUrView[] = [],
): Filter[] {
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
    const choices = wordsFor(['constitutedCents', 'amountCents'] as const, words.fields);
    filters.push({
      kind: 'choice',
      name: 'amountField',
      label: words.agenda.amountField,
      choices,
      unset: words.fields[AGENDA_AMOUNT],
    });
  }
  return filters;
}
