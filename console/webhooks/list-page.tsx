import { useState } from 'preact/hooks';
import { wordsFor } from '../../domain/values/language.ts';
import { OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { Sent } from '../parts/values.tsx';
import { Welcome } from '../parts/welcome.tsx';
import { searchWebhooks, senderNames } from '../search/find.ts';
import { errorOf } from './causes.ts';
import { aboutColumn, WebhookTable } from './table.tsx';

const { webhooks: names, common, fields } = words;

const YES_OR_NO = { true: common.yes, false: common.no };

const filtersFor = (senders: readonly string[]): Filter[] => [
  { kind: 'choice', name: 'status', label: fields.status, choices: wordsFor(STATUSES, words.webhookStates) },
  { kind: 'choice', name: 'outcome', label: words.fields.effect, choices: wordsFor(OUTCOMES, words.webhookStates) },
  { kind: 'choice', name: 'provider', label: names.provider, choices: wordsFor(senders) },
  { kind: 'choice', name: 'actionType', label: words.fields.actionType, choices: words.actionTypes },
  { kind: 'choice', name: 'failureKind', label: names.failure, choices: words.failureKinds },
  { kind: 'choice', name: 'dismissed', label: names.dismissed, choices: YES_OR_NO },
  { kind: 'choice', name: 'unreviewedRepeat', label: words.repeats.mark, choices: YES_OR_NO },
  { kind: 'text', name: 'eventType', label: names.eventType, example: '2' },
  { kind: 'text', name: 'externalEventId', label: names.eventId, isAsTyped: true },
  { kind: 'text', name: 'resource', label: names.resource, isAsTyped: true },
  { kind: 'date', name: 'from', label: fields.from },
  { kind: 'date', name: 'to', label: fields.to },
];

const ABOUT = aboutColumn(
  (webhook) =>
    webhook.failureKind && (
      <div class="error">
        <Sent value={errorOf(webhook)} />
      </div>
    ),
);

export function WebhooksPage({ query }: { query: Params }) {
  const [isLive, setLive] = useState(true);
  const filters = filtersFor(useData(['senders'], senderNames).value ?? []);
  const list = useList('webhooks', query, filters, searchWebhooks, {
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
      <Paged list={list} ifNone={<Welcome />}>
        {(page) => <WebhookTable webhooks={page.items} columns={[ABOUT]} />}
      </Paged>
    </>
  );
}
