import type { Resource } from '../../domain/positions/address.ts';
import { WriteConflict } from '../aws/table.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { writeAll } from '../aws/write-all.ts';
import { finishHalfDone } from '../folding/commit.ts';
import { recordsOf } from '../folding/statements.ts';
import type { Planner, UpdateDeps } from '../folding/update.ts';
import { update } from '../folding/update.ts';
import type { ReplayDeps } from '../webhooks/replay.ts';
import { replay } from '../webhooks/replay.ts';
import { followingUrs } from './new-ids.ts';
import type { RebuildProgress, RebuildRequest } from './plan-rebuild.ts';
import { planRebuild } from './plan-rebuild.ts';
import type { ReviewDeps } from './review.ts';

export interface RebuildDeps extends UpdateDeps, ReviewDeps, ReplayDeps {}

/** Makes a resource's positions what today's profile and rules make of its webhooks, or returns why it cannot. */
export async function rebuild(
  deps: RebuildDeps,
  resource: Resource,
  request: RebuildRequest,
  outOfTime: OutOfTime,
): Promise<string | undefined> {
  const { logs, positions } = deps;
  const planner: Planner<RebuildProgress, string> = {
    name: ['rebuild', request.isAsked, request.keepsBase].join(),
    async plan(log, loadProgress) {
      const planned = await planRebuild(deps, resource, log, request, await loadProgress(), outOfTime);
      if (typeof planned === 'string') return planned;

      // Do these first. After the log is saved, a retry sees no change of profile and would skip them.
      if (planned.newBase) await deps.bases.save(resource, planned.newBase);
      await writeAll((await recordsOf(deps, planned.recordsToFollow)).values(), async (record) => {
        const fields = await followingUrs(deps, record, planned.newIds);
        if (!fields || (await deps.webhooks.followUrs(record, fields, new Date().toISOString()))) return;
        throw new WriteConflict(`webhook ${record.webhookId} changed during the rebuild`);
      });
      for (const record of (await recordsOf(deps, planned.recordsToReplay)).values()) {
        if (record.status !== 'RECEIVED') await replay(deps, record, { action: 'REBUILD' });
      }
      return planned;
    },
  };
  const result = await update(deps, resource, planner, outOfTime);
  if (typeof result !== 'string') return undefined;

  // The positions stay as they are, so what an earlier attempt wrote in them must still reach the book.
  const log = await logs.get(resource);
  if (log.unfinishedFrom !== undefined) {
    await finishHalfDone(
      deps,
      await positions.withAllUrs(resource),
      () => logs.checkUnchanged(resource, log),
      outOfTime,
    );
  }
  return result;
}
