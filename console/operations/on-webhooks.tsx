import { type Requeuing, requeuingOf, shortDigest } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import type { ChangesView } from '../../domain/operations/api.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { Fields, Id, Sent, SubjectName, Time } from '../parts/values.tsx';
import { causeOf } from '../webhooks/causes.ts';
import type { Action, Input, Meanwhile, Request } from './action.ts';
import { actIn, sinceWebhook, type Wanted } from './meanwhile.ts';
import { finished, ifApplied, ifProcessed, requeued, submitted, type Verdict } from './receipts.ts';

const { verbs } = words;

/** The record and the entry of this very act, if its trail has gained one since it was seen. */
async function ifDone(seen: WebhookSummaryView, wanted: Wanted, { reason }: Input) {
  const webhook = await refreshed(api, seen);
  const act = actIn(webhook, wanted, reason, seen.trail.at(-1)?.at);
  return webhook && act && { webhook, act };
}

/** For an act that is answered with its record. Without `receiptOf`, the answer means that it is done. */
const requestOn = (
  seen: WebhookSummaryView,
  wanted: Wanted,
  send: (reason: string) => Promise<WebhookSummaryView>,
  receiptOf = ({ webhookId }: WebhookSummaryView) => finished(`webhooks/${webhookId}`),
): Request => ({
  meanwhile: () => sinceWebhook(seen),
  send: ({ reason }) => send(reason).then(receiptOf),
  find: (input) => ifDone(seen, wanted, input).then((done) => done && receiptOf(done.webhook)),
});

/** One webhook by name, or several by the cause that they share. */
function namesOf([first, second]: readonly WebhookSummaryView[], repeat?: string) {
  const only = second ? undefined : first;
  const cause = first?.failureKind && <Sent value={causeOf(first)} />;
  const resource = only?.resource && <SubjectName path={only.resource} />;
  const target = (
    <Fields
      fields={[
        [words.fields.webhookId, only && <Id id={only.webhookId} />],
        [words.fields.receivedAt, only && <Time instant={only.createdAt} />],
        [words.common.about, resource],
        [words.fields.cause, cause],
        [words.repeats.one, repeat && <Id id={shortDigest(repeat)} />],
      ]}
    />
  );
  const name = only && (
    <>
      {words.fields.webhookId} <Id id={only.webhookId} /> {resource}
    </>
  );
  return { target, about: name ?? cause };
}

/** `webhooks` come newest first. */
export const replay = (webhooks: readonly WebhookSummaryView[]): Action => ({
  ...namesOf(webhooks),
  wording: verbs.replay,
  needsReason: false,
  requests: webhooks.toReversed().map((webhook) => {
    const send = (reason: string) =>
      api.post('/webhooks/{webhookId}/replay', { webhookId: webhook.webhookId, body: { reason: reason || undefined } });
    return requestOn(webhook, { action: 'REPLAY' }, send, (queued) => requeued(queued, ifApplied));
  }),
});

export function dismiss(webhooks: readonly WebhookSummaryView[]): Action {
  const exhausted = webhooks.filter(({ failureKind }) => failureKind === 'RETRIES_EXHAUSTED').length;
  const repeated = webhooks.filter(({ unreviewedRepeat }) => unreviewedRepeat).length;
  return {
    ...namesOf(webhooks),
    wording: verbs.dismiss,
    needsReason: true,
    warnings: [
      exhausted > 0 && words.actions.exhausted(exhausted),
      repeated > 0 && words.repeats.beforeDismissing(repeated),
    ],
    requests: webhooks.map((webhook) => {
      const { webhookId } = webhook;
      const send = (reason: string) => api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason } });
      return requestOn(webhook, { action: 'DISMISS' }, send);
    }),
  };
}

const requeuingWebhook = (verb: 'accept' | 'void', action: Wanted['action']) => (webhook: WebhookSummaryView) =>
  requeuing(verb, {
    ...namesOf([webhook]),
    id: webhook.webhookId,
    meanwhile: () => sinceWebhook(webhook),
    ifDone: async (input) => (await ifDone(webhook, { action }, input))?.webhook,
  });

export const accept = requeuingWebhook('accept', 'ACCEPT');

export const voidWebhook = requeuingWebhook('void', 'VOID');

/** What VeFlow itself sent is put right by a report, so only what an operator added is offered. */
export const canBeVoided = ({ externalProvider, status, voided, trail }: WebhookSummaryView): boolean =>
  externalProvider === 'veflow' &&
  status === 'PROCESSED' &&
  !voided &&
  trail.some(({ action }) => action === 'IMPORT' || action === 'REPORT');

export function importRepeat(webhook: WebhookSummaryView, repeat: string): Action {
  // If the import changes nothing, only the preview knows whether that is because it was a step back.
  let preview: ChangesView | undefined;
  const path = '/webhooks/{webhookId}/repeats/{digest}/import';
  const ids = { webhookId: webhook.webhookId, digest: repeat };
  async function run() {
    preview = await api.dryRun(path, { ...ids, body: {} });
    return preview;
  }
  const verdict: Verdict = (imported) => ({
    ...ifApplied(imported),
    ...(preview?.isStepBack && { why: words.caveats.isStepBack, next: accept(imported) }),
  });
  const send = async ({ reason }: Input) =>
    submitted(await api.post(path, { ...ids, body: { reason: reason || undefined } }), verdict);
  async function find(input: Input) {
    const webhookId = (await ifDone(webhook, { action: 'IMPORT_REPEAT', repeat }, input))?.act.importedAs;
    return webhookId ? submitted({ webhookId }, verdict) : undefined;
  }
  return {
    ...namesOf([webhook], repeat),
    wording: verbs.import,
    needsReason: false,
    dryRun: { run, ifNothing: words.actions.nothing.behind, needsChange: false },
    requests: [{ meanwhile: () => sinceWebhook(webhook), send, find }],
  };
}

export function dismissRepeat(webhook: WebhookSummaryView, repeat: string): Action {
  const ids = { webhookId: webhook.webhookId, digest: repeat };
  const send = (reason: string) =>
    api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', { ...ids, body: { reason } });
  return {
    ...namesOf([webhook], repeat),
    wording: verbs.dismissRepeat,
    needsReason: true,
    requests: [requestOn(webhook, { action: 'DISMISS_REPEAT', repeat }, send)],
  };
}

interface Target extends Pick<Action, 'target' | 'about'> {
  readonly id: string;
  readonly meanwhile: Meanwhile;
  /** The record, if its trail has this very act. */
  ifDone(input: Input): Promise<WebhookSummaryView | undefined>;
}

/** An acceptance is of use only if it changes something. A void may only close a discrepancy. */
export function requeuing(verb: Requeuing, { id, meanwhile, ifDone, ...names }: Target): Action {
  function request(reason: string) {
    const [path, given] = requeuingOf(verb, id, reason);
    return [path, given] as const;
  }
  const needsChange = verb !== 'void';
  const verdict = needsChange ? ifApplied : ifProcessed;
  const ifNothing = needsChange ? words.actions.nothing.overtaken : words.actions.nothing.atAll;
  return {
    ...names,
    wording: words.verbs[verb],
    needsReason: true,
    dryRun: { run: ({ reason }) => api.dryRun(...request(reason)), ifNothing, needsChange },
    requests: [
      {
        meanwhile,
        send: async ({ reason }) => requeued(await api.post(...request(reason)), verdict),
        find: (input) => ifDone(input).then((done) => done && requeued(done, verdict)),
      },
    ],
  };
}
