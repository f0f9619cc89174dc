import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { START, webhookIdIn } from '../../domain/positions/notice.ts';
import { allOf, type NewIds, type Position, type Positions, stepsIn } from '../../domain/positions/position.ts';
import { revise } from '../../domain/positions/revise.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { isNamedBySender } from '../../domain/positions/rules/ur-data.ts';
import { foldFrom, stateOf } from '../../domain/positions/snapshots.ts';
import { type Revised, revisionsIn } from '../../domain/positions/writes.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { entriesLost, readsDifferently } from '../../domain/senders/veflow/fingerprint.ts';
import { quoted } from '../../domain/values/fields.ts';
import { later } from '../../domain/values/lists.ts';
import type { Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { WriteConflict, writeAll } from '../aws/table.ts';
import { enterInBook } from '../book/enter.ts';
import { announceUnpublished } from '../folding/commit.ts';
import { type Folding, foldingFrom, foldRemaining, withOwnEntry } from '../folding/fold-all.ts';
import { contextOf, upToDate } from '../folding/plan.ts';
import { type Planner, type UpdateDeps, update } from '../folding/update.ts';
import { type Plan, recordsOf, type Work } from '../folding/work.ts';
import { baseForToday } from '../positions/base-store.ts';
import { type Log, type LogEntry, NO_RULES } from '../positions/log-store.ts';
import { type RefusedRebuild, refusedBecause } from '../positions/position-store.ts';
import { type ReplayDeps, replay } from '../webhooks/replay.ts';
import {
  dismissalsFollowing,
  followingUrs,
  newIdsOf,
  type Review,
  type ReviewDeps,
  reviewWebhooks,
  startReview,
} from './review.ts';

export interface RebuildDeps extends UpdateDeps, ReviewDeps, ReplayDeps {}

/** Makes a resource's positions what today's profile and rules make of its webhooks, or returns why it cannot. */
export async function rebuild(
  deps: RebuildDeps,
  resource: Resource,
  request: RebuildRequest,
  outOfTime: OutOfTime,
): Promise<Plan | RefusedRebuild> {
  const { logs, positions } = deps;
  const planner: Planner<RebuildProgress, Plan | RefusedRebuild> = {
    name: ['rebuild', request.isAsked, request.keepsBase].join(),
    async plan(log, loadProgress) {
      const planned = await planRebuild(deps, resource, log, request, await loadProgress(), outOfTime);
      return planned.kind === 'refused' ? planned : { ...planned, conclude: () => conclude(deps, planned) };
    },
  };
  const result = await update(deps, resource, planner, outOfTime);
  if (result.kind === 'planned') return result;

  // The positions stay as they are, so what an earlier attempt wrote in them must still reach the book.
  const log = await logs.get(resource);
  if (log.unfinishedFrom !== undefined) {
    const stored = await positions.withAllUrs(resource);
    await enterInBook(deps, underOneId(stored, deps.readers), () => logs.checkUnchanged(resource, log));
    await announceUnpublished(deps, stored, outOfTime);
  }
  return result;
}

/** Makes the records agree with the new positions. An attempt that dies here is made again, under either profile. */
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

/** All positions but the URs that a dead rebuild left between two ids. The book already has each of those once. */
function underOneId(stored: Positions, readers: Readers): Position[] {
  const hasBegun = ([id, newId]: [string, string]) => stored.urs.has(newId) || stepsIn(stored.urs.get(id)).length === 0;
  const moving = new Set([...newIdsOf(stored, readers)].filter(hasBegun).flat());
  return allOf(stored).filter(({ address }) => !moving.has(address.urId ?? ''));
}

export interface RebuildRequest {
  /** An operator asked for it, and so allows what it loses. */
  readonly isAsked?: boolean;
  /** The operator also allows a base to stand under a new profile. */
  readonly keepsBase?: boolean;
  /** An action to try out on top of it. */
  readonly trial?: Work;
}

export interface RebuildProgress {
  review: Review;
  folding: Folding;
}

export interface RebuildPlan extends Plan {
  /** What the log says once all is written. Until then it has the earlier profile, and asks for a rebuild. */
  readonly rebuilt: Pick<Log, 'profile' | 'rules'>;
  readonly recordsToReplay: readonly LogEntry[];
  /** The records on which operators' work has to follow URs to their new ids. */
  readonly recordsToFollow: readonly LogEntry[];
  readonly newIds: NewIds;
}

/** Reads all of a resource's webhooks with today's profile, and folds them by today's rules. */
export async function planRebuild(
  deps: ReviewDeps,
  resource: Resource,
  log: Log,
  { isAsked, keepsBase, trial = {} }: RebuildRequest,
  progress: Partial<RebuildProgress>,
  outOfTime: OutOfTime,
): Promise<RebuildPlan | RefusedRebuild> {
  const { readers } = deps;
  const stored = await deps.positions.withAllUrs(resource);
  const profile = readers.fingerprintOf(resource.collection);
  const earlierProfile = log.profile ?? profile;

  const savedBase = await deps.bases.get(resource);
  const expired = `some webhooks of ${pathOf(resource)} have expired`;
  if (savedBase && !keepsBase && readsDifferently(earlierProfile, profile)) {
    const advice = `Deploy the earlier profile, or run \`${commandFor(resource)} --keep\``;
    return refusedBecause(`${expired}, so it cannot be read with a changed profile. ${advice}`);
  }
  const today = savedBase && baseForToday(resource, savedBase, readers);
  if (today?.kind === 'refused')
    return refusedBecause(`${expired}, and ${today.cause}, so money could count twice. Deploy the earlier profile`);
  const base = today?.base;
  const after = base?.through ?? START;

  progress.review ??= await startReview(deps, resource, log, after);
  await reviewWebhooks(deps, resource, progress.review, after, outOfTime);
  const { counted, added, recordsToReplay, actedOn, lost } = progress.review;

  // A deploy that forgot the profile looks like any other change of it. So an automatic rebuild stops if it would lose data.
  const advice = `Mend the profile or, if this is meant, run \`${commandFor(resource)}\``;
  if (!isAsked && lost && lost !== trial.webhook?.webhookId) {
    return refusedBecause(`the profile no longer reads webhook ${lost}, which this position rests on. ${advice}`);
  }

  const newIds = newIdsOf(stored, readers);
  progress.folding ??= foldingFrom(base, withOwnEntry(counted, trial));
  await foldRemaining(asIfFollowed(deps, newIds), resource, progress.folding, trial, outOfTime);
  const { snapshots } = progress.folding;
  const context = { ...contextOf(deps, trial), dismissals: dismissalsFollowing(stored, newIds), newIds };
  const revised = { stored, snapshots, writes: revise(resource, stored, snapshots, context) };

  const stillCounting = actedOn.filter(({ rank }) => !isTriedVoid(rank, trial));
  const stranded = strandedUr(stillCounting, revised, newIds);
  if (stranded !== undefined) {
    return refusedBecause(
      `an operator's report, accept or opening names the UR ${quoted(stranded)}, and cannot follow it to its id under today's profile. Deploy the earlier profile, or void that record`,
    );
  }

  const forgotten = entriesLost(earlierProfile, profile);
  if (!isAsked && forgotten.length > 0 && revisionsIn(revised).length > 0) {
    return refusedBecause(
      `the profile no longer has ${forgotten.join(', ')}, with which this position was read. ${advice}`,
    );
  }

  return {
    kind: 'planned',
    ...revised,
    from: START,
    mayBeHalfDone: true,
    log: { ...log, rules: NO_RULES, closedThrough: later(after, log.closedThrough ?? START) || undefined },
    rebuilt: upToDate(resource, readers),
    added,
    recordsToReplay,
    recordsToFollow: actedOn.filter(({ urIds }) => urIds.some((id) => newIds.has(id))),
    newIds,
  };
}

/** Reads records as they will be once operators' work has followed the URs, since a plan writes nothing. */
function asIfFollowed(deps: ReviewDeps, newIds: NewIds): ReviewDeps {
  const follow = async (record: Webhook) => ({ ...record, ...(await followingUrs(deps, record, newIds)) });
  const getMany = async (keys: readonly WebhookKey[]) => Promise.all((await deps.webhooks.getMany(keys)).map(follow));
  return newIds.size === 0 ? deps : { ...deps, webhooks: { ...deps.webhooks, getMany } };
}

const isTriedVoid = (rank: string, { webhook }: Work) => webhook?.voided && webhookIdIn(rank) === webhook.webhookId;

/** A UR with a report or an accept that the rebuild would leave on an id which no sender names any more. */
function strandedUr(actedOn: Review['actedOn'], { stored, snapshots }: Revised, newIds: NewIds): string | undefined {
  const { urs } = foldFrom(snapshots).states();

  function isStranded(id: string, isOpening?: boolean): boolean {
    // An opening's ids are in its body, which never changes.
    if (isOpening && newIds.has(id)) return true;
    const newId = newIds.get(id) ?? id;
    const takesAnothersOldId = newId !== id && newIds.has(newId);
    const before = stateOf(stored.urs.get(id)?.snapshots ?? []);
    return takesAnothersOldId || (isNamed(before) && !isNamed(urs.get(newId)));
  }
  return actedOn.flatMap(({ urIds, isOpening }) => urIds.filter((id) => isStranded(id, isOpening)))[0];
}

const isNamed = (ur: UrState | undefined) => ur !== undefined && isNamedBySender(ur.data.text);

const commandFor = ({ collection, id }: Resource) =>
  `veflow-webhooks rebuild ${collection.slice(0, -1)} ${/^[\w-]{1,60}$/.test(id) ? id : quoted(id)}`;
