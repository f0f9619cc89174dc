import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { START, webhookIdIn } from '../../domain/positions/rules/statement.ts';
import { foldFrom, snapshotsAt } from '../../domain/positions/snapshots.ts';
import { idBoundAt } from '../../domain/values/receipt-time.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { foldingFrom, foldRemaining, loggedWebhooks } from '../folding/fold-all.ts';
import type { FoldDeps } from '../folding/fold-tail.ts';
import type { JobStore } from '../folding/job-store.ts';
import { currentBase } from '../positions/base-for-profile.ts';
import { isOutOfDate, type LogEntry } from '../positions/log-store.ts';

export interface BaseDeps extends FoldDeps {
  readonly jobs: JobStore;
}

/**
 * Folds a resource's webhooks into its base, through the last one that was processed before `cutoff`. Returns the ids
 * of those that later folds still need, or undefined if the resource has yet to be upgraded or rebuilt.
 */
export async function foldIntoBase(
  deps: BaseDeps,
  resource: Resource,
  cutoff: number,
  outOfTime: OutOfTime,
): Promise<ReadonlySet<string> | undefined> {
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
    const folding = foldingFrom(
      base,
      remaining.filter(({ rank }) => rank <= through),
    );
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
