import { pathOf } from '../../domain/positions/address.ts';
import { type Position, present } from '../../domain/positions/position.ts';
import { type JsonObject, parseJson } from '../../domain/values/json.ts';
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
