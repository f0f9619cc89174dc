import { hash } from 'node:crypto';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { isSame } from '../../domain/values/json.ts';
import type { Bucket } from '../aws/bucket.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { FORMAT, REBUILDS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { WriteConflict } from '../aws/table.ts';
import { type StoredSnapshots, snapshotsIn, storedSnapshots } from '../positions/earlier-terms.ts';
import type { Log } from '../positions/log-store.ts';
import type { RefusedRebuild } from '../positions/position-store.ts';
import { type CommitDeps, prepareCommit } from './commit.ts';
import type { Folding, Progress } from './fold-all.ts';
import { plan } from './plan.ts';
import type { FoldDeps, Plan, Work } from './work.ts';

export interface UpdateDeps extends FoldDeps, CommitDeps {
  readonly bucket: Bucket;
}

/** Some work on a resource. `name` lets a retry tell its own unfinished work from another writer's. */
export interface Planner<Progress, Planned = Plan> {
  readonly name: string;
  plan(log: Log, loadProgress: () => Promise<Partial<Progress>>): Promise<Planned>;
}

const MOST_ROUNDS = 6;

/** Folds a webhook, or other work, into a resource's positions. */
export function apply(deps: UpdateDeps, resource: Resource, work: Work, outOfTime: OutOfTime): Promise<Plan> {
  const planner: Planner<Progress> = {
    name: [work.webhook?.webhookId, work.webhook?.generation, work.dismissal?.at].join(),
    plan: (log, loadProgress) => plan(deps, resource, log, work, loadProgress, outOfTime),
  };
  return update(deps, resource, planner, outOfTime);
}

/**
 * The one way in which positions change. It plans, notes in the log that it has begun, writes, and notes that it has
 * ended. A queue group is no lock, so another writer may be at work. Then one of the two finds the log changed, and
 * does its work again. If the planner refuses, nothing is written.
 */
export async function update<Progress extends { folding?: Folding }, Planned extends Plan | RefusedRebuild>(
  deps: UpdateDeps,
  resource: Resource,
  planner: Planner<Progress, Planned>,
  outOfTime: OutOfTime,
): Promise<Planned> {
  const { logs } = deps;
  /** The rank from which this call has written. After a conflict, those writes may be on top of another writer's. */
  let wroteFrom: string | undefined;
  let takesOver = false;

  for (let round = 1; ; round++) {
    let log = await logs.get(resource);
    const checkpoint = checkpointOf<Progress>(deps.bucket, resource);
    const basis = () => [planner.name, log.stamp, deps.readers.fingerprintOf(resource.collection)];
    takesOver ||= log.unfinishedFrom !== undefined && log.unfinishedWork !== planner.name;
    try {
      const [unfinishedFrom] = [log.unfinishedFrom, wroteFrom].filter((rank) => rank !== undefined).sort();
      const planned = await planner.plan({ ...log, unfinishedFrom }, () => checkpoint.load(basis()));
      if (planned.kind === 'refused') return planned;
      const commit = prepareCommit(deps, planned, takesOver);

      const begun = { ...planned.log, unfinishedFrom: planned.from, unfinishedWork: planner.name };
      log = await logs.save(resource, begun, planned.added);
      wroteFrom = planned.from;
      await commit(() => logs.checkUnchanged(resource, log), outOfTime);
      const concluded = await planned.conclude?.();
      await checkpoint.discard();
      await logs.save(resource, { ...log, ...concluded, unfinishedFrom: undefined, unfinishedWork: undefined });
      return planned;
    } catch (error) {
      if (error instanceof RanOutOfTime) await checkpoint.save(basis());
      if (!(error instanceof WriteConflict) || round === MOST_ROUNDS) throw error;
      await checkpoint.discard();
    }
  }
}

/** How far some work on a resource had got when its time ran out. */
export function checkpointOf<Progress extends { folding?: Folding }>(
  bucket: Bucket,
  resource: Resource,
  prefix = REBUILDS_PREFIX,
) {
  const key = prefix + hash('sha256', `${FORMAT} ${pathOf(resource)}`);
  let progress: Partial<Progress> | undefined;
  let isSaved = false;

  return {
    /** `basis` is all that the progress depends on. It is empty if none was saved on that basis. */
    async load(basis: object): Promise<Partial<Progress>> {
      const packed = await bucket.find(key);
      const saved = packed && unpack<{ basis: object; progress: Progress; snapshots?: StoredSnapshots }>(packed);
      isSaved = saved !== undefined;
      progress = saved && isSame(saved.basis, basis) ? saved.progress : {};
      if (progress.folding && saved?.snapshots) progress.folding.snapshots = snapshotsIn(saved.snapshots);
      return progress;
    },

    /** Saves what `load` gave, as the work has since changed it. */
    async save(basis: object): Promise<void> {
      if (!progress) return;
      const folding: Folding | undefined = progress.folding;
      const rest = { ...progress, folding: folding && { ...folding, snapshots: undefined } };
      await bucket.put(key, pack({ basis, progress: rest, snapshots: folding && storedSnapshots(folding.snapshots) }));
    },

    async discard(): Promise<void> {
      if (isSaved) await bucket.delete(key);
    },
  };
}
