import { ownsUrs, pathOf, type Resource } from '../../domain/positions/address.ts';
import { byRank, type RankedNotice, START, webhookIdIn } from '../../domain/positions/notice.ts';
import { snapshotsOf } from '../../domain/positions/position.ts';
import { type RevisionContext, revise } from '../../domain/positions/revise.ts';
import { type ContractState, factsOf, NEW_CONTRACT, nextContract } from '../../domain/positions/rules/contract.ts';
import { rulesVersionOf } from '../../domain/positions/rules/fold.ts';
import { foldFrom, rewound, stateOf } from '../../domain/positions/snapshots.ts';
import type { RestatementCause } from '../../domain/positions/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { isSame } from '../../domain/values/json.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { isOutOfDate, type Log } from '../positions/log-store.ts';
import { OutOfDate } from '../positions/position-store.ts';
import { foldAll, type Progress } from './fold-all.ts';
import {
  checkNotTooOld,
  type FoldDeps,
  type Folded,
  logEntryOf,
  type Plan,
  readNotice,
  recordsOf,
  type Work,
} from './work.ts';

/** Ranks above every notice. */
const END = '~';

/** Works out what a resource's positions should be: from their snapshots if that is enough, and otherwise from the start. */
export async function plan(
  deps: FoldDeps,
  resource: Resource,
  log: Log,
  work: Work,
  loadProgress: () => Promise<Progress>,
  outOfTime: OutOfTime,
): Promise<Plan> {
  if (isOutOfDate(log, resource, deps.readers)) throw new OutOfDate(resource);
  const own = work.webhook?.voided ? await readNotice(deps, work.webhook) : work.notice;
  checkNotTooOld(own, log.closedThrough);

  const isDone = (await isFoldedAlready(deps, resource, log, work)) || (await isLeftOutAlready(deps, log, work, own));
  const from = isDone ? END : firstRankOf(work, log);
  const toFold = isDone ? { urIds: own?.urs.map(({ id }) => id) } : work;
  const tail = from === START ? undefined : await foldTail(deps, resource, log, from, toFold);
  const folded = tail ?? (await foldAll(deps, resource, log, work, await loadProgress(), outOfTime));
  const writes = revise(resource, folded.stored, folded.snapshots, contextOf(deps, work));
  return { kind: 'planned', ...folded, writes, log: { ...log, ...upToDate(resource, deps.readers) } };
}

/** Whether this is a plain replay of a webhook that the log has at the same rank. Folding it again would change nothing. */
async function isFoldedAlready({ logs }: FoldDeps, resource: Resource, log: Log, { webhook, notice }: Work) {
  const isMereReplay = webhook?.wasApplied && !webhook.accepted && !webhook.acceptedFor;
  if (!isMereReplay || !notice || log.unfinishedFrom !== undefined) return false;
  return (await logs.entriesFrom(resource, log, notice.rank)).some(({ rank }) => rank === notice.rank);
}

/** Whether a void report is already out of its UR's state. When an undo voids 30, the first fold leaves out all 30. */
async function isLeftOutAlready({ positions }: FoldDeps, log: Log, { webhook, isTrial }: Work, own?: RankedNotice) {
  if (!webhook?.voided || !own?.report || isTrial || log.unfinishedFrom !== undefined) return false;
  const urIds = own.urs.map(({ id }) => id);
  const [ur] = (await positions.withUrs(own.resource, urIds)).urs.values();
  const ranks = ur?.snapshots.map(({ rank }) => rank) ?? [];
  // By its id, since it may have been given an earlier rank after it was folded.
  return ranks.some((rank) => rank < own.rank) && !ranks.map(webhookIdIn).includes(own.webhookId);
}

/** The first rank whose place in the fold some work can change. */
function firstRankOf({ notice, dismissal }: Work, { unfinishedFrom = END }: Log): string {
  const own = notice?.rank ?? (dismissal ? END : START);
  return own < unfinishedFrom ? own : unfinishedFrom;
}

export function contextOf({ readers }: Pick<FoldDeps, 'readers'>, { webhook, dismissal }: Work): RevisionContext {
  const now = new Date();
  const month = dayInSaoPaulo(now.getTime()).slice(0, 7);
  let cause: RestatementCause = webhook ? 'LATE' : 'REBUILD';
  // The review of a repeat is in the trail too, but does not queue the record.
  const act = webhook?.trail?.findLast(({ repeat }) => !repeat);
  if (act?.action === 'ACCEPT') cause = 'ACCEPT';
  if (webhook?.voided) cause = 'VOID';
  const dismissals = dismissal && [dismissal];
  return { at: now.toISOString(), month, settings: readers.settings, webhook, act, dismissals, cause };
}

