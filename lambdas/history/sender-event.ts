import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import { type SenderEventType, senderEventType, senderSubject } from '../../domain/senders/configured.ts';
import type { Json } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { messageText } from '../aws/queue.ts';
import { MESSAGE_BYTES } from '../aws/topic.ts';

export interface SenderEvent {
  readonly id: string;
  readonly type: SenderEventType;
  readonly subject: string;
  readonly time: string;
  /** The CloudEvent, as JSON. */
  readonly text: string;
}

/** The event comes from the record and its body alone, so every attempt makes the same one. */
export function senderEventOf(webhook: Webhook, body: Json, source: string): SenderEvent {
  const { webhookId, externalProvider, externalEventId, externalEventType, createdAt } = webhook;
  const subject = webhook.resource ?? senderSubject(externalProvider);
  const head = { id: webhookId, type: senderEventType(externalProvider), subject, time: createdAt };
  const textWith = (payload: unknown) =>
    messageText({
      specversion: '1.0',
      source,
      ...head,
      datacontenttype: 'application/json',
      data: { webhookId, externalEventId, externalEventType, payload },
    });
  const whole = textWith(withoutCardTokens(body));
  return { ...head, text: Buffer.byteLength(whole) <= MESSAGE_BYTES ? whole : textWith(undefined) };
}
