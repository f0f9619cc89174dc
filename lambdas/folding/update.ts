import type { Resource } from '../../domain/positions/address.ts';
import type { Bucket } from '../aws/bucket.ts';
import { WriteConflict } from '../aws/table.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import type { Log } from '../positions/log-store.ts';
import { checkpointOf } from './checkpoints.ts';
import { type CommitDeps, prepareCommit } from './commit.ts';
import type { Folding, Progress } from './fold-all.ts';
import type { FoldDeps } from './fold-tail.ts';
import { plan } from './plan.ts';
import type { Plan, Work } from './work.ts';

export interface UpdateDeps extends FoldDeps, CommitDeps {
  readonly bucket: Bucket;
}

/** Some work on a resource. `name` lets a retry tell its own unfinished work from another writer's. */
export interface Planner<Progress, Declined> {
  readonly name: string;
  plan(log: Log, loadProgress: () => Promise<Partial<Progress>>): Promise<Plan | Declined>;
}

const MOST_ROUNDS = 6;

/** Folds a webhook, or other work, into a resource's positions. */
export function apply(deps: UpdateDeps, resource: Resource, work: Work, outOfTime: OutOfTime): Promise<Plan> {
  const planner: Planner<Progress, never> = {
    name: [work.webhook?.webhookId, work.webhook?.generation, work.dismissal?.at].join(),
    plan: (log, loadProgress) => plan(deps, resource, log, work, loadProgress, outOfTime),
  };
  return update(deps, resource, planner, outOfTime);
}

/**
 * The one way in which positions change. It plans, notes in the log that it has begun, writes, and notes that it has
 * ended. A queue group is no lock, so another writer may be at work. Then one of the two finds the log changed, and
 * does its work again. A planner that declines gives its reason as text, and nothing is written.
 */
export async function update<Progress extends { folding?: Folding }, Declined extends string>(
  deps: UpdateDeps,
  resource: Resource,
  planner: Planner<Progress, Declined>,
  outOfTime: OutOfTime,
): Promise<Plan | Declined> {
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
      if (typeof planned === 'string') return planned;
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
