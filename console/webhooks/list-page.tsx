import { useState } from 'preact/hooks';
import { wordsFor } from '../../domain/values/language.ts';
import { OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { type Params, pick } from '../navigation/location.ts';
import { type Filter, Filters, namesOf } from '../parts/filters.tsx';
import { cursorIn, PAGE_SIZE, Paged } from '../parts/paging.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Welcome } from '../parts/welcome.tsx';
import { searchWebhooks, senderNames } from '../search/find.ts';
import { RESOURCE_AND_ERROR, WebhookTable } from './table.tsx';

const { webhooks: names, common, fields } = words;

const filtersFor = (senders: readonly string[]): Filter[] => [
  { kind: 'choice', name: 'status', label: fields.status, choices: wordsFor(STATUSES, words.webhookStates) },
  { kind: 'choice', name: 'outcome', label: words.position.effect, choices: wordsFor(OUTCOMES, words.webhookStates) },
  { kind: 'choice', name: 'provider', label: names.provider, choices: wordsFor(senders) },
  { kind: 'choice', name: 'actionType', label: names.action, choices: words.actionTypes },
  { kind: 'choice', name: 'failureKind', label: names.failure, choices: words.failureKinds },
  { kind: 'choice', name: 'dismissed', label: names.dismissed, choices: { true: common.yes, false: common.no } },
  {
    kind: 'choice',
    name: 'unreviewedRepeat',
    label: words.repeats.mark,
    choices: { true: common.yes, false: common.no },
  },
  { kind: 'text', name: 'eventType', label: names.eventType, example: '2' },
  { kind: 'text', name: 'externalEventId', label: names.eventId, isAsTyped: true },
  { kind: 'text', name: 'resource', label: names.resource, isAsTyped: true },
  { kind: 'date', name: 'from', label: fields.from },
  { kind: 'date', name: 'to', label: fields.to },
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
  const ifEmpty = Object.keys(chosen).length > 0 ? <Empty title={common.nothingMatches} /> : <Welcome />;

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
        {(page) => (
          <Paged query={query} page={page} isPrevious={found.isPrevious} ifEmpty={ifEmpty}>
            <WebhookTable webhooks={page.items} columns={[RESOURCE_AND_ERROR]} />
          </Paged>
        )}
      </Loaded>
    </>
  );
}
