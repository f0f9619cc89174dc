import type { Providers } from '../../domain/senders/registry.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { BodyStore } from './body-store.ts';
import { describeAnew, parseOrEmpty, waitingSince } from './describe.ts';
import type { WebhookStore } from './store.ts';
import type { TaskQueue } from './task-queue.ts';
import { type Act, hasActOf, recorded } from './trail.ts';

export interface ReplayDeps {
  readonly providers: Providers;
  readonly webhooks: WebhookStore;
  readonly bodies: BodyStore;
  readonly queue: TaskQueue;
}

/** A changed profile can move a webhook to another resource. Rebuild the one that it left, or both would count it. */
export async function rebuildWhatItLeaves(queue: TaskQueue, webhook: Webhook, resource: string | undefined) {
  const { resource: former, status, wasApplied, attempts } = webhook;
  const mayBeApplied = status === 'PROCESSED' || wasApplied || attempts;
  if (mayBeApplied && former && resource && former !== resource)
    await queue.request({ kind: 'rebuild', resource: former });
}

/** How an act changes what a record means to the fold. */
export function effectOf({ action, subject }: Act, { acceptedFor = [] }: Webhook, at: string): Partial<Webhook> {
  if (action === 'VOID') return { voided: true };
  if (action !== 'ACCEPT') return {};
  return subject === undefined ? { accepted: true } : { acceptedFor: [...acceptedFor, { subject, at }] };
}

/** Describes a record anew under today's profile, and queues its next generation. Undefined if it has expired. */
export async function replay(
  { providers, webhooks, bodies, queue }: ReplayDeps,
  read: Webhook,
  act: Act,
): Promise<Webhook | undefined> {
  const body = parseOrEmpty(await bodies.read(read));
  const description = describeAnew(providers, { ...read, ...effectOf(act, read, read.updatedAt) }, body);
  if (act.action !== 'REBUILD') await rebuildWhatItLeaves(queue, read, description.resource);
  const isDone = (webhook: Webhook) => hasActOf(webhook, act.operationId) || (act.action === 'VOID' && webhook.voided);
  const reopened = await recorded(webhooks.get, read, act, async (webhook, trail, at) =>
    isDone(webhook)
      ? webhook
      : webhooks.reopen(webhook, {
          ...description,
          ...waitingSince(Date.now()),
          trail,
          ...(act.actor && { updatedBy: act.actor.id }),
          ...effectOf(act, webhook, at),
          ...((webhook.status === 'PROCESSED' || act.action === 'REBUILD') && { wasApplied: true }),
        }),
  );
  if (reopened?.status === 'RECEIVED') await queue.enqueueOrLeave(reopened);
  return reopened;
}
