import pMap from 'p-map';
import { ownsUrs, pathOf } from '../../domain/positions/address.ts';
import { byRank, START } from '../../domain/positions/notice.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { compare } from '../../domain/values/lists.ts';
import type { Webhook, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { BEFORE_THE_BASE, readNotice } from '../folding/work.ts';
import { conflict, Refusal } from '../http/answers.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { effectOf, replay } from '../webhooks/replay.ts';
import type { Act } from '../webhooks/trail.ts';
import { recordKey } from '../webhooks/webhook-index.ts';
import { type Asked, actOf, type OperationDeps, type Plan, type Step } from './operate.ts';
import { AT_ONCE, changesIn, NO_CHANGES, notUpgraded, tryOut } from './preview.ts';
import { follow, progressOf, wasMadeBy } from './progress.ts';
import type { Operation } from './store.ts';

// The plans that reopen records: a replay, an accept, a void and an undo.

const tooOld = () => conflict('TOO_OLD', `This cannot be done: ${BEFORE_THE_BASE}. Report or import what is true now.`);

export async function checkAfterBase(deps: OperationDeps, webhook: Webhook, body?: Uint8Array): Promise<void> {
  const notice = isSenderSubject(webhook.resource) ? undefined : await readNotice(deps, webhook, body);
  if (webhook.isInBase || (notice && notice.rank <= ((await deps.logs.get(notice.resource)).closedThrough ?? START)))
    throw tooOld();
}

/** Until a resource has been upgraded, nothing says which of its webhooks are in the base. */
async function checkCanChange(deps: OperationDeps, webhook: Webhook): Promise<void> {
  const resource = resourceOfRecord(webhook);
  if (resource && (await deps.positions.isOlder(resource))) throw notUpgraded();
  await checkAfterBase(deps, webhook);
}

export const subjectOfRecord = ({ isReport, trail, resource, webhookId }: WebhookSummary): string =>
  (isReport ? trail?.[0]?.subject : resource) ?? resource ?? `webhooks/${webhookId}`;

function reopening(deps: OperationDeps, webhook: Webhook, act: Act): Step {
  const { externalProvider, externalEventId } = webhook;
  return {
    subject: act.subject ?? subjectOfRecord(webhook),
    record: { externalProvider, externalEventId },
    async write() {
      if (!(await replay(deps, webhook, act))) throw tooOld();
    },
  };
}

export async function planReplay(deps: OperationDeps, webhook: Webhook, asked: Asked): Promise<Plan> {
  await checkAfterBase(deps, webhook);
  return { steps: [reopening(deps, webhook, actOf(asked, 'REPLAY'))], preview: async () => NO_CHANGES };
}

/** For one `subject`, or for all that the webhook names. */
export async function planAccept(deps: OperationDeps, webhook: Webhook, asked: Asked, subject?: string): Promise<Plan> {
  await checkCanChange(deps, webhook);
  const act = { ...actOf(asked, 'ACCEPT'), subject };
  const accepted = { ...webhook, ...effectOf(act, webhook, new Date().toISOString()) };
  const preview = async () =>
    changesIn(deps, await tryOut(deps, { webhook: accepted, body: await deps.bodies.read(webhook) }, asked));
  // An accept that cannot be tried out goes ahead, and its record then says how it ended.
  const tried = asked.dryRun
    ? undefined
    : await preview().catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
  if (tried && tried.changes.length + tried.days.length === 0) {
    throw conflict(
      'NO_CHANGE',
      'Accepting this would change nothing: it was not behind, or later news has overtaken it.',
    );
  }
  return { steps: [reopening(deps, webhook, act)], preview };
}

export function isVoidable(webhook: WebhookSummary): boolean {
  const resource = resourceOfRecord(webhook);
  return resource !== undefined && ownsUrs(resource.collection);
}

export async function planVoid(deps: OperationDeps, webhooks: readonly Webhook[], asked: Asked): Promise<Plan> {
  if (!webhooks.every(isVoidable)) {
    throw new Refusal(409, 'Only a webhook or a report of a contract or an agenda can be voided.');
  }
  const left = webhooks.filter((webhook) => !webhook.voided);
  if (left.length === 0)
    throw new Refusal(409, webhooks.length > 1 ? 'All that it made is void already.' : 'This webhook is already void.');
  const byResource = [...Map.groupBy(left, ({ resource }) => resource).values()] as [Webhook, ...Webhook[]][];
  await pMap(left, (webhook) => checkCanChange(deps, webhook), AT_ONCE);
  await pMap(byResource, (some) => checkNoLaterReport(deps, some), AT_ONCE);

  async function tryVoids([first, ...others]: [Webhook, ...Webhook[]]) {
    const alsoVoid = others.map(({ webhookId }) => webhookId);
    return tryOut(deps, { webhook: { ...first, voided: true }, body: new Uint8Array(), alsoVoid }, asked);
  }
  return {
    steps: webhooks.map((webhook) => reopening(deps, webhook, actOf(asked, 'VOID'))),
    preview: async () => changesIn(deps, (await pMap(byResource, tryVoids, AT_ONCE)).flat()),
  };
}

/** A report of 5,000 after one of 3,000 adds 2,000. With the first voided, all 5,000 would move to the second's day. */
async function checkNoLaterReport(deps: OperationDeps, voiding: readonly Webhook[]): Promise<void> {
  async function noticesOf(webhooks: readonly Webhook[]) {
    const notices = await Promise.all(webhooks.filter(isReportThatCounts).map((one) => readNotice(deps, one)));
    return notices.filter((notice) => notice !== undefined).sort(byRank);
  }
  const own = await noticesOf(voiding);
  const [first] = own;
  if (!first) return;

  // The log has those that are applied, and the index those that still wait.
  const logged = await deps.logs.entriesFrom(first.resource, await deps.logs.get(first.resource), first.rank);
  const indexed = await deps.index.about(pathOf(first.resource), first.webhookId);
  const keys = new Map([...logged, ...indexed].map((key) => [recordKey(key).pk, key]));
  for (const webhook of voiding) keys.delete(recordKey(webhook).pk);
  const reports = (await deps.webhooks.summaries([...keys.values()])).filter(isReportThatCounts);

  const rankOnUr = new Map(own.toReversed().map(({ urs, rank }) => [urs[0]?.id, rank]));
  const others = await noticesOf(await deps.webhooks.getMany(reports));
  const later = others.findLast(({ urs, rank }) => rank > (rankOnUr.get(urs[0]?.id) ?? rank));
  if (!later) return;
  const [subject, { webhookId }] = [pathOf({ ...later.resource, urId: later.urs[0]?.id }), later];
  const detail = `${subject} has a later report, ${webhookId}, which rests on this one. Void that first, or report what is true now.`;
  throw new Refusal(409, detail, { refusal: { code: 'LATER_REPORT', subject, webhookId } });
}

const isReportThatCounts = ({ isReport, voided, failureKind }: WebhookSummary) =>
  isReport && !voided && failureKind !== 'INVALID_PAYLOAD';

export async function planUndo(deps: OperationDeps, operation: Operation, asked: Asked): Promise<Plan> {
  const parts = await follow(deps, operation);
  if (progressOf(operation, parts).status === 'PENDING') throw new Refusal(409, 'This operation is still under way.');
  if (operation.isWritten && parts.some(({ webhook, ending }) => !webhook && !ending)) throw tooOld();
  const made = parts.flatMap(({ webhook }) => (webhook && wasMadeBy(webhook, operation.operationId) ? webhook : []));
  if (made.length === 0) throw new Refusal(409, 'This operation made no record, so there is nothing to undo.');
  const webhooks = (await deps.webhooks.getMany(made)).sort((a, b) => compare(a.webhookId, b.webhookId));
  return { ...(await planVoid(deps, webhooks, asked)), undoes: operation.operationId };
}
