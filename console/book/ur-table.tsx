import type { BookUrView } from '../../domain/book/api.ts';
import { COUNTS_IN } from '../../domain/book/vocabulary.ts';
import type { Resource } from '../../domain/positions/address.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { wordFor, wordsFor } from '../../domain/values/language.ts';
import { format, words } from '../language/index.ts';
import { narrowed, type Params } from '../navigation/location.ts';
import type { Filter } from '../parts/filters.tsx';
import { asText, NO_VALUE } from '../parts/sent-values.ts';
import { type Sort, Table } from '../parts/table.tsx';
import { Badge, IdLink } from '../parts/values.tsx';
import type { Presentation } from './figures.ts';
import { partyFilter } from './typed-filters.ts';

interface Props {
  readonly urs: readonly BookUrView[];
  readonly owner?: Resource;
  readonly query: Params;
  readonly presentation: Presentation;
}

export function UrTable({ urs, owner, query, presentation }: Props) {
  const ownerOf = ({ contractId }: BookUrView): Resource => owner ?? { collection: 'contracts', id: contractId ?? '' };
  const isAgenda = owner?.collection === 'agendas';

  function sortOf(key: string): Sort | undefined {
    const sort = key === 'dueDay' ? 'dueDate' : key;
    if (!SORTED_BY.includes(sort)) return undefined;
    const order =
      sort !== (query.sort ?? 'dueDate') ? undefined : query.descending === 'true' ? 'descending' : 'ascending';
    return { order, href: narrowed({ sort, descending: order === 'ascending' || undefined }) };
  }
  const standingOf = ({ standing, removed }: BookUrView) => (
    <>
      <Badge state={standing} names={presentation.standings} tone={isAgenda ? '' : undefined} />
      {removed && !isAgenda && <div class="secondary">{words.urs.removed}</div>}
    </>
  );

  return (
    <Table
      rows={urs}
      keyOf={({ contractId, id }) => JSON.stringify([contractId, id])}
      sortOf={sortOf}
      columns={[
        { field: 'dueDay', cell: dueCell },
        { field: 'standing', cell: standingOf },
        { field: 'status', look: 'words', value: ({ status }) => status && wordFor(words.urStatuses, status) },
        'amountCents',
        !isAgenda && 'receivedCents',
        !owner && 'merchant',
        'acquirer',
        { field: 'scheme', cell: (ur) => <bdi title={schemeName(ur)}>{asText(ur.scheme ?? NO_VALUE)}</bdi> },
        { field: 'urId', look: 'id', cell: (ur) => <IdLink address={{ ...ownerOf(ur), urId: ur.id }} /> },
        !owner && 'contractId',
      ]}
    />
  );
}

const SORTED_BY = ['dueDate', 'status', 'amountCents', 'receivedCents', 'merchant', 'acquirer', 'scheme'];

const dueCell = ({ dueDay, dueDate }: BookUrView) => (
  <>
    {dueDay ? format.day(dueDay) : NO_VALUE}
    {dueDate && dueDate !== dueDay && <div class="secondary">{words.urs.dated(format.shortDay(dueDate))}</div>}
  </>
);

/** An offer has nothing guaranteed yet, so this is what an agenda totals unless another field is chosen. */
export const AGENDA_AMOUNT = 'freeCents';

/** The book knows only a scheme's code. Its name is here, if the sender gave it. */
function schemeName({ data }: BookUrView): string {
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
    const [label, unset] = [words.agenda.amountField, words.fields[AGENDA_AMOUNT]];
    const choices = wordsFor(['constitutedCents', 'amountCents'] as const, words.fields);
    filters.push({ kind: 'choice', name: 'amountField', label, choices, unset });
  }
  return filters;
}
