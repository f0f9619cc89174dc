import * as z from 'zod';
import { type AnyEvent, eventSchema, pageOf, senderEventSchema } from '../../domain/api/schemas.ts';
import { EVENT_TYPES } from '../../domain/positions/event-types.ts';
import { parseJson } from '../../domain/values/json.ts';
import { asPublished } from '../history/change-event.ts';
import { orderFrom, orderThrough } from '../history/history-store.ts';
import { json } from '../http/answers.ts';
import { page } from './page.ts';
import { cursor, eventSubject, flag, fromBeforeTo, instant, keyText, limit } from './parameters.ts';
import { route } from './route.ts';

export const eventsRoute = route({
  method: 'GET',
  path: '/events',
  summary:
    'List events as they were published, oldest first. A cursor pages through the past, and cannot follow new events',
  query: z
    .strictObject({
      from: instant('start'),
      to: instant('end'),
      type: z.union(
        [z.enum(EVENT_TYPES), senderEventSchema.shape.type],
        `expected one of ${EVENT_TYPES.join(', ')}, or NAME.received`,
      ),
      subject: eventSubject,
    })
    .partial()
    .extend({ descending: flag.default(false), limit, cursor: cursor(keyText) })
    .refine(...fromBeforeTo),
  answers: { 200: pageOf(eventSchema) },
  async handle({ history }, { query }) {
    const { cursor: last, descending } = query;
    const range = { low: orderFrom(query.from ?? 0), high: query.to === undefined ? '~' : orderThrough(query.to) };
    if (last && descending && last < range.high) range.high = last;
    if (last && !descending && last > range.low) range.low = last;
    if (range.low > range.high) return json(200, { items: [], nextCursor: null });
    async function* candidates() {
      for await (const { order, type, bytes, text } of history.events(
        query.subject,
        range,
        query.limit + (last ? 2 : 1),
        descending,
      )) {
        if (order === last) continue;
        const item = (query.type ?? type) === type ? (parseJson(asPublished(text())) as AnyEvent) : undefined;
        yield { place: order, item, bytesRead: bytes };
      }
    }
    return page(candidates(), query.limit);
  },
});
