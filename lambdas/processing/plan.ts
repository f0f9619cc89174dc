import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { entriesLost, type ProfileFingerprint, readsDifferently } from '../../domain/positions/fingerprint.ts';
import { allOf, type Position, type Positions } from '../../domain/positions/position.ts';
import { type RevisionContext, revise } from '../../domain/positions/revise.ts';
import { START, type Statement } from '../../domain/positions/rules/statement.ts';
import type { Snapshots } from '../../domain/positions/snapshots.ts';
import type { RestatementCause } from '../../domain/positions/statuses.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { quoted } from '../../domain/values/fields.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { Base } from '../positions/base-store.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import { type FoldAllDeps, type FoldedAll, foldAll, type Progress } from './fold-all.ts';
import { foldTail } from './fold-tail.ts';
import { readStatement } from './statements.ts';
import type { Folded, Work } from './work.ts';

export interface PlanDeps extends FoldAllDeps {
  /** Snapshots that show what positions of an earlier format show. */
  snapshotsLike(resource: Resource, stored: Positions): Snapshots;
}

/** All that some work changes. Making it writes nothing. */
export interface Plan extends Folded {
  readonly writes: Positions;
  /** As it should be once the writes are made, apart from the webhooks that are `added`. */
  readonly log: Log;
  readonly newBase?: Base;
  /** Records to replay, since today's profile makes their status untrue. */
  readonly untrue: readonly LogEntry[];
  /** Why the work cannot be done. The plan then only keeps the book and the history true to the stored positions. */
  readonly refusal?: string;
}

/** A rebuild that would lose something. The message says what an operator can run. */
export class CannotRebuild extends Error {}

export const BEFORE_THE_BASE =
  'it is older than webhooks that retention has deleted, so it can no longer be put in its place';

const NO_WRITES: Positions = { resource: undefined, urs: new Map() };

/** Ranks above every statement. */
const END = '~';

export function needsRebuild({ reading, isUpgradeRefused }: Log, now: ProfileFingerprint): boolean {
  return isUpgradeRefused === true || (reading !== undefined && readsDifferently(reading, now));
}

/** The first rank whose place in the fold some work can change. */
function firstRankOf({ statement, dismissal }: Work, { unfinishedFrom = END }: Log): string {
  const own = statement?.rank ?? (dismissal ? END : START);
  return own < unfinishedFrom ? own : unfinishedFrom;
}

function checkAfterBase(statement: Statement | undefined, closedThrough = START): void {
  if (statement && statement.rank <= closedThrough) throw new InvalidPayload(BEFORE_THE_BASE, { kind: 'TOO_OLD' });
}

/** Works out what a resource's positions should be: from their snapshots if that is enough, and otherwise from the start. */
export async function plan(
  deps: PlanDeps,
  resource: Resource,
  log: Log,
  work: Work,
  loadProgress: () => Promise<Progress>,
  outOfTime: OutOfTime,
): Promise<Plan> {
  const reading = deps.readers.fingerprintOf(resource.collection);
  const own = work.webhook?.voided ? await readStatement(deps, work.webhook) : work.statement;
  checkAfterBase(own, log.closedThrough);
  const context = contextOf(deps, work);
  const nextLog = { ...log, reading, isUpgradeRefused: undefined, unfinishedFrom: undefined };

  const from = needsRebuild(log, reading) ? START : firstRankOf(work, log);
  const tail = from === START ? undefined : await foldTail(deps, resource, log, from, work);
  if (tail)
    return { ...tail, writes: revise(resource, tail.stored, tail.snapshots, context), log: nextLog, untrue: [] };

  const all = await foldAll(deps, resource, log, work, await loadProgress(), outOfTime);
  const { stored, isUpgrade, base } = all;
  const cause = isUpgrade ? undefined : needsRebuild(log, reading) ? 'REBUILD' : context.cause;
  const writes = revise(resource, stored, all.snapshots, { ...context, cause });
  const newBase = all.isBaseNew ? base : undefined;
  const closedThrough = base && base.through > (log.closedThrough ?? START) ? base.through : log.closedThrough;
  checkAfterBase(own, closedThrough);

  const refusal = refusalOf(resource, all, writes, reading, work);
  if (!refusal) return { ...all, writes, newBase, log: { ...nextLog, closedThrough } };
  if (!isUpgrade) {
    if (log.unfinishedFrom === undefined) throw new CannotRebuild(refusal);
    // What an earlier attempt wrote must still reach the book. Its fold stays unfinished until the profile allows it.
    return { ...all, from: log.unfinishedFrom, writes: NO_WRITES, log, added: [], untrue: [], refusal };
  }
  // The book cannot show positions of an earlier format, so they are brought in as they are.
  const snapshots = deps.snapshotsLike(resource, stored);
  return {
    ...all,
    snapshots,
    writes: revise(resource, stored, snapshots, { ...context, webhook: undefined, cause: undefined }),
    newBase,
    log: { ...nextLog, reading: all.readWith ?? reading, isUpgradeRefused: true, closedThrough },
    added: all.added.filter(({ rank }) => rank !== work.statement?.rank),
    untrue: [],
    refusal,
  };
}

function contextOf({ readers }: PlanDeps, { webhook, dismissal }: Work): RevisionContext {
  const now = new Date();
  const month = dayInSaoPaulo(now.getTime()).slice(0, 7);
  let cause: RestatementCause = webhook ? 'LATE' : 'REBUILD';
  if (webhook?.trail?.at(-1)?.action === 'ACCEPT') cause = 'ACCEPT';
  if (webhook?.voided) cause = 'VOID';
  return { at: now.toISOString(), month, settings: readers.settings, webhook, dismissal, cause };
}

/** The position as it was stored before a write. */
export function storedBefore({ resource, urs }: Positions, { address }: Position): Position | undefined {
  return address.urId === undefined ? resource : urs.get(address.urId);
}

/** The writes that change what a position shows. */
export function revisedIn(stored: Positions, writes: Positions): Position[] {
  return allOf(writes).filter((position) => position.revision > (storedBefore(stored, position)?.revision ?? 0));
}

/**
 * A deploy that forgot the profile looks like any other change of it. So an automatic rebuild stops if it would lose
 * data. One that an operator asked for goes on.
 */
function refusalOf(
  resource: Resource,
  all: FoldedAll,
  writes: Positions,
  reading: ProfileFingerprint,
  { rebuild }: Work,
) {
  const { readWith = reading, base, lost, stored } = all;
  const { collection, id } = resource;
  const command = `veflow-webhooks rebuild ${collection.slice(0, -1)} ${/^[\w-]{1,60}$/.test(id) ? id : quoted(id)}`;
  if (base && readsDifferently(readWith, reading) && rebuild !== 'KEEP') {
    return `some webhooks of ${pathOf(resource)} have expired, so it cannot be read with a changed profile. Deploy the earlier profile, or run \`${command} --keep\``;
  }
  if (rebuild) return undefined;
  const advice = `Mend the profile or, if this is meant, run \`${command}\``;
  if (lost) return `the profile no longer reads webhook ${lost}, which this position rests on. ${advice}`;
  const entries = entriesLost(readWith, reading);
  if (entries.length === 0 || revisedIn(stored, writes).length === 0) return undefined;
  return `the profile no longer has ${entries.join(', ')}, with which this position was read. ${advice}`;
}
