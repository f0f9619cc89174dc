import pMap from 'p-map';
import { resourceAt } from '../../domain/positions/address.ts';
import { subjectOfDiscrepancy } from '../../domain/positions/discrepancy.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import type { DismissTask, RebuildTask } from '../webhooks/task.ts';
import { abandonRebuild } from './give-up.ts';
import type { RefoldMark } from './job-store.ts';
import { CannotRebuild } from './plan.ts';
import { type UpdateDeps, update } from './update.ts';
import type { Work } from './work.ts';

// Work on a whole resource, which no webhook asks for.

/** Each holds a whole contract in memory. */
const AT_ONCE = 4;

/** Returns why the work cannot be done, if no retry could do it. */
async function refusalOf(deps: UpdateDeps, path: string, work: Work, outOfTime: OutOfTime) {
  try {
    await update(deps, resourceAt(path), work, outOfTime);
    return undefined;
  } catch (error) {
    if (error instanceof CannotRebuild || error instanceof InvalidPayload) return error.message;
    throw error;
  }
}

/** Carries out a request for a rebuild, and notes how it ended. */
export async function runRebuildJob(deps: UpdateDeps, task: RebuildTask, outOfTime: OutOfTime): Promise<void> {
  const { jobs, telemetry } = deps;
  const left = await jobs.markOf(task.resource);
  const refusal = await refusalOf(deps, task.resource, { rebuild: task.keep ? 'KEEP' : 'ASKED' }, outOfTime);
  if (refusal) return abandonRebuild(deps, task, refusal);
  if (left) await jobs.unmark(left);
  await jobs.noteRebuild(task, { status: 'DONE' });
  telemetry.info('position rebuilt', { resource: task.resource });
}

/** Notes a dismissal on the position that it is about, if the discrepancy is still there. */
export async function dismissDiscrepancy(deps: UpdateDeps, task: DismissTask, outOfTime: OutOfTime): Promise<void> {
  const { resource, dismissal } = task;
  const urId = subjectOfDiscrepancy(dismissal.discrepancyId)?.urId;
  const cause = await refusalOf(deps, resource, { dismissal, urIds: urId === undefined ? [] : [urId] }, outOfTime);
  if (cause) deps.telemetry.error('a discrepancy could not be dismissed, and stays open', { resource, cause });
}

/** Folds again the resources that a deploy, a recovery or a failed task has left. One that fails holds up no other. */
export async function refoldMarked(deps: UpdateDeps, outOfTime: OutOfTime): Promise<void> {
  const { jobs } = deps;
  const failures: unknown[] = [];

  async function foldOne(left: RefoldMark): Promise<void> {
    const { resource, requestId } = left;
    const refusal = await refusalOf(deps, resource, {}, outOfTime);
    if (!refusal) return jobs.unmark(left);
    await jobs.beginRebuild(resource, requestId);
    await abandonRebuild(deps, left, refusal);
    await jobs.markRefused(left);
  }

  async function* waiting(): AsyncGenerator<RefoldMark> {
    for await (const left of jobs.marks()) {
      if (outOfTime()) return;
      if (!left.isRefused) yield left;
    }
  }

  const attempt = (left: RefoldMark) =>
    foldOne(left).catch((error) => error instanceof RanOutOfTime || failures.push(error));
  await pMap(waiting(), attempt, { concurrency: AT_ONCE });
  if (failures.length > 0) throw failures[0];
}
