import pMap from 'p-map';
import { type Resource, resourceAt } from '../../domain/positions/address.ts';
import { subjectOfDiscrepancy } from '../../domain/positions/discrepancy.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import type { JobStore, RefoldMark } from '../folding/job-store.ts';
import { apply } from '../folding/update.ts';
import type { Plan, Work } from '../folding/work.ts';
import { OlderFormat, OutOfDate, type RefusedRebuild, refusedBecause } from '../positions/position-store.ts';
import { type RebuildRequest, rebuild } from '../rebuild/rebuild.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type UpgradeDeps, upgrade } from '../upgrade/upgrade.ts';
import type { DismissTask, RebuildTask } from '../webhooks/task.ts';

// A deploy can bring a new profile, new rules or a new format. Each resource catches up with it once.

/** Rebuilds a resource, whichever release stored it. */
export async function catchUp(deps: UpgradeDeps, resource: Resource, request: RebuildRequest, outOfTime: OutOfTime) {
  return rebuild(deps, resource, request, outOfTime)
    .catch((error) =>
      error instanceof OlderFormat ? upgrade(deps, resource, request, outOfTime) : Promise.reject(error),
    )
    .catch((error) => (error instanceof InvalidPayload ? refusedBecause(error.message) : Promise.reject(error)));
}

/** Applies a dismissal, or just folds again, after catching up if need be. */
async function applyUpToDate(
  deps: UpgradeDeps,
  resource: Resource,
  work: Work,
  outOfTime: OutOfTime,
): Promise<Plan | RefusedRebuild> {
  try {
    return await apply(deps, resource, work, outOfTime);
  } catch (error) {
    if (error instanceof InvalidPayload) return refusedBecause(error.message);
    if (!(error instanceof OutOfDate)) throw error;
    const result = await catchUp(deps, resource, {}, outOfTime);
    return result.kind === 'refused' || !work.dismissal ? result : applyUpToDate(deps, resource, work, outOfTime);
  }
}

/** Each fold holds a whole contract in memory. */
const AT_ONCE = 4;

export interface JobDeps extends UpgradeDeps {
  readonly jobs: JobStore;
  readonly telemetry: Telemetry;
}

/** Carries out a request for a rebuild, and notes how it ended. */
export async function runRebuildJob(deps: JobDeps, task: RebuildTask, outOfTime: OutOfTime): Promise<void> {
  const { jobs, telemetry } = deps;
  const mark = await jobs.markOf(task.resource);
  const result = await catchUp(deps, resourceAt(task.resource), { isAsked: true, keepsBase: task.keep }, outOfTime);
  if (result.kind === 'refused') return abandonRebuild(deps, task, result.cause);
  if (mark) await jobs.unmark(mark);
  await jobs.noteRebuild(task, { status: 'DONE' });
  telemetry.info('position rebuilt', { resource: task.resource });
}

/** Notes a dismissal on the position that it is about, if the discrepancy is still there. */
export async function dismissDiscrepancy(deps: JobDeps, task: DismissTask, outOfTime: OutOfTime): Promise<void> {
  const { resource, dismissal } = task;
  const urId = subjectOfDiscrepancy(dismissal.discrepancyId)?.urId;
  const work = { dismissal, urIds: urId === undefined ? [] : [urId] };
  const result = await applyUpToDate(deps, resourceAt(resource), work, outOfTime);
  if (result.kind === 'refused')
    deps.telemetry.error('a discrepancy could not be dismissed, and stays open', { resource, cause: result.cause });
}

/** Folds again the resources that a deploy, a recovery or a failed task has left. A failure stops none of the others. */
export async function refoldMarked(deps: JobDeps, outOfTime: OutOfTime): Promise<void> {
  const { jobs } = deps;
  const failures: unknown[] = [];

  async function foldOne(mark: RefoldMark): Promise<void> {
    const { resource, requestId } = mark;
    const result = await applyUpToDate(deps, resourceAt(resource), {}, outOfTime);
    if (result.kind === 'planned') return jobs.unmark(mark);
    await jobs.beginRebuild(resource, requestId);
    await abandonRebuild(deps, mark, result.cause);
    await jobs.markRefused(mark);
  }

  async function* waiting(): AsyncGenerator<RefoldMark> {
    for await (const mark of jobs.marks()) {
      if (outOfTime()) return;
      if (!mark.isRefused) yield mark;
    }
  }

  const attempt = (mark: RefoldMark) =>
    foldOne(mark).catch((error) => error instanceof RanOutOfTime || failures.push(error));
  await pMap(waiting(), attempt, { concurrency: AT_ONCE });
  if (failures.length > 0) throw failures[0];
}

export async function abandonRebuild(
  { jobs, telemetry }: Pick<JobDeps, 'jobs' | 'telemetry'>,
  task: Pick<RebuildTask, 'resource' | 'requestId'>,
  cause: string,
): Promise<void> {
  await jobs.noteRebuild(task, { status: 'FAILED', lastCause: cause });
  telemetry.error('rebuild failed', { resource: task.resource, cause });
  telemetry.measure('processing', {}, { FailedRebuilds: 1 });
}
