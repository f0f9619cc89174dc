import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { WriteConflict } from '../aws/table.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type ReplayDeps, replay } from '../webhooks/replay.ts';
import type { Checkpoints } from './checkpoints.ts';
import { type CommitDeps, prepareCommit } from './commit.ts';
import type { Progress } from './fold-all.ts';
import type { JobStore } from './job-store.ts';
import { CannotRebuild, type Plan, type PlanDeps, plan } from './plan.ts';
import { recordsOf } from './statements.ts';
import type { Work } from './work.ts';

export interface UpdateDeps extends PlanDeps, CommitDeps, ReplayDeps {
  readonly checkpoints: Checkpoints;
  readonly jobs: JobStore;
  readonly telemetry: Telemetry;
}

const MOST_ROUNDS = 6;

const nameOf = ({ webhook, rebuild, dismissal }: Work) =>
  [webhook?.webhookId, webhook?.generation, rebuild, dismissal?.at].join();

/**
 * The one way in which positions change: for a webhook, an operator's action, a new profile, an upgrade or a recovery.
 * It plans, notes in the log that it has begun, writes, and notes that it has ended. A queue group is no lock, so
 * another writer may be at work. Then one of the two finds the log changed, and does its work again.
 */
export async function update(deps: UpdateDeps, resource: Resource, work: Work, outOfTime: OutOfTime): Promise<Plan> {
  const { logs, bases, checkpoints, readers } = deps;
  /** The rank from which this call has written. After a conflict, those writes may be on top of another writer's. */
  let wroteFrom: string | undefined;
  let takesOver = false;

  for (let round = 1; ; round++) {
    const read = await logs.get(resource);
    let log = read;
    let saved: Progress | undefined;
    let progress: Progress | undefined;
    const basis = () => ({
      stamp: log.stamp,
      reading: readers.fingerprintOf(resource.collection),
      rebuild: work.rebuild,
      webhookId: work.webhook?.webhookId,
      generation: work.webhook?.generation,
    });
    async function loadProgress(): Promise<Progress> {
      saved = await checkpoints.load(resource, basis());
      progress = saved ?? {};
      return progress;
    }
    async function checkLog(): Promise<void> {
      if ((await logs.get(resource)).stamp !== log.stamp) throw new WriteConflict(`${pathOf(resource)} was taken over`);
    }
    takesOver ||= read.unfinishedFrom !== undefined && read.unfinishedWork !== nameOf(work);

    try {
      const [unfinishedFrom] = [read.unfinishedFrom, wroteFrom].filter((rank) => rank !== undefined).sort();
      const planned = await plan(deps, resource, { ...read, unfinishedFrom }, work, loadProgress, outOfTime);
      const commit = prepareCommit(deps, planned, takesOver);
      if (planned.newBase) await bases.save(resource, planned.newBase);
      // Once the log names today's profile, a retry would not look for these again.
      for (const record of (await recordsOf(deps, planned.untrue)).values()) {
        if (record.status !== 'RECEIVED') await replay(deps, record, { action: 'REBUILD' });
      }

      const begun = { ...planned.log, unfinishedFrom: planned.from, unfinishedWork: nameOf(work) };
      log = await logs.save(resource, begun, planned.added);
      wroteFrom = planned.from;
      await commit(checkLog, outOfTime);
      if (saved) await checkpoints.discard(resource);
      await logs.save(resource, { ...log, unfinishedFrom: planned.log.unfinishedFrom, unfinishedWork: undefined });

      if (planned.refusal) throw new CannotRebuild(planned.refusal);
      return planned;
    } catch (error) {
      if (error instanceof RanOutOfTime && progress) await checkpoints.save(resource, basis(), progress);
      if (!(error instanceof WriteConflict) || round === MOST_ROUNDS) throw error;
      if (saved) await checkpoints.discard(resource);
    }
  }
}
