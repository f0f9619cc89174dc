import { type Change, changesIn } from '../../client/changes.ts';
import type { ChangeEvent, WebhookSummaryView } from '../../domain/api/schemas.ts';
import { addressAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { type Stated, sentencesFor } from './sentences.ts';

/** What one webhook, or one act of an operator on it, changed at one time. */
export interface Entry {
  readonly webhookId: string;
  readonly time: string;
  readonly webhook?: WebhookSummaryView;
  readonly act?: WebhookSummaryView['trail'][number];
  readonly changes: (Change & { readonly sentences: readonly string[] })[];
}

/** An agenda's URs have no events, so its own says what became of them. */
const ursOf = (event: ChangeEvent | undefined) =>
  event && 'urs' in event.data && event.data.urs ? [words.history.urs(event.data.urs)] : [];

/** The entries that the newest `most` events make, newest first. */
export async function loadEntries(subject: string, most: number) {
  const { items, nextCursor } = await api.events({ subject, descending: true }, most);
  const records = await api.search({ resource: pathOf(resourceOf(addressAt(subject))) }, most);
  const webhooks = new Map(records.items.map((webhook) => [webhook.webhookId, webhook]));
  const events = items.reverse();
  const latest = new Map<string, Stated>();
  const entries: Entry[] = [];
  for (const [index, change] of changesIn(events).entries()) {
    const { webhookId, time } = change;
    const after = events[index]?.data;
    const sentences = sentencesFor(change, { before: latest.get(change.subject), after });
    const told = { ...change, sentences: [...sentences, ...ursOf(events[index])] };
    latest.set(change.subject, after);
    const last = entries.at(-1);
    if (last?.webhookId === webhookId && last.time === time) last.changes.push(told);
    else {
      const webhook = webhooks.get(webhookId);
      entries.push({ webhookId, time, webhook, act: webhook?.trail.findLast(({ at }) => at <= time), changes: [told] });
    }
  }
  return { entries: entries.reverse(), count: events.length, isPartial: nextCursor !== null };
}
