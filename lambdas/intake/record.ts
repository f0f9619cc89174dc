import { isSenderSubject } from '../../domain/senders/configured.ts';
import { isoTimeOf, timeOf } from '../../domain/values/ids.ts';
import type { StoredBody, Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import { type BodyStore, folderOf } from '../webhooks/body-store.ts';
import { type Description, waitingSince } from '../webhooks/describe.ts';
import type { WebhookStore } from '../webhooks/store.ts';
import type { TaskQueue } from '../webhooks/task-queue.ts';
import { reviewOf } from '../webhooks/trail.ts';

export interface RecordDeps {
  readonly webhooks: WebhookStore;
  readonly bodies: BodyStore;
  readonly queue: TaskQueue;
}

/** One authenticated request. The first for a key becomes the record, and its id the `webhookId`. */
export interface Delivery extends WebhookKey, Pick<Webhook, 'exactEventId' | 'createdBy' | 'trail' | 'firstReceipt'> {
  /** A UUIDv7 of the time of receipt. */
  readonly deliveryId: string;
  readonly description: Description;
  readonly body: Uint8Array;
}

/** The record that a delivery makes, if it is the first of its event. */
export function recordOf({ deliveryId, body: _, description, ...fields }: Delivery, body: StoredBody): Webhook {
  return {
    ...fields,
    ...body,
    ...description,
    ...waitingSince(timeOf(deliveryId)),
    webhookId: deliveryId,
    createdAt: isoTimeOf(deliveryId),
    receivedCount: 1,
    generation: 0,
  };
}

/** Whether a record that has a delivery's key is of an event whose parts only join to the same id. */
export const isAnotherEvent = (
  found: Webhook | undefined,
  fresh: Webhook,
): fresh is Webhook & { exactEventId: string } =>
  fresh.exactEventId !== undefined && (found?.exactEventId ?? fresh.exactEventId) !== fresh.exactEventId;

/** The record of a delivery's event: the one that it makes, or the one that it is counted on. */
async function claim(webhooks: WebhookStore, fresh: Webhook): Promise<Webhook | undefined> {
  if (await webhooks.create(fresh)) return fresh;
  const { webhookId, externalEventId, exactEventId } = fresh;
  const found = await webhooks.countRepeat(fresh, webhookId, exactEventId);
  if (!isAnotherEvent(found, fresh)) return found;
  if (externalEventId === exactEventId) throw new Error('another event has the longer id too');
  return claim(webhooks, { ...fresh, externalEventId: fresh.exactEventId });
}

/** Makes a delivery a new record or a repeat of one, and queues it. Doing this twice for one delivery is harmless. */
export async function record({ webhooks, bodies, queue }: RecordDeps, delivery: Delivery) {
  const { deliveryId, body: bytes, description } = delivery;
  const body = await bodies.keep(delivery, bytes);

  let webhook = await claim(webhooks, recordOf(delivery, body));
  const hasSameBody = webhook?.bodyDigest === body.bodyDigest;
  // A configured sender's type may be in a header, so its body alone does not say what happened.
  const type = isSenderSubject(description.resource) ? description.externalEventType : null;
  const otherType = type !== null && type !== webhook?.externalEventType ? type : undefined;
  const differs = !hasSameBody || otherType !== undefined;
  // A first try that was parked, or slow, can be recorded after its own retry. The event ranks by the first.
  if (webhook && !differs && deliveryId < (webhook.firstReceipt ?? webhook.webhookId)) {
    webhook = await webhooks.backdate(webhook, deliveryId, waitingSince(Date.now()));
  }
  if (!webhook) throw new Error('the record expired while a repeat was being counted');
  if (differs) {
    // One body can come with several types. A large one that differs is in S3 already, under its own digest.
    const namedByType = hasSameBody || body.inlineBody ? otherType : undefined;
    // If only one of the two has an exact id, the body is not yet in the record's folder.
    const isInPlace = !namedByType && folderOf(delivery) === folderOf(webhook);
    const other = isInPlace ? body : await bodies.keep(webhook, bytes, namedByType);
    await bodies.keepReceipt(webhook, other, deliveryId, description);
    await bodies.keepOther(webhook, other);
    // Last, so that whoever sees the flag finds the body.
    if (!reviewOf(webhook, other.bodyDigest).isReviewed) await webhooks.flagRepeat(webhook, deliveryId);
  }
  if (webhook.status === 'RECEIVED') await queue.enqueueOrLeave(webhook);
  return { webhookId: webhook.webhookId, duplicate: webhook.webhookId !== deliveryId, differs };
}
