import type { ComponentChildren } from 'preact';
import type { FailureView, OperationKind, OperationProgressView, OperationView } from '../../domain/operations/api.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { NO_VALUE, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { Loaded } from '../parts/states.tsx';
import { FirstRows, Table, type TableColumn } from '../parts/table.tsx';
import { Badge, Fields, FirstSubjects, Sent, SubjectLink, WebhookLink } from '../parts/values.tsx';
import { errorOf } from '../webhooks/causes.ts';
import { Decided, RecordedError } from '../webhooks/trail.tsx';
import { AskVeflow, undo } from './actions.tsx';

const { activity } = words;

const FILTERS: Filter[] = [{ kind: 'choice', name: 'kind', label: words.fields.kind, choices: activity.kinds }];

/** A fetch's progress takes a read for each contract, so the list leaves it out for large fetches of earlier days. */
const MOST_FETCHED_IN_A_ROW = 100;

export function ActivityPage({ query }: { query: Params }) {
  return (
    <>
      <header>
        <h1>{activity.title}</h1>
        <AskVeflow />
      </header>
      <Filters filters={FILTERS} query={query} />
      <Operations query={query} ifNone={activity.none} />
    </>
  );
}

export function Operations({ kind, query, ifNone }: { kind?: OperationKind; query: Params; ifNone: string }) {
  const load = (asked: Params, most: number) => api.list('/operations', { kind, ...asked }, most);
  const list = useList(['operations', kind], query, kind ? [] : FILTERS, load, { everyMs: 3 * OFTEN_MS });
  return (
    <Paged list={list} ifNone={ifNone}>
      {({ items }) => <Table rows={items} keyOf={({ operationId }) => operationId} columns={COLUMNS} />}
    </Paged>
  );
}

/** Polls an operation until it has ended. After that, only an undo changes it. */
function useProgress(id: string, options?: { version: unknown; isEnabled: boolean }) {
  const everyMs = ({ status }: OperationProgressView) => (status === 'PENDING' ? OFTEN_MS : Infinity);
  return useData(['operation', id], () => api.get('/operations/{id}', { id }), { everyMs, ...options });
}

function InRow({ of, draw }: { of: OperationView; draw(operation: OperationProgressView): ComponentChildren }) {
  const isEnabled =
    of.kind !== 'FETCH' || of.total <= MOST_FETCHED_IN_A_ROW || dayInSaoPaulo(Date.parse(of.at)) === today();
  const { value } = useProgress(of.operationId, { version: of.undone?.at, isEnabled });
  return value && draw(value);
}

const stateOf = ({ status, undone, done, total }: OperationProgressView) => (
  <>
    <Badge state={undone ? 'UNDONE' : status} names={activity.states} />
    {status !== 'DONE' && <div class="secondary">{words.actions.progress(done, total)}</div>}
  </>
);

const undoButton = (operation: OperationProgressView) =>
  operation.status !== 'PENDING' && operation.undoable > 0 && <ActionButton action={undo(operation)} />;

const nameOf = ({ kind }: OperationView) => activity.kinds[kind];

const COLUMNS: TableColumn<OperationView>[] = [
  { field: 'kind', look: 'title', value: nameOf, href: ({ operationId }) => href(`activity/${operationId}`) },
  { heading: activity.decided, look: 'text', cell: (row) => <Decided decision={row} /> },
  {
    heading: words.common.about,
    look: 'text',
    cell: (row) => <InRow of={row} draw={({ subjects }) => <FirstSubjects paths={subjects} />} />,
  },
  { field: 'status', cell: (row) => <InRow of={row} draw={stateOf} /> },
  { look: 'buttons', cell: (row) => <InRow of={row} draw={undoButton} /> },
];

export function OperationPage({ id }: { id: string }) {
  const data = useProgress(id);
  return (
    <>
      <header>
        <h1>{activity.title}</h1>
        {data.value?.undoes && <a href={href(`activity/${data.value.undoes}`)}>{activity.undoes}</a>}
        {data.value && undoButton(data.value)}
      </header>
      <Loaded data={data}>{(operation) => <Operation operation={operation} />}</Loaded>
    </>
  );
}

const causeOfFailure = ({ code, fault, message }: FailureView) => (
  <>
    <Sent
      value={fault ? errorOf({ failureKind: null, fault }) : { ...words.failureCauses, ...activity.failures }[code]}
    />
    <RecordedError error={message} />
  </>
);

const SUBJECT: TableColumn<string> = {
  heading: words.common.about,
  look: 'text',
  cell: (path) => <SubjectLink path={path} />,
};
const RECORD: TableColumn<string> = { heading: activity.records, look: 'text', cell: (id) => <WebhookLink id={id} /> };

function Operation({ operation }: { operation: OperationProgressView }) {
  const { undone, subjects, failures, webhookIds } = operation;
  const errors = new Map(failures.map((failure) => [failure.subject, causeOfFailure(failure)]));
  const cause: TableColumn<string> = { field: 'cause', look: 'text', cell: (path) => errors.get(path) ?? NO_VALUE };
  const failedFirst = [...new Set([...errors.keys(), ...subjects])];
  return (
    <section class="card">
      <h2>{nameOf(operation)}</h2>
      <Fields
        fields={[
          [words.fields.status, stateOf(operation)],
          [activity.decided, <Decided decision={operation} />],
          [activity.states.UNDONE, undone && <Decided decision={undone} />],
        ]}
      />
      <FirstRows name="subjects" rows={failedFirst} columns={[SUBJECT, errors.size > 0 && cause]} />
      {webhookIds.length > 0 && <FirstRows name="records" rows={webhookIds} columns={[RECORD]} />}
    </section>
  );
}
