import { useState } from 'preact/hooks';
import { OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { senderNames } from '../data/stack.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { wordFor, words } from '../language/index.ts';
import { type Params, pick } from '../location.ts';
import { type Filter, Filters, namesOf } from '../parts/filters.tsx';
import { cursorIn, PAGE_SIZE, Pager } from '../parts/paging.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { RESOURCE_AND_ERROR, WebhookTable } from '../parts/webhook-table.tsx';
import { Welcome } from '../parts/welcome.tsx';
import { searchWebhooks } from '../webhook-search.ts';

const { webhooks: names, common } = words;

const choicesOf = (values: readonly string[], wording: Readonly<Record<string, string>> = {}) =>
  Object.fromEntries(values.map((value) => [value, wordFor(wording, value)]));

const filtersFor = (senders: readonly string[]): Filter[] => [
  { kind: 'choice', name: 'status', label: common.status, choices: choicesOf(STATUSES, names.states) },
  { kind: 'choice', name: 'outcome', label: words.position.effect, choices: choicesOf(OUTCOMES, names.states) },
  { kind: 'choice', name: 'provider', label: names.provider, choices: choicesOf(senders) },
  { kind: 'choice', name: 'actionType', label: names.action, choices: names.actionTypes },
  { kind: 'choice', name: 'failureKind', label: names.failure, choices: names.failureKinds },
  { kind: 'choice', name: 'dismissed', label: names.dismissed, choices: { true: common.yes, false: common.no } },
  {
    kind: 'choice',
    name: 'unreviewedRepeat',
    label: words.repeats.mark,
    choices: { true: common.yes, false: common.no },
  },
  { kind: 'text', name: 'eventType', label: names.eventType, example: '2' },
  { kind: 'text', name: 'externalEventId', label: names.eventId },
  { kind: 'text', name: 'resource', label: names.resource },
  { kind: 'date', name: 'from', label: common.from },
  { kind: 'date', name: 'to', label: common.to },
];

export function WebhooksPage({ query }: { query: Params }) {
  const [isLive, setLive] = useState(true);
  const filters = filtersFor(useData(['senders'], senderNames).value ?? []);
  const chosen = pick(query, namesOf(filters));
  const listed = { ...chosen, cursor: cursorIn(query) };
  const found = useData(['webhooks', listed], () => searchWebhooks(listed, PAGE_SIZE), {
    everyMs: isLive ? OFTEN_MS : undefined,
    version: isLive,
  });

  return (
    <>
      <header>
        <h1>{names.title}</h1>
        <label class="inline muted">
          <input type="checkbox" checked={isLive} onChange={() => setLive(!isLive)} />
          {names.live}
        </label>
      </header>
      <Filters filters={filters} query={query} />
      <Loaded data={found}>
        {({ items, nextCursor }) => {
          if (items.length === 0 && !listed.cursor)
            return Object.keys(chosen).length > 0 ? <Empty title={common.nothingMatches} /> : <Welcome />;
          return (
            <section class="card">
              <WebhookTable webhooks={items} columns={[RESOURCE_AND_ERROR]} />
              <Pager query={query} page={{ items, nextCursor }} isPrevious={found.isPrevious} />
            </section>
          );
        }}
      </Loaded>
    </>
  );
}
