import { shortDigest } from '../../client/operator-client.ts';
import type { WebhookSummaryView } from '../../domain/api/schemas.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { type Field, Fields, Id, Sent, SubjectName, Time } from '../parts/values.tsx';
import { causeOf } from '../text/causes.ts';
import type { Action, Request } from './action.ts';
import { sinceWebhook } from './meanwhile.ts';
import { finished, ifApplied, requeued, submitted } from './receipts.ts';
import { requeuing } from './requeuing.ts';

const { verbs } = words;

const requestOn = (seen: WebhookSummaryView, send: Request['send']): Request => ({
  meanwhile: () => sinceWebhook(seen),
  send,
});

/** One webhook by name, or several by the cause that they share. */
function targetOf([first, second]: readonly WebhookSummaryView[], ...more: Field[]) {
  const only = second ? undefined : first;
  return (
    <Fields
      fields={[
        [words.fields.webhookId, only && <Id id={only.webhookId} />],
        [words.webhooks.received, only && <Time instant={only.createdAt} />],
        [words.common.about, only?.resource && <SubjectName path={only.resource} />],
        [words.fields.cause, first?.failureKind && <Sent value={causeOf(first)} />],
        ...more,
      ]}
    />
  );
}

const targetOfRepeat = (webhook: WebhookSummaryView, digest: string) =>
  targetOf([webhook], [words.repeats.one, <Id id={shortDigest(digest)} />]);

/** `webhooks` come newest first. */
export const replay = (webhooks: readonly WebhookSummaryView[]): Action => ({
  wording: verbs.replay,
  target: targetOf(webhooks),
  needsReason: false,
  requests: webhooks
    .toReversed()
    .map((webhook) =>
      requestOn(webhook, async ({ reason }) =>
        requeued(await api.replay(webhook.webhookId, reason || undefined), ifApplied),
      ),
    ),
});

export function dismiss(webhooks: readonly WebhookSummaryView[]): Action {
  const exhausted = webhooks.filter(({ failureKind }) => failureKind === 'RETRIES_EXHAUSTED').length;
  const repeated = webhooks.filter(({ unreviewedRepeat }) => unreviewedRepeat).length;
  return {
    wording: verbs.dismiss,
    target: targetOf(webhooks),
    needsReason: true,
    warnings: [
      exhausted > 0 && words.actions.exhausted(exhausted),
      repeated > 0 && words.repeats.beforeDismissing(repeated),
    ],
    requests: webhooks.map((webhook) =>
      requestOn(webhook, async ({ reason }) => finished(await api.dismiss(webhook.webhookId, reason))),
    ),
  };
}

export const accept = (webhook: WebhookSummaryView): Action =>
  requeuing('accept', webhook.webhookId, targetOf([webhook]), () => sinceWebhook(webhook));

/** What VeFlow itself sent is put right by a report, so only what an operator added is offered. */
export const canBeVoided = ({ externalProvider, status, voided, trail }: WebhookSummaryView): boolean =>
  externalProvider === 'veflow' &&
  status === 'PROCESSED' &&
  !voided &&
  trail.some(({ action }) => action === 'IMPORT' || action === 'REPORT');

export const voidWebhook = (webhook: WebhookSummaryView): Action =>
  requeuing('void', webhook.webhookId, targetOf([webhook]), () => sinceWebhook(webhook));

export const importRepeat = (webhook: WebhookSummaryView, digest: string): Action => ({
  wording: verbs.import,
  target: targetOfRepeat(webhook, digest),
  needsReason: false,
  dryRun: {
    run: () => api.dryRun.importRepeat(webhook.webhookId, digest),
    ifNothing: words.actions.nothing.overtaken,
    needsChange: false,
  },
  requests: [
    requestOn(webhook, async ({ reason }) =>
      submitted(await api.importRepeat(webhook.webhookId, digest, reason || undefined), ifApplied),
    ),
  ],
});

export const dismissRepeat = (webhook: WebhookSummaryView, digest: string): Action => ({
  wording: verbs.dismissRepeat,
  target: targetOfRepeat(webhook, digest),
  needsReason: true,
  requests: [
    requestOn(webhook, async ({ reason }) => finished(await api.dismissRepeat(webhook.webhookId, digest, reason))),
  ],
});
