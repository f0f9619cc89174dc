import { useState } from 'preact/hooks';
import { wordsFor } from '../../domain/values/language.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { format, NO_VALUE, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { WebhookButtons } from '../operations/on-webhooks.tsx';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { Empty, Loaded, Warning } from '../parts/states.tsx';
import { type TableColumn, useFirstFew } from '../parts/table.tsx';
import { Id, Sent } from '../parts/values.tsx';
import { Welcome } from '../parts/welcome.tsx';
import { searchWebhooks, senderNames } from '../search/find.ts';
import { Mended } from './bodies.tsx';
import { byCause, errorOf } from './causes.ts';
import { aboutColumn, MOST_LOADED, useFailures, WebhookTable } from './table.tsx';

const { webhooks: names, common, fields } = words;

const YES_OR_NO = { true: common.yes, false: common.no };

const filtersFor = (senders: readonly string[]): Filter[] => [
  { kind: 'choice', name: 'status', label: fields.status, choices: wordsFor(STATUSES, words.webhookStates) },
  { kind: 'choice', name: 'outcome', label: words.fields.effect, choices: wordsFor(OUTCOMES, words.webhookStates) },
  { kind: 'choice', name: 'provider', label: names.provider, choices: wordsFor(senders) },
  { kind: 'choice', name: 'actionType', label: words.fields.actionType, choices: words.actionTypes },
  { kind: 'choice', name: 'failureKind', label: names.failure, choices: words.failureKinds },
  { kind: 'choice', name: 'dismissed', label: words.webhookStates.DISMISSED, choices: YES_OR_NO },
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

const SHOWN_AT_FIRST = 5;

export function FailuresPage() {
  const failed = useFailures(OFTEN_MS);
  return (
    <>
      <header>
        <h1>{words.failures.title}</h1>
        <a href={href('webhooks', { dismissed: true })}>{words.common.seeDismissed}</a>
      </header>
      <UnreviewedRepeats />
      <Loaded data={failed}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && <NoneOpen />}
            {nextCursor && (
              <p class="notice">
                {words.failures.partial(items.length)} <code>veflow-webhooks replay --status FAILED</code>
              </p>
            )}
            {byCause(items).map(([cause, webhooks]) => (
              <Group key={cause} cause={cause} webhooks={webhooks} />
            ))}
          </>
        )}
      </Loaded>
    </>
  );
}

/** Dismissing a webhook takes it off this page, and must not take its repeat out of view. */
function UnreviewedRepeats() {
  const filters = { unreviewedRepeat: true };
  const load = () => api.list('/webhooks', filters, MOST_LOADED);
  const found = useData(['unreviewed repeats'], load, { everyMs: 3 * OFTEN_MS }).value;
  if (!found?.items.length) return null;
  return <Warning tone="warn" text={words.repeats.unreviewed(found.items.length)} to={href('webhooks', filters)} />;
}

/** Says only that none is open: the index may not yet have the newest failure. */
function NoneOpen() {
  const { noneOpen, noneOpenBut, explanation } = words.failures;
  const dismissed = useData(['dismissed'], () => api.list('/webhooks', { dismissed: true }, MOST_LOADED), {
    everyMs: ({ items }) => (items.length < 100 ? OFTEN_MS : 10 * OFTEN_MS),
  }).value;
  const title = dismissed?.items.length ? noneOpenBut(dismissed.items.length, dismissed.nextCursor !== null) : noneOpen;
  return <Empty title={title}>{explanation}</Empty>;
}

const eventIdOf = ({ externalEventId: id }: WebhookSummaryView) => id && [`${names.eventId} `, <Id id={id} />];

const COLUMNS: TableColumn<WebhookSummaryView>[] = [
  { ...aboutColumn((webhook) => <Mended webhook={webhook} />, NO_VALUE), note: eventIdOf },
  { look: 'buttons', cell: (webhook) => <WebhookButtons webhooks={[webhook]} /> },
];

function Group({ cause, webhooks }: { cause: string; webhooks: readonly WebhookSummaryView[] }) {
  const [shown, showAll] = useFirstFew(cause, webhooks, SHOWN_AT_FIRST);
  return (
    <section class="card">
      <header>
        <h2>
          <span class="badge bad">{format.number(webhooks.length)}</span> <Sent value={cause} />
        </h2>
        {webhooks.length > 1 && <WebhookButtons webhooks={webhooks} />}
      </header>
      <WebhookTable webhooks={shown} columns={COLUMNS} />
      {showAll}
    </section>
  );
}
