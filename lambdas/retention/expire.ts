import { dirname } from 'node:path/posix';
import pMap from 'p-map';
import { pathOf, type Resource, resourceAt } from '../../domain/positions/address.ts';
import { START, webhookIdIn } from '../../domain/positions/notice.ts';
import { foldFrom, snapshotsAt } from '../../domain/positions/snapshots.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { idBoundAt } from '../../domain/values/ids.ts';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { Bucket } from '../aws/bucket.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { BODIES_PREFIX } from '../aws/layout.ts';
import { WriteConflict, writeAll } from '../aws/table.ts';
import { foldingFrom, foldRemaining, loggedWebhooks } from '../folding/fold-all.ts';
import type { JobStore } from '../folding/job-store.ts';
import type { FoldDeps } from '../folding/work.ts';
import type { HistoryStore } from '../history/history-store.ts';
import { currentBase } from '../positions/base-store.ts';
import { isOutOfDate, type LogEntry } from '../positions/log-store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { folderOf } from '../webhooks/body-store.ts';
import { ALL_IDS, partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';

interface Deps extends FoldDeps {
  readonly jobs: JobStore;
  readonly index: WebhookIndex;
  readonly history: HistoryStore;
  readonly telemetry: Telemetry;
  readonly bucket: Bucket;
}

/** A body is put after its delivery is received, by S3's clock rather than the gateway's. */
const CLOCK_MARGIN_MS = 3_600_000;

/**
 * Deletes the records that were processed before `cutoff`, their bodies, and the events from before it. Neither a TTL
 * nor a lifecycle rule could: they cannot see status, act together, or first fold a webhook into its base.
 */
export async function expire(deps: Deps, cutoff: number, outOfTime: OutOfTime): Promise<void> {
  const [{ expired, kept }] = await Promise.all([
    expireRecords(deps, cutoff, outOfTime),
    expireEvents(deps, cutoff, outOfTime),
  ]);
  if (kept) await expireBodies(deps, cutoff - CLOCK_MARGIN_MS, kept, outOfTime);
  deps.telemetry.info('old webhooks expired', { expired });
}

/** `kept` has the folders of all the old records that stay, unless there was no time to see them all. */
async function expireRecords(deps: Deps, cutoff: number, outOfTime: OutOfTime) {
  const isOld = ({ status, processedAt = '', unreviewedRepeat }: WebhookSummary) =>
    status === 'PROCESSED' && !unreviewedRepeat && Date.parse(processedAt) < cutoff;
  const kept = new Set<string>();
  let expired = 0;
  const neededBy = new Map<string, Promise<ReadonlySet<string> | undefined>>();

  /** Whether the record's resource can be folded without it. If that cannot be settled now, the next run does it. */
  async function isInBase({ resource, webhookId }: WebhookSummary): Promise<boolean> {
    if (resource === undefined || isSenderSubject(resource)) return true;
    const leave = (error: unknown) =>
      error instanceof WriteConflict || error instanceof RanOutOfTime ? undefined : Promise.reject(error);
    if (!neededBy.has(resource)) {
      neededBy.set(resource, foldIntoBase(deps, resourceAt(resource), cutoff, outOfTime).catch(leave));
    }
    return (await neededBy.get(resource))?.has(webhookId) === false;
  }

  for (const partition of partitions.all) {
    for await (const entries of deps.index.oldestFirst(partition, 100, { ...ALL_IDS, high: idBoundAt(cutoff) })) {
      if (outOfTime()) return { expired };
      await writeAll(await deps.webhooks.summaries(entries), async (webhook) => {
        if (isOld(webhook) && (await isInBase(webhook)) && (await expireRecord(deps, webhook))) expired++;
        else kept.add(folderOf(webhook));
      });
    }
  }
  return { expired, kept };
}

/** The record goes last, so the next run finishes whatever a crash leaves. */
async function expireRecord({ webhooks, bodies }: Deps, webhook: WebhookSummary): Promise<boolean> {
  if (!(await webhooks.beginExpiry(webhook))) return false;
  if (webhook.receivedCount > 1) await bodies.deleteBesideRecord(webhook);
  await webhooks.delete(webhook);
  return true;
}

/** By age and not by record, so that this also finds a body whose put landed after its caller had given up. */
async function expireBodies({ bucket }: Deps, cutoff: number, kept: ReadonlySet<string>, outOfTime: OutOfTime) {
  for await (const objects of bucket.pages(BODIES_PREFIX)) {
    if (outOfTime()) return;
    const old = objects.filter(({ key, storedAt }) => storedAt.getTime() < cutoff && !kept.has(`${dirname(key)}/`));
    await writeAll(old, ({ key }) => bucket.delete(key));
  }
}

async function expireEvents({ history }: Deps, cutoff: number, outOfTime: OutOfTime): Promise<void> {
  await pMap(history.olderThan(cutoff), async (shard) => {
    for await (const event of shard) {
      if (outOfTime()) return;
      await history.expire(event);
    }
  });
}

/**
 * Folds a resource's webhooks into its base, through the last one that was processed before `cutoff`. Returns the ids
 * of those that later folds still need, or undefined if the resource has yet to be upgraded or rebuilt.
 */
async function foldIntoBase(deps: Deps, resource: Resource, cutoff: number, outOfTime: OutOfTime) {
  const { logs, bases, jobs, readers } = deps;
  let log = await logs.get(resource);
  if (!log.profile || isOutOfDate(log, resource, readers)) return undefined;
  const base = await currentBase(deps, resource);
  const logged = await loggedWebhooks(deps, resource, log, base?.through ?? START);
  const { remaining } = foldingFrom(base, logged.entries);
  const recordAt = ({ rank }: LogEntry) => logged.records.get(webhookIdIn(rank));
  // A base that reached past the cutoff would shut out webhooks that are still to come.
  const isOld = (entry: LogEntry) =>
    Date.parse(recordAt(entry)?.processedAt ?? '') < cutoff && entry.rank < idBoundAt(cutoff);

  // An operator's action either came first, and the base stops before it, or is refused.
  let last: LogEntry | undefined;
  for (const entry of remaining.slice(0, remaining.findLastIndex(isOld) + 1)) {
    const record = recordAt(entry);
    if (record && !(await deps.webhooks.shutForBase(record))) break;
    last = entry;
  }
  const through = last?.rank ?? base?.through ?? START;
  if (last) {
    // From here on nothing is added or changed at those ranks. If something just was, this throws.
    log = await logs.save(resource, { ...log, closedThrough: through });
    const folding = foldingFrom(base, remaining.slice(0, remaining.indexOf(last) + 1));
    await foldRemaining(deps, resource, folding, {}, outOfTime);
    const snapshots = snapshotsAt(through, foldFrom(folding.snapshots).states());
    await bases.save(resource, { through, snapshots, profile: readers.fingerprintOf(resource.collection) });
  }
  // A fold that began at the former base needs those webhooks, and this write makes it begin again.
  await logs.save(resource, log);
  // The positions' older snapshots hold what those webhooks said. A fold from the new base leaves none of them.
  await jobs.markForRefold(pathOf(resource));
  await logs.deletePagesThrough(resource, through);
  return new Set(remaining.filter(({ rank }) => rank > through).map(({ rank }) => webhookIdIn(rank)));
}
