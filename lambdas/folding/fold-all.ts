import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { byRank, START, webhookIdIn, withReceipt } from '../../domain/positions/notice.ts';
import { foldFrom, type Snapshots, UNBORN } from '../../domain/positions/snapshots.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { WriteConflict } from '../aws/table.ts';
import { type Base, currentBase } from '../positions/base-store.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import {
  checkNotTooOld,
  type FoldDeps,
  type Folded,
  logEntryOf,
  type NoticeDeps,
  readNotice,
  recordsOf,
  type Work,
} from './work.ts';

/** A fold from the start that is under way. It is plain data, so that it can be saved when the time runs out. */
export interface Folding {
  snapshots: Snapshots;
  /** In order of rank. */
  remaining: readonly FoldEntry[];
  /** How many there were at first. */
  readonly total: number;
}

/** `isTried` marks the webhook of a trial. An import that is tried in several requests has another rank in each. */
type FoldEntry = LogEntry & { readonly isTried?: boolean };

export interface Progress {
  folding?: Folding;
  added?: readonly LogEntry[];
}

const RECORDS_PER_READ = 100;
/** Comparing the result with the stored URs cannot be paused. If a preview lacks the time, its next request does it. */
const MS_TO_COMPARE_A_UR = 6;

/** Folds every webhook of a resource, from its base if it has one and otherwise from nothing. */
export async function foldAll(
  deps: FoldDeps,
  resource: Resource,
  log: Log,
  work: Work,
  progress: Progress,
  outOfTime: OutOfTime,
): Promise<Folded> {
  // A trial may take many short requests, and only its last needs the positions.
  const readFirst = work.isTrial ? undefined : await deps.positions.withAllUrs(resource);
  if (!progress.folding) {
    const base = await currentBase(deps, resource);
    // After a restore, the base can be ahead of the log.
    checkNotTooOld(work.notice, base?.through);
    const logged = await loggedWebhooks(deps, resource, log, base?.through ?? START);
    const entries = withOwnEntry(logged.entries, work);
    progress.added = entries.filter(({ rank }) => !logged.ranks.has(rank));
    progress.folding = foldingFrom(base, entries);
  }
  const { folding, added = [] } = progress;
  const hadWork = folding.remaining.length > 0;
  await foldRemaining(deps, resource, folding, work, outOfTime);
  if (work.isTrial && hadWork && outOfTime(MS_TO_COMPARE_A_UR * folding.snapshots.urs.length)) throw new RanOutOfTime();
  const stored = readFirst ?? (await deps.positions.withAllUrs(resource));
  return { from: START, stored, snapshots: folding.snapshots, added, mayBeHalfDone: true };
}

/** The log's webhooks after a rank, each at the rank of its earliest receipt, which the log may not have yet. */
export async function loggedWebhooks(deps: FoldDeps, resource: Resource, log: Log, after: string) {
  const logged = await deps.logs.entriesFrom(resource, log, after);
  const records = await recordsOf(deps, logged);
  const entries = new Map<string, LogEntry>();
  for (const entry of logged) {
    const record = records.get(webhookIdIn(entry.rank));
    const rank = record && withReceipt(entry.rank, record.firstReceipt ?? record.webhookId);
    if (rank) entries.set(rank, { ...entry, rank });
  }
  return { records, entries: [...entries.values()], ranks: new Set(logged.map(({ rank }) => rank)) };
}

/** With the webhook that is being applied or tried out. */
export function withOwnEntry(entries: readonly LogEntry[], { webhook, notice, isTrial }: Work): FoldEntry[] {
  const isReplaced = ({ rank }: LogEntry) =>
    rank === notice?.rank || (isTrial && webhookIdIn(rank) === webhook?.webhookId);
  const others = entries.filter((entry) => !isReplaced(entry));
  return webhook && notice ? [...others, { ...logEntryOf(webhook, notice.rank), isTried: isTrial }] : others;
}

export function foldingFrom(base: Base | undefined, entries: readonly LogEntry[]): Folding {
  const remaining = entries.filter(({ rank }) => rank > (base?.through ?? START)).sort(byRank);
  return { snapshots: base?.snapshots ?? { resource: UNBORN, urs: [] }, remaining, total: remaining.length };
}

/** Folds the remaining webhooks one at a time, so that no life has to fit in memory, and as far as the time allows. */
export async function foldRemaining(
  deps: NoticeDeps,
  resource: Resource,
  progress: Folding,
  { notice: own }: Work,
  outOfTime: OutOfTime,
): Promise<void> {
  async function noticeAt({ rank, isTried }: FoldEntry, record: Webhook | undefined) {
    if (isTried) return own;
    if (!record || withReceipt(rank, record.firstReceipt ?? record.webhookId) !== rank) {
      throw new WriteConflict(`webhook ${webhookIdIn(rank)} changed while it was being folded`);
    }
    const notice = record.voided ? undefined : await readNotice(deps, record);
    // The log also has the ranks that earlier profiles gave a webhook, and webhooks that now belong elsewhere.
    return notice?.rank === rank && pathOf(notice.resource) === pathOf(resource) ? notice : undefined;
  }

  const folding = foldFrom(progress.snapshots);
  const entries = progress.remaining;
  let done = 0;
  try {
    for (const some of chunksOf(entries, RECORDS_PER_READ)) {
      const records = await recordsOf(deps, some);
      for (const entry of some) {
        const notice = await noticeAt(entry, records.get(webhookIdIn(entry.rank)));
        if (notice) folding.add(notice);
        done++;
        if (outOfTime()) throw new RanOutOfTime();
      }
    }
  } finally {
    progress.snapshots = folding.snapshots();
    progress.remaining = entries.slice(done);
  }
}
