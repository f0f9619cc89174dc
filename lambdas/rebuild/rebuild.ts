import type { Resource } from '../../domain/positions/address.ts';
import { allOf, type Position, type Positions, stepsIn } from '../../domain/positions/position.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { WriteConflict } from '../aws/table.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { writeAll } from '../aws/write-all.ts';
import { enterInBook } from '../book/enter.ts';
import { announceUnpublished } from '../folding/commit.ts';
import { recordsOf } from '../folding/statements.ts';
import { type Planner, type UpdateDeps, update } from '../folding/update.ts';
import type { Log } from '../positions/log-store.ts';
import { type ReplayDeps, replay } from '../webhooks/replay.ts';
import { followingUrs, newIdsOf } from './new-ids.ts';
import { planRebuild, type RebuildPlan, type RebuildProgress, type RebuildRequest } from './plan-rebuild.ts';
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
      return typeof planned === 'string' ? planned : { ...planned, conclude: () => conclude(deps, planned) };
    },
  };
  const result = await update(deps, resource, planner, outOfTime);
  if (typeof result !== 'string') return undefined;

  // The positions stay as they are, so what an earlier attempt wrote in them must still reach the book.
  const log = await logs.get(resource);
  if (log.unfinishedFrom !== undefined) {
    const stored = await positions.withAllUrs(resource);
    await enterInBook(deps.book, underOneId(stored, deps.readers), () => logs.checkUnchanged(resource, log));
    await announceUnpublished(deps, stored, outOfTime);
  }
  return result;
}

/** Brings the records in line with the new positions. An attempt that dies here is made again, under either profile. */
async function conclude(deps: RebuildDeps, planned: RebuildPlan): Promise<Partial<Log>> {
  await writeAll((await recordsOf(deps, planned.recordsToFollow)).values(), async (record) => {
    const fields = await followingUrs(deps, record, planned.newIds);
    if (!fields || (await deps.webhooks.followUrs(record, fields, new Date().toISOString()))) return;
    throw new WriteConflict(`webhook ${record.webhookId} changed during the rebuild`);
  });
  for (const record of (await recordsOf(deps, planned.recordsToReplay)).values()) {
    if (record.status !== 'RECEIVED') await replay(deps, record, { action: 'REBUILD' });
  }
  return planned.rebuilt;
}

/** All but the URs that a rebuild left half way from one id to another. The book has each of those once already. */
function underOneId(stored: Positions, readers: Readers): Position[] {
  const hasBegun = ([id, newId]: [string, string]) => stored.urs.has(newId) || stepsIn(stored.urs.get(id)).length === 0;
  const moving = new Set([...newIdsOf(stored, readers)].filter(hasBegun).flat());
  return allOf(stored).filter(({ address }) => !moving.has(address.urId ?? ''));
}
