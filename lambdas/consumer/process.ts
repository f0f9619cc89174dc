import { pathOf, type Resource, resourceAt } from '../../domain/positions/address.ts';
import type { RankedNotice } from '../../domain/positions/notice.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type JsonObject, parseObjectBody } from '../../domain/values/json.ts';
import { outcomeOf, removesMost, withRank } from '../../domain/webhooks/notices.ts';
import type { Failure, Webhook } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { catchUp, type JobDeps } from '../catch-up/catch-up.ts';
import { apply } from '../folding/update.ts';
import { OutOfDate } from '../positions/position-store.ts';
import { describeAnew, waitingSince } from '../webhooks/describe.ts';
import { rebuildWhatItLeaves } from '../webhooks/replay.ts';
import { isAwaiting } from '../webhooks/task.ts';
import { markFailed, markProcessed } from './finish.ts';
import { type RelayDeps, relay } from './relay.ts';

export interface ProcessDeps extends JobDeps, RelayDeps {}

/** Takes a RECEIVED record to PROCESSED or FAILED, or throws so that it is tried again. */
export async function processWebhook(deps: ProcessDeps, webhook: Webhook, outOfTime: OutOfTime): Promise<void> {
  if (webhook.resource && isSenderSubject(webhook.resource)) return relay(deps, webhook, webhook.resource, outOfTime);
  try {
    if (webhook.voided && webhook.resource) {
      return await applyAndFinish(deps, resourceAt(webhook.resource), webhook, undefined, outOfTime);
    }
    const body = parseObjectBody(await deps.bodies.read(webhook));
    if (await movedToItsGroup(deps, webhook, body)) return;
    const said = deps.readers.read(webhook, body);
    if (said) await applyAndFinish(deps, said.resource, webhook, withRank(webhook, said), outOfTime);
    else await markProcessed(deps, webhook, 'IGNORED');
  } catch (error) {
    if (error instanceof OutOfDate) return catchUpFirst(deps, error.resource, webhook, outOfTime);
    if (!(error instanceof InvalidPayload)) throw error;
    await fail(deps, webhook, { failureKind: 'INVALID_PAYLOAD', error: error.message, fault: error.fault });
  }
}

async function applyAndFinish(
  deps: ProcessDeps,
  resource: Resource,
  webhook: Webhook,
  notice: RankedNotice | undefined,
  outOfTime: OutOfTime,
): Promise<void> {
  const { webhooks, jobs, telemetry } = deps;
  const path = pathOf(resource);
  const plan = await apply(deps, resource, { webhook, notice }, outOfTime);
  if (notice && removesMost(plan)) {
    telemetry.warn('a list removes most URs of a contract', { webhookId: webhook.webhookId, resource: path });
    telemetry.measure('processing', {}, { MassRemovals: 1 });
  }
  if (await markProcessed(deps, webhook, outcomeOf(plan, webhook, notice), notice?.block?.status)) return;

  // If the record was backdated or voided meanwhile, this fold may have overwritten that one. So fold again.
  const now = await webhooks.get(webhook);
  if (now?.generation !== webhook.generation || now.firstReceipt !== webhook.firstReceipt) {
    await jobs.markForRefold(path);
  }
}

/** A new profile may give a queued webhook another resource. It then has to wait in that resource's queue group. */
async function movedToItsGroup({ providers, webhooks, queue }: ProcessDeps, webhook: Webhook, body: JsonObject) {
  const description = describeAnew(providers, webhook, body);
  const isAsDescribed =
    description.resource === webhook.resource && description.externalEventType === webhook.externalEventType;
  if (isAsDescribed) return false;
  await rebuildWhatItLeaves(queue, webhook, description.resource);
  // A refusal means that the SDK's first try, or someone else, has just reopened it.
  const moved =
    (await webhooks.reopen(webhook, { ...description, ...waitingSince(Date.now()) })) ?? (await webhooks.get(webhook));
  if (moved?.status === 'RECEIVED') await queue.enqueueOrLeave(moved);
  return true;
}

async function catchUpFirst(deps: ProcessDeps, resource: Resource, webhook: Webhook, outOfTime: OutOfTime) {
  const result = await catchUp(deps, resource, {}, outOfTime);
  if (result.kind === 'refused') return fail(deps, webhook, { failureKind: 'PROFILE_CHANGED', error: result.cause });
  // Catching up may have changed the record too.
  const now = await deps.webhooks.get(webhook);
  if (isAwaiting(now, webhook)) await processWebhook(deps, { ...now, attempts: webhook.attempts }, outOfTime);
}

async function fail(deps: ProcessDeps, webhook: Webhook, failure: Failure): Promise<void> {
  // An earlier attempt, under another profile, may have died between its write and the book.
  if (webhook.resource && (webhook.attempts || webhook.generation > 0)) await deps.jobs.markForRefold(webhook.resource);
  await markFailed(deps, webhook, failure);
}
