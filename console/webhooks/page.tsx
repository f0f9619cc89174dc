import { stateOf } from '../../client/operator-client.ts';
import { webhookAt } from '../../client/reads.ts';
import { wordFor } from '../../domain/values/language.ts';
import type { WebhookView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { accept, canBeVoided, voidWebhook, WebhookButtons } from '../operations/on-webhooks.tsx';
import { Loaded } from '../parts/states.tsx';
import { Fields, Id, Sent, SubjectLink, Time, WebhookLink } from '../parts/values.tsx';
import { Mended, OwnBody, Repeats } from './bodies.tsx';
import { errorOf } from './causes.ts';
import { effectOf, statedStatusOf, WebhookState } from './table.tsx';
import { RecordedError, Trail } from './trail.tsx';

export function WebhookPage({ webhookId }: { webhookId: string }) {
  const load = () => webhookAt(api, webhookId);
  const record = useData(['webhook', webhookId], load, { everyMs: OFTEN_MS });
  return <Loaded data={record}>{(webhook) => <Record webhook={webhook} />}</Loaded>;
}

function Record({ webhook }: { webhook: WebhookView }) {
  const { webhookId, error, trail } = webhook;
  return (
    <>
      <header>
        <h1>
          {words.fields.webhookId} <Id id={webhookId} /> <WebhookState webhook={webhook} />
        </h1>
        {stateOf(webhook) === 'STALE' && !webhook.accepted && <ActionButton action={accept(webhook)} />}
        {canBeVoided(webhook) && <ActionButton action={voidWebhook(webhook)} />}
        <WebhookButtons webhooks={[webhook]} />
      </header>
      {webhook.failureKind && (
        <div class="notice bad">
          <Sent value={errorOf(webhook)} />
          <RecordedError error={error} />
        </div>
      )}
      <Mended webhook={webhook} />
      <Facts webhook={webhook} />
      {trail.length > 0 && <Trail entries={trail} />}
      <Repeats webhook={webhook} />
      <section class="card">
        <h2>{words.payload.title}</h2>
        <OwnBody webhookId={webhookId} />
      </section>
    </>
  );
}

function Facts({ webhook }: { webhook: WebhookView }) {
  const names = words.webhooks;
  const time = (instant: string | null) => instant && <Time instant={instant} />;
  const repeatOf = webhook.trail.find((act) => act.repeatOf)?.repeatOf;
  const sent = (value: string | null) => value && <Sent value={value} />;
  return (
    <section class="card">
      <Fields
        fields={[
          [names.resource, webhook.resource && <SubjectLink path={webhook.resource} />],
          [words.repeats.repeatOf, repeatOf && <WebhookLink id={repeatOf} />],
          [words.fields.effect, webhook.outcome && effectOf(webhook)],
          [words.fields.statedStatus, sent(statedStatusOf(webhook))],
          [names.failure, webhook.failureKind && words.failureKinds[webhook.failureKind]],
          [words.trailActions.ACCEPT, webhook.accepted && words.common.yes],
          [names.provider, webhook.externalProvider],
          [names.eventId, sent(webhook.externalEventId)],
          [names.eventType, sent(webhook.externalEventType)],
          [words.fields.actionType, wordFor(words.actionTypes, webhook.actionType)],
          [words.fields.receivedCount, format.number(webhook.receivedCount)],
          [words.fields.receivedAt, time(webhook.createdAt)],
          [names.lastReceived, webhook.receivedCount > 1 && time(webhook.lastReceivedAt)],
          [words.webhookStates.PROCESSED, time(webhook.processedAt)],
        ]}
      />
    </section>
  );
}
