import { idBoundAt } from '../../domain/values/ids.ts';
import { allows } from '../../domain/values/lists.ts';
import type { SearchFilters } from '../../domain/webhooks/api.ts';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { WebhookStore } from './store.ts';
import { hasBeenApplied } from './trail.ts';
import {
  ALL_IDS,
  type IdRange,
  type IndexEntry,
  type Partition,
  partitions,
  recordKey,
  storedEventId,
  type WebhookIndex,
} from './webhook-index.ts';

export interface Found {
  readonly webhooks: WebhookSummary[];
  /** Where the next page starts: it holds only ids below this one. */
  readonly before?: string;
}

/** These two bound the cost of a page. A selective filter gets a short page and a cursor rather than a long wait. */
const MAX_ROUNDS = 4;
const MAX_RECORD_READS = 2000;

/** One page of records, newest first. The narrowest index finds them, and the table decides whether they match. */
export async function search(
  { index, webhooks: store }: { index: WebhookIndex; webhooks: WebhookStore },
  filters: SearchFilters,
  limit: number,
  before?: string,
): Promise<Found> {
  const range = rangeOf(filters, before);
  const accepts = (webhook: WebhookSummary) =>
    webhook.webhookId >= range.low && webhook.webhookId <= range.high && matches(webhook, filters);
  if (filters.provider !== undefined && filters.externalEventId !== undefined) {
    const key = { externalProvider: filters.provider, externalEventId: storedEventId(filters.externalEventId) };
    return { webhooks: (await store.summaries([key])).filter(accepts) };
  }

  const sources = partitionsFor(filters);
  const webhooks: WebhookSummary[] = [];
  let { high } = range;
  let reads = 0;
  for (let round = 0; high >= range.low; round++) {
    // Shards fill evenly, so at first twice a fair share of the page is nearly always enough.
    const share = round === 0 ? Math.min(limit, Math.ceil((2 * limit) / sources.length) + 10) + 1 : 1000;
    const { entries, horizon } = await newestAcross(index, sources, { low: range.low, high }, share);
    const candidates = entries.filter((entry) => couldMatch(entry, filters));
    while (candidates.length > 0) {
      // Once a record has been turned down, more will be, so read a full batch rather than just what is lacking.
      const batch = candidates.splice(0, Math.max(limit - webhooks.length, reads > webhooks.length ? 100 : 0));
      const ids = new Set(batch.map(({ webhookId }) => webhookId));
      const records = await store.summaries(batch);
      webhooks.push(...newestFirst(records.filter((webhook) => ids.has(webhook.webhookId) && accepts(webhook))));
      reads += batch.length;
      if (webhooks.length > limit) {
        return { webhooks: webhooks.slice(0, limit), before: webhooks[limit - 1]?.webhookId };
      }
      if (webhooks.length === limit || reads >= MAX_RECORD_READS) {
        return { webhooks, before: candidates.length > 0 ? batch.at(-1)?.webhookId : horizon };
      }
    }
    if (!horizon || round + 1 === MAX_ROUNDS) return { webhooks, before: horizon };
    high = justBelow(horizon);
  }
  return { webhooks };
}

/** Merges partitions. Below `horizon` one of them has more than was read, so the merge stops there. */
async function newestAcross(index: WebhookIndex, sources: Partition[], range: IdRange, share: number) {
  const pages = await Promise.all(sources.map((partition) => index.newest(partition, share, range)));
  const horizon = newestFirst(pages.flatMap(({ entries, more }) => (more ? entries.slice(-1) : [])))[0]?.webhookId;
  // While an index catches up, a record can stand in two partitions, or its key under two ids.
  const sorted = newestFirst(
    pages.flatMap(({ entries }) => entries).filter(({ webhookId }) => webhookId >= (horizon ?? '')),
  );
  return {
    entries: [...Map.groupBy(sorted, (entry) => recordKey(entry).pk).values()].flatMap((same) => same.slice(0, 1)),
    horizon,
  };
}

function rangeOf({ from, to }: SearchFilters, before: string | undefined): IdRange {
  const latest = to === undefined ? ALL_IDS.high : idBoundAt(to + 1);
  return {
    low: from === undefined ? ALL_IDS.low : idBoundAt(from),
    high: before !== undefined && before <= latest ? justBelow(before) : latest,
  };
}

/** Text that sorts before `id`, and no earlier than any smaller id. */
function justBelow(id: string): string {
  return id.slice(0, -1) + String.fromCharCode(id.charCodeAt(id.length - 1) - 1);
}

function newestFirst<T extends { webhookId: string }>(items: T[]): T[] {
  return items.toSorted((a, b) => (a.webhookId < b.webhookId ? 1 : -1));
}

/** The narrowest stretches of an index that hold every match. */
function partitionsFor({ resource, status, failureKind, dismissed, unreviewedRepeat }: SearchFilters): Partition[] {
  if (unreviewedRepeat) return [partitions.withUnreviewedRepeat];
  if (resource !== undefined) return [partitions.about(resource)];
  if (dismissed) return [partitions.dismissed];
  const failed = dismissed === false ? partitions.failed : [...partitions.failed, partitions.dismissed];
  if (status === 'FAILED' || failureKind) return failed;
  return status === 'RECEIVED' ? partitions.received : partitions.all;
}

/** Judges by what the index carries, which spares reading most records that cannot match. */
function couldMatch(entry: IndexEntry, { provider, eventType, actionType }: SearchFilters): boolean {
  if (!allows(provider, entry.externalProvider)) return false;
  return (
    entry.actionType === undefined ||
    (allows(eventType?.toUpperCase(), entry.externalEventType?.toUpperCase()) && allows(actionType, entry.actionType))
  );
}

function matches(webhook: WebhookSummary, filters: SearchFilters): boolean {
  return (
    couldMatch(webhook, filters) &&
    allows(filters.status, webhook.status) &&
    allows(filters.outcome, webhook.outcome && hasBeenApplied(webhook) ? 'APPLIED' : webhook.outcome) &&
    allows(filters.failureKind, webhook.failureKind) &&
    allows(filters.dismissed, webhook.dismissal !== undefined) &&
    allows(filters.unreviewedRepeat, webhook.unreviewedRepeat !== undefined) &&
    allows(filters.resource, webhook.resource)
  );
}
