import { pathOf, type Resource, resourceAt } from '../../domain/positions/address.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type JsonObject, parseObjectBody } from '../../domain/values/json.ts';
import type { Failure, Webhook } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { describeAnew, waitingSince } from '../webhooks/describe.ts';
import { rebuildWhatItLeaves } from '../webhooks/replay.ts';
import { markFailed, markProcessed } from './finish.ts';
import { outcomeOf, removesMost } from './outcome.ts';
import { CannotRebuild } from './plan.ts';
import { type RelayDeps, relay } from './relay.ts';
import { statementOf } from './statements.ts';
import { type UpdateDeps, update } from './update.ts';

export interface ProcessDeps extends UpdateDeps, RelayDeps {
  isRecovering(): Promise<boolean>;
}

/** Takes a RECEIVED record to PROCESSED or FAILED, or throws so that it is tried again. */
export async function processWebhook(deps: ProcessDeps, webhook: Webhook, outOfTime: OutOfTime): Promise<void> {
  if (webhook.resource && isSenderSubject(webhook.resource)) return relay(deps, webhook, webhook.resource, outOfTime);
  try {
    if (webhook.voided && webhook.resource) {
      return await apply(deps, resourceAt(webhook.resource), webhook, undefined, outOfTime);
    }
    const body = parseObjectBody(await deps.bodies.read(webhook));
    if (await movedToItsGroup(deps, webhook, body)) return;
    const notice = deps.readers.read(webhook, body);
    if (notice) await apply(deps, notice.resource, webhook, statementOf(webhook, notice), outOfTime);
    else await markProcessed(deps, webhook, 'IGNORED');
  } catch (error) {
    if (!(error instanceof InvalidPayload || error instanceof CannotRebuild)) throw error;
    // An earlier attempt, under another profile, may have died between its write and the book.
    if (webhook.resource && (webhook.attempts || webhook.generation > 0))
      await deps.jobs.markForRefold(webhook.resource);
    await markFailed(deps, webhook, failureOf(error));
  }
}

function failureOf(error: InvalidPayload | CannotRebuild): Failure {
  if (error instanceof InvalidPayload)
    return { failureKind: 'INVALID_PAYLOAD', error: error.message, fault: error.fault };
  return { failureKind: 'PROFILE_CHANGED', error: error.message };
}

/** If the profile has changed since a webhook was queued, its resource may be another group's to write. */
async function movedToItsGroup({ providers, webhooks, queue }: UpdateDeps, webhook: Webhook, body: JsonObject) {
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

async function apply(
  deps: ProcessDeps,
  resource: Resource,
  webhook: Webhook,
  statement: Statement | undefined,
  outOfTime: OutOfTime,
): Promise<void> {
  const { webhooks, jobs, telemetry } = deps;
  // A restored position has no journal yet, against which this webhook could restate a month.
  if (await deps.isRecovering()) await update(deps, resource, {}, outOfTime);
  const plan = await update(deps, resource, { webhook, statement }, outOfTime);
  if (statement && removesMost(plan)) {
    telemetry.warn('a list removes most URs of a contract', {
      webhookId: webhook.webhookId,
      resource: pathOf(resource),
    });
    telemetry.measure('processing', {}, { MassRemovals: 1 });
  }
  if (await markProcessed(deps, webhook, outcomeOf(plan, webhook, statement), statement?.block?.status)) return;

  // If it was backdated or voided meanwhile, what was just written may have come after the work on that.
  const now = await webhooks.get(webhook);
  if (now?.generation !== webhook.generation || now.firstReceipt !== webhook.firstReceipt) {
    await jobs.markForRefold(pathOf(resource));
  }
}
