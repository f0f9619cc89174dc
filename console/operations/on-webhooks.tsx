import { ifFound, type Posted, shortDigest } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import { type Patience, waitFor } from '../../client/wait.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { type Report, subjectOfReport } from '../../domain/senders/report.ts';
import { wordFor } from '../../domain/values/language.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { paymentText } from '../history/sentences.ts';
import { format, words } from '../language/index.ts';
import { Loaded } from '../parts/states.tsx';
import { Fields, Id, namesOfSubject, Sent, SubjectName, Time } from '../parts/values.tsx';
import { statusNamesOf } from '../positions/status-names.ts';
import { causeOf } from '../webhooks/causes.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';
import type { Action, Ending, Input, Receipt, Request } from './action.ts';
import { sinceWebhook } from './meanwhile.ts';

const { verbs } = words;

/** How an operation ended that was meant to change a position, by its one record. */
function endingOf({ status, outcome }: WebhookSummaryView): Ending {
  if (status === 'FAILED') return { state: 'failed' };
  return !outcome || outcome === 'APPLIED'
    ? { state: 'done' }
    : { state: 'unchanged', why: words.actions.why[outcome] };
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

const requestOn = (seen: WebhookSummaryView, send: (given: Given) => Promise<Receipt>): Request => ({
  meanwhile: () => sinceWebhook(seen),
  send: ({ reason }, key) => send({ webhookId: seen.webhookId, body: { reason }, key }),
});

type Given = Posted<'/webhooks/{webhookId}/dismiss'>;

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
export const replay = (webhooks: readonly WebhookSummaryView[]): Action => ({
  ...namesOf(webhooks),
  wording: verbs.replay,
  needsReason: false,
  requests: webhooks
    .toReversed()
    .map((webhook) =>
      requestOn(webhook, (given) =>
        api.post('/webhooks/{webhookId}/replay', withOptionalReason(given)).then(receiptOfReopened),
      ),
    ),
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
    requests: webhooks.map((webhook) =>
      requestOn(webhook, (given) => api.post('/webhooks/{webhookId}/dismiss', given).then(receiptOf)),
    ),
  };
}

/** An acceptance is of use only if it changes something. A void may only close a discrepancy. */
export const acceptance = { ifNothing: words.actions.nothing.overtaken, needsChange: true };

const reopening =
  (verb: 'accept' | 'void', toReceipt: typeof receiptOfReopened) =>
  (webhook: WebhookSummaryView): Action => {
    const path = `/webhooks/{webhookId}/${verb}` as const;
    const run = ({ reason }: Input) => api.dryRun(path, { webhookId: webhook.webhookId, body: { reason } });
    return {
      ...namesOf([webhook]),
      wording: verbs[verb],
      needsReason: true,
      warnings: [verb === 'void' && webhook.trail.some(({ action }) => action === 'ACCEPT') && words.actions.voidsAll],
      dryRun: { run, ...(verb === 'accept' && acceptance) },
      requests: [requestOn(webhook, (given) => api.post(path, given).then(toReceipt))],
    };
  };

export const accept = reopening('accept', receiptOfReopened);

/** What a report said, which only its body holds. */
function Reported({ webhookId }: { webhookId: string }) {
  const load = async () => (await api.get('/webhooks/{webhookId}', { webhookId })).payload as Report;
  return (
    <Loaded data={useData(['report', webhookId], load)} isQuiet>
      {(report) => (
        <Fields
          fields={[
            ...namesOfSubject(subjectOfReport(report)),
            [
              words.fields.status,
              report.writtenOff
                ? words.fields.writtenOff
                : wordFor(statusNamesOf(addressAt(subjectOfReport(report))), report.status),
            ],
            [words.fields.receivedCents, report.receivedCents !== undefined && format.money(report.receivedCents)],
            [words.fields.payments, report.payments?.map(paymentText).join('; ')],
          ]}
        />
      )}
    </Loaded>
  );
}

/** Names what it voids as the operator knows it: a report or an import, with who made it and why. */
export function voidWebhook(webhook: WebhookSummaryView): Action {
  const action = reopening('void', receiptOf)(webhook);
  const act = makingOf(webhook);
  if (!act) return action;
  const isReport = act.action === 'REPORT';
  return {
    ...action,
    wording: { ...verbs.void, question: isReport ? words.trail.voidReport : words.trail.voidImport },
    target: (
      <>
        <p>
          <strong>{sentenceForAct(act)}</strong>
        </p>
        {isReport ? <Reported webhookId={webhook.webhookId} /> : action.target}
      </>
    ),
    about: act.subject ? <SubjectName path={act.subject} /> : action.about,
  };
}

const makingOf = ({ trail }: WebhookSummaryView) =>
  trail.find(({ action }) => action === 'IMPORT' || action === 'REPORT');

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
      const look = () => ifFound(api.get('/webhooks/{webhookId}', { webhookId, payload: false }));
      const made = await waitFor(look, () => 'ended', patience);
      return made && { ...endingOf(made), ...(isStepBack && { why: words.caveats.isStepBack, next: accept(made) }) };
    }
    return { ...receiptOf({ webhookId, operationId }), ending };
  }
  return {
    ...namesOf([webhook], digest),
    wording: verbs.import,
    needsReason: false,
    dryRun: { run, ifNothing: words.actions.nothing.behind },
    requests: [requestOn(webhook, send)],
  };
}

export const dismissRepeat = (webhook: WebhookSummaryView, digest: string): Action => ({
  ...namesOf([webhook], digest),
  wording: verbs.dismissRepeat,
  needsReason: true,
  requests: [
    requestOn(webhook, (given) =>
      api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', { ...given, digest }).then(receiptOf),
    ),
  ],
});