export function upToDate({ collection }: Resource, readers: Readers) {
  return { profile: readers.fingerprintOf(collection), rules: rulesVersionOf(collection) };
}

/** A tail is held in memory. A longer one is left to the fold from the start, which reads one webhook at a time. */
const MOST_WEBHOOKS = 300;
const MOST_BYTES = 12_000_000;

/**
 * Folds the webhooks from a rank on, starting at the positions' snapshots from before it. Usually that is one new
 * webhook on the latest snapshots. Undefined if the snapshots do not reach back so far.
 */
export async function foldTail(deps: FoldDeps, resource: Resource, log: Log, from: string, work: Work) {
  const tail = await readTail(deps, resource, log, from, work);
  if (!tail) return undefined;
  const { notices, added } = tail;
  const isRepeated = work.notice !== undefined && added.length === 0;
  const mayBeHalfDone = isRepeated || log.unfinishedFrom !== undefined;
  const stored = mayBeHalfDone
    ? await deps.positions.withAllUrs(resource)
    : await readAffected(deps, resource, from, notices, work);

  const start = rewound(snapshotsOf(stored), from);
  if (!start) return undefined;
  const folding = foldFrom(start);
  for (const notice of notices) folding.add(notice);
  return { from, stored, snapshots: folding.snapshots(), added, mayBeHalfDone } satisfies Folded;
}

async function readTail(deps: FoldDeps, resource: Resource, log: Log, from: string, work: Work) {
  const entries = await deps.logs.entriesFrom(resource, log, from);
  if (entries.length > MOST_WEBHOOKS) return undefined;
  // Give up now if the snapshots do not reach back far enough, or these bodies would all be read twice.
  const position = entries.length > 2 ? (await deps.positions.withUrs(resource, [])).resource : undefined;
  if (position && !position.snapshots.some(({ rank }) => rank < from)) return undefined;
  const records = await recordsOf(deps, entries);
  if (records.values().reduce((sum, { bodyBytes }) => sum + bodyBytes, 0) > MOST_BYTES) return undefined;

  const { webhook, notice: own, isTrial } = work;
  const notices = own && (isTrial || !records.has(own.webhookId)) ? [own] : [];
  for (const record of records.values()) {
    if (record.voided || (isTrial && record.webhookId === own?.webhookId)) continue;
    const notice = await readNotice(deps, record);
    if (notice && pathOf(notice.resource) === pathOf(resource)) notices.push(notice);
  }
  // One of them has been given an earlier rank since the log took it.
  if (notices.some(({ rank }) => rank < from)) return undefined;

  const isNew = webhook && own && !entries.some(({ rank }) => rank === own.rank);
  return { notices: notices.sort(byRank), added: isNew ? [logEntryOf(webhook, own.rank)] : [] };
}

/** Reads the positions that some notices bear on, so that a webhook costs what it names and not its contract's life. */
async function readAffected(deps: FoldDeps, resource: Resource, from: string, notices: RankedNotice[], work: Work) {
  const { positions } = deps;
  const named = new Set([...notices.flatMap(({ urs }) => urs.map(({ id }) => id)), ...(work.urIds ?? [])]);
  const stored = await positions.withUrs(resource, named);
  if (!ownsUrs(resource.collection)) return stored;

  const snapshots = stored.resource?.snapshots ?? [];
  const start = stateOf(snapshots.filter(({ rank }) => rank < from))?.contract ?? NEW_CONTRACT;
  const contracts = snapshots.flatMap(({ rank, state }) => (rank >= from && state?.contract) || []);
  let contract = start;
  for (const notice of notices) {
    contract = nextContract(contract, notice);
    contracts.push(contract);
  }
  if (contracts.some((one) => !isSame(factsOf(one), factsOf(start)))) return positions.withAllUrs(resource);
  if (!start.list || !notices.some(({ isCompleteList }) => isCompleteList)) return stored;

  // A complete list also removes the URs that it leaves out. Only the URs of the previous list can be removed.
  const listed = await urIdsIn(deps, start.list);
  if (!listed) return positions.withAllUrs(resource);
  const leaving = listed.filter((id) => !named.has(id));
  if (leaving.length === 0) return stored;
  return { ...stored, urs: new Map([...stored.urs, ...(await positions.withUrs(resource, leaving)).urs]) };
}

async function urIdsIn(deps: FoldDeps, { eventId, webhookId }: NonNullable<ContractState['list']>) {
  const webhook = eventId && (await deps.webhooks.get({ externalProvider: 'veflow', externalEventId: eventId }));
  if (!webhook || webhook.webhookId !== webhookId || webhook.expiring) return undefined;
  return (await readNotice(deps, webhook))?.urs.map(({ id }) => id);
}
