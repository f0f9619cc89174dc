import { v7 } from 'uuid';
import { timeOf } from '../../domain/values/ids.ts';
import { compare } from '../../domain/values/lists.ts';
import type { Actor, Webhook } from '../../domain/webhooks/webhook.ts';
import type { BodyStore, OtherBody } from './body-store.ts';
import type { WebhookStore } from './store.ts';
import { type Act, recorded, reviewOf } from './trail.ts';

/** Another body that came under a record's key. */
export interface DifferingRepeat extends OtherBody {
  /** A UUIDv7 of the time at which it first came. */
  readonly receipt: string;
}

export interface RepeatReview extends Act {
  readonly action: 'IMPORT_REPEAT' | 'DISMISS_REPEAT';
  readonly actor: Actor;
  readonly repeat: string;
}

/** Oldest first. */
export async function differingRepeatsOf(bodies: BodyStore, webhook: Webhook): Promise<DifferingRepeat[]> {
  if (webhook.receivedCount === 1) return [];
  return (await bodies.others(webhook))
    .map((body) => ({ ...body, receipt: body.receipt ?? estimatedReceipt(webhook, body) }))
    .sort((a, b) => compare(a.receipt, b.receipt));
}

/** S3's time is in whole seconds, so it can be before the record's. The digest makes the id the same each time. */
function estimatedReceipt({ webhookId }: Webhook, { storedAt, bodyDigest }: OtherBody): string {
  const msecs = Math.max(storedAt?.getTime() ?? 0, timeOf(webhookId) + 1);
  return v7({ msecs, random: Buffer.from(bodyDigest, 'hex') });
}

/**
 * Puts a review in the record's trail, once, and lowers the record's flag if no repeat is left without one.
 * Undefined if the record has expired.
 */
export async function reviewRepeat(
  { webhooks, bodies }: { webhooks: WebhookStore; bodies: BodyStore },
  read: Webhook,
  review: RepeatReview,
): Promise<Webhook | undefined> {
  const webhook = await recorded(webhooks.get, read, review, async (latest, trail, at) => {
    const isDone = latest.trail?.some(({ action, repeat }) => action === review.action && repeat === review.repeat);
    return isDone ? latest : webhooks.setTrail(latest, trail, review.actor.id, at);
  });
  if (!webhook?.unreviewedRepeat) return webhook;
  const repeats = await bodies.others(webhook);
  const isAnyLeft = repeats.some(({ bodyDigest }) => !reviewOf(webhook, bodyDigest).isReviewed);
  return isAnyLeft ? webhook : ((await webhooks.unflagRepeat(webhook)) ?? webhooks.get(webhook));
}
