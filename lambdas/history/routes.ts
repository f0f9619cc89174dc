import type { AnyEvent, ChangeEvent, HistoryEntryView, historyRoutes } from '../../domain/history/api.ts';
import { type Address, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { parseJson } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import type { Handlers } from '../api/handler.ts';
import { page, toCursor } from '../api/page.ts';
import { listDiscrepancies } from '../discrepancies/list.ts';
import { json } from '../http/answers.ts';
import { search } from '../webhooks/search.ts';
import { presentWebhook } from '../webhooks/view.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { asPublished } from './event-text.ts';
import { type KeptEvent, orderFrom, orderThrough } from './history-store.ts';

/** These acts are listed even if they made no revision, as when a void changes only the past. */
const ALWAYS_TOLD = ['REPORT', 'VOID', 'ACCEPT', 'DISMISS'];
const [MOST_RECORDS, MOST_BYTES] = [2000, 2_000_000];

type Entry = HistoryEntryView;

/** The newest events before a place, and whether there are earlier ones. */
async function eventsBefore({ history }: RouteDeps, address: Address, limit: number, before = '~') {
  const events: (KeptEvent & { event: ChangeEvent })[] = [];
  let bytes = 0;
  for await (const kept of history.events(pathOf(address), { high: before }, limit + 2, true)) {
    if (kept.order === before) continue;
    if (events.length === limit || bytes > MOST_BYTES) return { events, hasMore: true };
    const text = asPublished(kept.text());
    bytes += text.length;
    events.push({ ...kept, event: parseJson(text) as ChangeEvent });
  }
  return { events, hasMore: false };
}

/** The entry of a record's trail that caused an event. An earlier release did not note it, so its time has to tell. */
function causeIn({ trail }: WebhookSummaryView, { act }: KeptEvent, time: string) {
  if (act === undefined) return trail.findLast(({ at, repeat }) => at <= time && !repeat);
  return trail.find(({ action, at }) => action === act?.action && at === act.at);
}

/** What operators did to these records. A UR has the acts that name it, and those on a webhook that changed it. */
function actsOn(address: Address, records: readonly WebhookSummaryView[], changedIt: ReadonlySet<unknown>): Entry[] {
  return records.flatMap((webhook) => {
    const { webhookId, trail } = webhook;
    const reported = trail.find(({ action }) => action === 'REPORT')?.subject;
    const isAboutIt = (subject = reported) =>
      address.urId === undefined || (subject ? subject === pathOf(address) : changedIt.has(webhookId));
    return trail
      .filter((act) => ALWAYS_TOLD.includes(act.action) && isAboutIt(act.subject))
      .map((act) => ({ time: act.at, act, webhookId, webhook, dismissed: null, events: [] }));
  });
}

async function* dismissalsOf(deps: RouteDeps, address: Address): AsyncGenerator<Entry> {
  if (address.collection === 'agendas') return;
  const isContract = address.collection === 'contracts' && address.urId === undefined;
  const about = isContract ? { contract: address.id } : { subject: address };
  const question = { ...about, dismissed: true, lastOverdue: '' };
  for await (const { discrepancy: dismissed } of listDiscrepancies(deps, question, MOST_RECORDS)) {
    if (!dismissed.dismissal) continue;
    const act = { action: 'DISMISS', ...dismissed.dismissal, previousStatus: null, previousError: null } as const;
    yield { time: act.at, act, webhookId: null, webhook: null, dismissed, events: [] };
  }
}

/** A page of events, with what operators did from the oldest of them up to where the page before ended. */
async function historyOf(deps: RouteDeps, address: Address, limit: number, cursor?: [order: string, time: string]) {
  const [{ events, hasMore }, { webhooks }, dismissals] = await Promise.all([
    eventsBefore(deps, address, limit, cursor?.[0]),
    search(deps, { resource: pathOf(resourceOf(address)) }, MOST_RECORDS),
    Array.fromAsync(dismissalsOf(deps, address)),
  ]);
  const records = new Map(webhooks.map((webhook) => [webhook.webhookId, presentWebhook(webhook)]));

  const changes: Entry[] = [];
  for (const kept of events) {
    const { event } = kept;
    const [{ time }, { webhookId }] = [event, event.data];
    const [last, webhook] = [changes.at(-1), records.get(webhookId) ?? null];
    const act = (webhook && causeIn(webhook, kept, time)) ?? null;
    if (last?.webhookId === webhookId && last.time === time) last.events.unshift(event);
    else changes.push({ time, act, webhookId, webhook, dismissed: null, events: [event] });
  }

  // An act comes just before its events, so the page reaches back to the act of its oldest one.
  const [oldest, oldestEvent] = [changes.at(-1), events.at(-1)];
  const since = hasMore && oldest ? (oldest.act?.at ?? oldest.time) : '';
  const told = new Set(changes.map(({ act }) => act));
  const changedIt = new Set(changes.map(({ webhookId }) => webhookId));
  const acts = [...actsOn(address, [...records.values()], changedIt), ...dismissals];
  const untold = acts.filter(({ act, time }) => !told.has(act) && since <= time && time < (cursor?.[1] ?? '~'));
  return {
    entries: [...changes, ...untold].sort((a, b) => compare(b.time, a.time)),
    next: hasMore ? [oldestEvent?.order, since] : undefined,
  };
}

export const historyHandlers: Handlers<typeof historyRoutes> = {
  async 'GET /events'({ history }, { query }) {
    const { cursor: last, descending } = query;
    const range = { low: orderFrom(query.from ?? 0), high: query.to === undefined ? '~' : orderThrough(query.to) };
    if (last && descending && last < range.high) range.high = last;
    if (last && !descending && last > range.low) range.low = last;
    if (range.low > range.high) return json(200, { items: [], nextCursor: null });
    async function* candidates() {
      const events = history.events(query.subject, range, query.limit + (last ? 2 : 1), descending);
      for await (const { order, type, bytes, text } of events) {
        if (order === last) continue;
        const item = (query.type ?? type) === type ? (parseJson(asPublished(text())) as AnyEvent) : undefined;
        yield { place: order, item, bytesRead: bytes };
      }
    }
    return page(candidates(), query.limit);
  },

  async 'GET /events/history'(deps, { query: { subject, limit, cursor } }) {
    const { entries, next } = await historyOf(deps, subject, limit, cursor);
    return json(200, { items: entries, nextCursor: toCursor(next) });
  },
};
