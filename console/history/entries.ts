import { eventsAbout } from '../../client/reads.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import type { ChangeEvent } from '../../domain/history/api.ts';
import { type Address, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { compare } from '../../domain/values/lists.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import type { Act } from '../webhooks/trail.tsx';

export interface Revision {
  readonly event: ChangeEvent;
  /** The revision before, if its event is among those that were loaded. */
  readonly previous?: ChangeEvent['data'];
}

/** What one webhook, or one act of an operator, changed at one time. An act may have changed no position. */
export interface Entry {
  readonly key: string;
  readonly time: string;
  readonly webhookId?: string;
  readonly webhook?: WebhookSummaryView;
  readonly act?: Act;
  /** The discrepancy that the act dismissed. */
  readonly dismissed?: DiscrepancyView;
  readonly revisions: Revision[];
}

/** These matter even where they made no revision, as when a void changes only the past. */
const ALWAYS_TOLD = ['REPORT', 'VOID', 'ACCEPT', 'DISMISS'];

/** `events` come oldest first. */
function entriesOfEvents(events: readonly ChangeEvent[], records: readonly WebhookSummaryView[]): Entry[] {
  const webhooks = new Map(records.map((webhook) => [webhook.webhookId, webhook]));
  const latest = new Map<string, ChangeEvent['data']>();
  const entries: Entry[] = [];
  for (const event of events) {
    const { id: key, subject, time, data } = event;
    const { webhookId } = data;
    const before = latest.get(subject);
    const revision = { event, previous: before?.revision === data.revision - 1 ? before : undefined };
    latest.set(subject, data);
    const last = entries.at(-1);
    if (last?.webhookId === webhookId && last.time === time) last.revisions.push(revision);
    else {
      const webhook = webhooks.get(webhookId);
      const act = webhook?.trail.findLast(({ at, repeat }) => at <= time && !repeat);
      entries.push({ key, time, webhookId, webhook, act, revisions: [revision] });
    }
  }
  return entries;
}

/** The acts that none of the entries tells. A UR has those that name it, and those on a webhook that changed it. */
function otherActs(address: Address, records: readonly WebhookSummaryView[], entries: readonly Entry[]): Entry[] {
  const told = new Set(entries.map(({ act }) => act));
  const changedIt = new Set(entries.map(({ webhookId }) => webhookId));
  return records.flatMap((webhook) => {
    const { webhookId, trail } = webhook;
    const reported = trail.find(({ action }) => action === 'REPORT')?.subject;
    const isAboutIt = ({ subject = reported }: Act) =>
      address.urId === undefined || (subject ? subject === pathOf(address) : changedIt.has(webhookId));
    return trail
      .filter((act) => ALWAYS_TOLD.includes(act.action) && !told.has(act) && isAboutIt(act))
      .map((act) => ({ key: webhookId + act.at, time: act.at, webhookId, webhook, act, revisions: [] }));
  });
}

async function dismissalsOf(address: Address, most: number): Promise<Entry[]> {
  if (address.collection === 'agendas') return [];
  const isContract = address.collection === 'contracts' && address.urId === undefined;
  const filters = isContract ? { contract: address.id } : { subject: pathOf(address) };
  return (await api.list('/discrepancies', { ...filters, dismissed: true }, most)).items.flatMap((dismissed) => {
    if (!dismissed.dismissal) return [];
    const act = { action: 'DISMISS', ...dismissed.dismissal } as const;
    return { key: dismissed.id + act.at, time: act.at, act, dismissed, revisions: [] };
  });
}

/** The entries that the newest `most` events make, and what operators did in that time, newest first. */
export async function loadEntries(address: Address, most: number) {
  const { items, nextCursor } = await eventsAbout(api, address, true, most);
  const [records, dismissals] = await Promise.all([
    api.list('/webhooks', { resource: pathOf(resourceOf(address)) }, most),
    dismissalsOf(address, most),
  ]);
  const changes = entriesOfEvents(items.toReversed(), records.items);
  const since = (nextCursor && changes[0]?.time) ?? '';
  const acts = [...otherActs(address, records.items, changes), ...dismissals].filter(({ time }) => time >= since);
  const entries = [...changes, ...acts].sort((a, b) => compare(a.time, b.time)).reverse();
  return { entries, count: items.length, isPartial: nextCursor !== null };
}
