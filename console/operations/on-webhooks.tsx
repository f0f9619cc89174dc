import { ifFound, type Posted, shortDigest } from '../../client/operator-client.ts';
import { refreshed, webhookAt } from '../../client/reads.ts';
import { type Patience, waitFor } from '../../client/wait.ts';
import { type Report, subjectOfReport } from '../../domain/senders/report.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { paymentText } from '../history/sentences.ts';
import { format, words } from '../language/index.ts';
import { Loaded } from '../parts/states.tsx';
import { type Field, Fields, Id, namesOfSubject, Sent, SubjectName, Time } from '../parts/values.tsx';
import { causeOf } from '../webhooks/causes.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';
import type { Action, Ending, Receipt, Request } from './action.ts';
import { ActionButton } from './buttons.tsx';

const { verbs } = words;

/** How an operation ended that was meant to change a position, by its one record. */
function endingOf({ status, outcome }: WebhookSummaryView): Ending {
  if (status === 'FAILED') return { state: 'failed' };
  if (!outcome || outcome === 'APPLIED') return { state: 'done' };
  return { state: 'unchanged', why: words.actions.why[outcome] };
}

export const receiptOf = ({ webhookId, operationId }: { webhookId: string; operationId?: string }): Receipt => ({
  operationIds: operationId ? [operationId] : [],
  path: `webhooks/${webhookId}`,
});

/** For a replay or an accept, which may end well and yet change nothing. */
export const receiptOfReopened = (webhook: WebhookSummaryView): Receipt => ({
  ...receiptOf(webhook),
  ending: () => refreshed(api, webhook).then((now) => now && endingOf(now)),
});

/** What has happened to a webhook since the page showed it. */
async function sinceWebhook(seen: WebhookSummaryView): Promise<string | undefined> {
  const now = await refreshed(api, seen);
  const latest = now?.trail.at(-1);
  if (latest && latest.at !== seen.trail.at(-1)?.at) return sentenceForAct(latest);
  return now?.unreviewedRepeat && !seen.unreviewedRepeat ? words.repeats.cameMeanwhile : undefined;
}

type Given = Posted<'/webhooks/{webhookId}/dismiss'>;

const requestOn = (seen: WebhookSummaryView, send: (given: Given) => Promise<Receipt>): Request => ({
  meanwhile: () => sinceWebhook(seen),
  send: ({ reason }, key) => send({ webhookId: seen.webhookId, body: { reason }, key }),
});

const withOptionalReason = (given: Given) => ({ ...given, body: { reason: given.body.reason || undefined } });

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
function replay(webhooks: readonly WebhookSummaryView[]): Action {
  const send = (given: Given) =>
    api.post('/webhooks/{webhookId}/replay', withOptionalReason(given)).then(receiptOfReopened);
  const requests = webhooks.toReversed().map((webhook) => requestOn(webhook, send));
  return { ...namesOf(webhooks), wording: verbs.replay, needsReason: false, requests };
}

function dismiss(webhooks: readonly WebhookSummaryView[]): Action {
  const exhausted = webhooks.filter(({ failureKind }) => failureKind === 'RETRIES_EXHAUSTED').length;
  const repeated = webhooks.filter(({ unreviewedRepeat }) => unreviewedRepeat).length;
  const send = (given: Given) => api.post('/webhooks/{webhookId}/dismiss', given).then(receiptOf);
  return {
    ...namesOf(webhooks),
    wording: verbs.dismiss,
    needsReason: true,
    warnings: [
      exhausted > 0 && words.actions.exhausted(exhausted),
      repeated > 0 && words.repeats.beforeDismissing(repeated),
    ],
    requests: webhooks.map((webhook) => requestOn(webhook, send)),
  };
}

/** An acceptance is of use only if it changes something. A void may only close a discrepancy. */
export const acceptance = { ifNothing: words.actions.noNews, needsChange: true };

export function accept(webhook: WebhookSummaryView): Action {
  const path = '/webhooks/{webhookId}/accept';
  return {
    ...namesOf([webhook]),
    wording: verbs.accept,
    needsReason: true,
    dryRun: {
      ...acceptance,
      run: ({ reason }) => api.dryRun(path, { webhookId: webhook.webhookId, body: { reason } }),
    },
    requests: [requestOn(webhook, (given) => api.post(path, given).then(receiptOfReopened))],
  };
}

