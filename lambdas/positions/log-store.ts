import { hash } from 'node:crypto';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { byRank, START } from '../../domain/positions/notice.ts';
import { rulesVersionOf } from '../../domain/positions/rules/fold.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { type ProfileFingerprint, readsDifferently } from '../../domain/senders/veflow/fingerprint.ts';
import { chunksOf, later } from '../../domain/values/lists.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Stamped, type Table, WriteConflict, writeAll } from '../aws/table.ts';

/** Leads to one webhook's record. */
export interface LogEntry {
  readonly rank: string;
  readonly externalProvider: string;
  readonly externalEventId: string;
}

/**
 * Which webhooks a resource's positions are the fold of. It is in the table itself, so unlike an index it never lags.
 * Every writer replaces this item before it changes a position and again after, so no two overlap unnoticed.
 */
export interface Log extends Stamped {
  /** The last few to be added. The others are in pages beside this item. */
  readonly latest: readonly LogEntry[];
  /** The highest rank of all. */
  readonly lastRank: string;
  /** The profile that the webhooks were read with, and the version of the rules that folded them. */
  readonly profile?: ProfileFingerprint;
  readonly rules?: number;
  /** A writer has begun to fold from this rank and has not ended, so positions, book and history may disagree. */
  readonly unfinishedFrom?: string;
  /** Names that writer's work, so that a retry can tell its own from another's. */
  readonly unfinishedWork?: string;
  /** Retention deletes the webhooks up to this rank, so none can be added or changed there. */
  readonly closedThrough?: string;
}

/** As a log's `rules`, this says that no fold made its positions, so they must be rebuilt. */
export const NO_RULES = 0;

/** Whether a resource's positions were made by other rules or under another profile than today's. */
export function isOutOfDate({ profile, rules = 1, stamp }: Log, { collection }: Resource, readers: Readers): boolean {
  if (stamp === undefined) return false;
  const isMisread = profile !== undefined && readsDifferently(profile, readers.fingerprintOf(collection));
  return isMisread || rules !== rulesVersionOf(collection);
}

export interface LogItem extends Key, Stamped {
  readonly packed: Uint8Array;
}

const [LOG, PAGE] = ['log', 'log#'];
/** With fewer than this, the log's own item stays within one write unit. */
const PER_PAGE = 8;

const EMPTY: Log = { latest: [], lastRank: START };

export const isLogKey = ({ pk, sk }: Key): boolean => !pk.includes('#') && sk === LOG;

export function logStore(table: Table) {
  const keyOf = (resource: Resource): Key => ({ pk: pathOf(resource), sk: LOG });

  function read({ packed, stamp }: LogItem): Log {
    // `reading` is what format 3 called the profile.
    const { reading, ...log } = unpack<Log & { reading?: ProfileFingerprint }>(packed);
    return { profile: reading, ...log, stamp };
  }

  async function get(resource: Resource): Promise<Log> {
    const item = await table.get<LogItem>(keyOf(resource));
    return item ? read(item) : EMPTY;
  }

  /** A page is named by its highest rank, so those from a rank on are one range. It is never changed. */
  async function addPage(resource: Resource, entries: LogEntry[]): Promise<void> {
    const packed = pack(entries);
    const sk = `${PAGE}${entries.at(-1)?.rank}#${hash('sha256', packed, 'base64url').slice(0, 12)}`;
    await table.put({ pk: pathOf(resource), sk, packed });
  }

  const pagesBetween = (resource: Resource, low: string, high: string) =>
    table.each<LogItem>(between(undefined, pathOf(resource), PAGE + low, PAGE + high));

  return {
    /** The log in an item that was read some other way. */
    read,

    get,

    /** Throws `WriteConflict` if anyone has saved it since it was read. */
    async checkUnchanged(resource: Resource, { stamp }: Log): Promise<void> {
      if ((await get(resource)).stamp !== stamp) throw new WriteConflict(`${pathOf(resource)} was taken over`);
    },

    /** In no order. A webhook whose rank has changed has an entry for each. */
    async entriesFrom(resource: Resource, log: Log, rank: string): Promise<LogEntry[]> {
      if (rank > log.lastRank) return [];
      const pages = await Array.fromAsync(pagesBetween(resource, rank, '~'));
      return [...pages.flatMap(({ packed }) => unpack<LogEntry[]>(packed)), ...log.latest].filter(
        (entry) => entry.rank >= rank,
      );
    },

    /** Throws `WriteConflict` if anyone has saved it since it was read. */
    async save(resource: Resource, { stamp, ...log }: Log, added: readonly LogEntry[] = []): Promise<Log> {
      const all = [...log.latest, ...added].sort(byRank);
      const isFull = all.length >= PER_PAGE;
      if (isFull) await writeAll(chunksOf(all, 100), (entries) => addPage(resource, entries));
      const saved = { ...log, latest: isFull ? [] : all, lastRank: later(log.lastRank, all.at(-1)?.rank ?? START) };
      return { ...saved, stamp: await table.replace({ ...keyOf(resource), packed: pack(saved), stamp }) };
    },

    async deletePagesThrough(resource: Resource, rank: string): Promise<void> {
      await writeAll(await Array.fromAsync(pagesBetween(resource, START, `${rank}$`)), (page) => table.delete(page));
    },
  };
}

export type LogStore = ReturnType<typeof logStore>;
