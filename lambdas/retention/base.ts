import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { START, webhookIdIn } from '../../domain/positions/rules/statement.ts';
import { foldFrom, snapshotsAt } from '../../domain/positions/snapshots.ts';
import { idBoundAt } from '../../domain/values/receipt-time.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { foldingFrom, foldRemaining, loggedWebhooks } from '../folding/fold-all.ts';
import type { FoldDeps } from '../folding/fold-tail.ts';
import type { JobStore } from '../folding/job-store.ts';
import { isOutOfDate } from '../positions/log-store.ts';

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
  if (!log.reading || isOutOfDate(log, resource, readers)) return undefined;
  const base = await bases.get(resource);
  const logged = await loggedWebhooks(deps, resource, log, base?.through ?? START);
  const { snapshots, remaining } = foldingFrom(base, logged.entries);
  // A base that reached past the cutoff would shut out webhooks that are still to come.
  const last = remaining.findLast(({ rank }) => {
    const { processedAt = '' } = logged.records.get(webhookIdIn(rank)) ?? {};
    return Date.parse(processedAt) < cutoff && rank < idBoundAt(cutoff);
  });
  const through = last?.rank ?? base?.through ?? START;
  if (last) {
    // From here on nothing is added or changed at those ranks. If something just was, this throws.
    log = await logs.save(resource, { ...log, closedThrough: through });
    const folding = { snapshots, remaining: remaining.filter(({ rank }) => rank <= through) };
    await foldRemaining(deps, resource, folding, {}, outOfTime);
    await bases.save(resource, { through, snapshots: snapshotsAt(through, foldFrom(folding.snapshots).states()) });
  }
  // A fold that began at the former base needs those webhooks, and this write makes it begin again.
  await logs.save(resource, log);
  // The positions' older snapshots hold what those webhooks said. A fold from the new base leaves none of them.
  await jobs.markForRefold(pathOf(resource));
  await logs.deletePagesThrough(resource, through);
  return new Set(remaining.filter(({ rank }) => rank > through).map(({ rank }) => webhookIdIn(rank)));
}