function fieldsOfReport(report: Report): Field[] {
  const { status, writtenOff, receivedCents, payments } = report;
  return [
    ...namesOfSubject(subjectOfReport(report)),
    [words.fields.status, writtenOff ? words.fields.writtenOff : words.urStatuses[status]],
    [words.fields.receivedCents, receivedCents !== undefined && format.money(receivedCents)],
    [words.fields.payments, payments?.map(paymentText).join('; ')],
  ];
}

/** What a report said, which only its body holds. */
function Reported({ webhookId }: { webhookId: string }) {
  const record = useData(['report', webhookId], () => api.get('/webhooks/{webhookId}', { webhookId }));
  return (
    <Loaded data={record} isQuiet>
      {({ payload }) => <Fields fields={fieldsOfReport(payload as Report)} />}
    </Loaded>
  );
}

/** The act of the operator who added this record, if one did. */
const makingOf = ({ trail }: WebhookSummaryView) =>
  trail.find(({ action }) => action === 'IMPORT' || action === 'REPORT');

/** Names what it voids as the operator knows it: a report or an import, with who made it and why. */
export function voidWebhook(webhook: WebhookSummaryView): Action {
  const path = '/webhooks/{webhookId}/void';
  const { webhookId, trail } = webhook;
  const { target, about } = namesOf([webhook]);
  const making = makingOf(webhook);
  const isReport = making?.action === 'REPORT';
  return {
    wording: isReport ? { ...verbs.void, question: words.trail.voidReport } : verbs.void,
    target: [
      making && <strong>{sentenceForAct(making)}</strong>,
      isReport ? <Reported webhookId={webhookId} /> : target,
    ],
    about: making?.subject ? <SubjectName path={making.subject} /> : about,
    needsReason: true,
    warnings: [trail.some(({ action }) => action === 'ACCEPT') && words.actions.voidsAll],
    dryRun: { run: ({ reason }) => api.dryRun(path, { webhookId, body: { reason } }) },
    requests: [requestOn(webhook, (given) => api.post(path, given).then(receiptOf))],
  };
}

/** What VeFlow itself sent is put right by a report, so only what an operator added is offered. */
export const canBeVoided = (webhook: WebhookSummaryView): boolean =>
  webhook.externalProvider === 'veflow' &&
  webhook.status === 'PROCESSED' &&
  !webhook.voided &&
  makingOf(webhook) !== undefined;

export function importRepeat(webhook: WebhookSummaryView, digest: string): Action {
  const path = '/webhooks/{webhookId}/repeats/{digest}/import';
  // If the import changes nothing, only the preview knows whether that is because it was a step back.
  let isStepBack = false;
  async function run() {
    const preview = await api.dryRun(path, { webhookId: webhook.webhookId, digest, body: {} });
    isStepBack ||= preview.isStepBack === true;
    return preview;
  }
  async function send(given: Given): Promise<Receipt> {
    const { webhookId, operationId } = await api.post(path, { ...withOptionalReason(given), digest });
    async function ending(patience: Patience) {
      // A new record is found by its id only once the index has caught up.
      const look = () => ifFound(webhookAt(api, webhookId));
      const made = await waitFor(look, () => 'ended', patience);
      return made && { ...endingOf(made), ...(isStepBack && { why: words.caveats.isStepBack, next: accept(made) }) };
    }
    return { ...receiptOf({ webhookId, operationId }), ending };
  }
  return {
    ...namesOf([webhook], digest),
    wording: verbs.import,
    needsReason: false,
    dryRun: { run, ifNothing: words.actions.noNews },
    requests: [requestOn(webhook, send)],
  };
}

export function dismissRepeat(webhook: WebhookSummaryView, digest: string): Action {
  const path = '/webhooks/{webhookId}/repeats/{digest}/dismiss';
  const request = requestOn(webhook, (given) => api.post(path, { ...given, digest }).then(receiptOf));
  return { ...namesOf([webhook], digest), wording: verbs.dismissRepeat, needsReason: true, requests: [request] };
}

export function WebhookButtons({ webhooks }: { webhooks: readonly WebhookSummaryView[] }) {
  const canDismiss = webhooks.every(({ status, dismissal }) => status === 'FAILED' && !dismissal);
  return (
    <>
      <ActionButton action={replay(webhooks)} />
      {canDismiss && <ActionButton action={dismiss(webhooks)} />}
    </>
  );
}
