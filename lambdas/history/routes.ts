import type { AnyEvent, historyRoutes } from '../../domain/history/api.ts';
import { parseJson } from '../../domain/values/json.ts';
import type { Handlers } from '../api/handler.ts';
import { page } from '../api/page.ts';
import { json } from '../http/answers.ts';
import { asPublished } from './change-event.ts';
import { orderFrom, orderThrough } from './history-store.ts';

export const historyHandlers: Handlers<typeof historyRoutes> = {
  async 'GET /events'({ history }, { query }) {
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
};
