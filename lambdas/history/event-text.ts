import { pathOf } from '../../domain/positions/address.ts';
import { type Position, present } from '../../domain/positions/position.ts';
import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import { type SenderEventType, senderEventType, senderSubject } from '../../domain/senders/configured.ts';
import { type Json, type JsonObject, parseJson } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { messageText } from '../aws/queue.ts';
import { MESSAGE_BYTES } from '../aws/topic.ts';

/** A position whose latest revision has an event. */
export type Announced = Position & Required<Pick<Position, 'event'>>;

export const hasEvent = (position: Position): position is Announced => position.event !== undefined;

/** The CloudEvent of a position's latest revision, as JSON. It comes from the position alone, so a resend is the same. */
export function eventTextOf(position: Announced, source: string): string {
  const { id, type, act: _, ...previous } = position.event;
  return messageText({
    specversion: '1.0',
    id,
    source,
    type,
    subject: pathOf(position.address),
    time: position.updatedAt,
    datacontenttype: 'application/json',
    data: { ...present(position), ...previous },
  });
}

/** An event as subscribers get it: without the inner `data`, if SNS could not take it whole. */
export function asPublished(text: string): string {
  if (Buffer.byteLength(text) <= MESSAGE_BYTES) return text;
  const event = parseJson(text) as JsonObject;
  return messageText({ ...event, data: { ...(event.data as JsonObject), data: undefined } });
}

/** The position that an event showed, as JSON. */
export function positionIn(text: string): string {
  const fields = Object.entries((parseJson(text) as JsonObject).data as JsonObject);
  return JSON.stringify(Object.fromEntries(fields.filter(([name]) => name !== 'urs' && !name.startsWith('previous'))));
}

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
