import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import type { BookRow } from '../../domain/book/row.ts';
import { isStray, type Summary, summaryOf } from '../../domain/book/summary.ts';
import { monthBefore } from '../../domain/values/calendar.ts';
import { fromSegment, toSegment } from '../../domain/values/ids.ts';
import { chunksOf, compare, later, mergeSorted } from '../../domain/values/lists.ts';
import { OVERFLOW_PREFIX, shardKey, shardKeys } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Stamped, startingWith, type Table, writeAll } from '../aws/table.ts';
import { discrepancyKeys } from '../positions/discrepancy-index.ts';
import { columnsOf, rowsIn } from './chunk-format.ts';

const BOOK = 'book';

/** Up to a hundred rows of one contract, filed under the month in which they were first due. */
export interface BookChunk extends Stamped {
  readonly contractId: string;
  readonly month: string;
  /** Among those of its contract and month. */
  readonly number: number;
  readonly rows: readonly BookRow[];
  /** The overflow that it had when it was read, which `save` deletes. */
  readonly overflow?: Overflow;
}

interface Item extends Key, Stamped {
  readonly format: number;
  /** As JSON. */
  readonly summary: string;
  readonly packed: Uint8Array;
  readonly overflow?: Overflow;
  /** Format 4 packed these two apart. */
  readonly ids?: Uint8Array;
  readonly notes?: Uint8Array;
}

/** The bytes that a chunk's item has no room for. They are written before the item that names them, and never change. */
interface Overflow {
  readonly id: string;
  readonly items: number;
}

/** A chunk of which only the summary has been read. */
export interface Listed extends Key, Pick<BookChunk, 'contractId' | 'month'> {
  readonly summary: Summary;
}

/** Which chunks to read. More may come than were asked for, so a caller checks each row. */
export interface ChunkRange {
  /** Those with a row whose last day is this or later. */
  readonly liveSince?: string;
  /** Those with a row that is due in these months. */
  readonly dueFrom?: string;
  readonly dueTo?: string;
  readonly contract?: string;
  /** `skips` sees the summary of each chunk before a month, and says if its rows are not needed. Other bounds are ignored. */
  readonly summed?: { readonly before: string; readonly skips: (chunk: Listed) => boolean };
  /** Brings forward those with a row that is due before their month, so that none comes after it is due. */
  readonly isByDueDate?: boolean;
  /** For a caller who may stop early, so that no shard is read far ahead. */
  readonly firstPage?: number;
}

/** A stray is a chunk that reaches beyond its month. `isEarly` marks one that is given ahead of the months in range. */
type FoundChunk = BookChunk & { readonly isEarly?: true };

const CHUNKS_PER_READ = 400;
/** An item holds 400 KB. */
const BYTES_PER_ITEM = 350_000;
/** Sorts after every chunk's key. */
const END = '~';

const shardOf = (contractId: string) => shardKey(BOOK, contractId);
const prefixOf = (month: string, contractId: string): string => `${month}#${toSegment(contractId)}#`;
const ofContractKey = (contractId: string) => `sheets#${toSegment(contractId)}`;

export const sortKeyOf = ({ contractId, month, number }: BookChunk): string => prefixOf(month, contractId) + number;

export const isChunkKey = ({ pk }: Key): boolean => pk.startsWith(`${BOOK}#`);

const keysOf = ({ id, items }: Overflow): Key[] =>
  Array.from({ length: items }, (_, number) => ({ pk: OVERFLOW_PREFIX + id, sk: String(number).padStart(3, '0') }));

function rowsOf({ format, packed, ids, notes }: Item): BookRow[] {
  // The upgrade enters every UR anew, over the chunks of format 3.
  if (format < 4) return [];
  return rowsIn(ids && notes ? [unpack(packed), unpack(ids), unpack(notes)] : unpack(packed));
}

function listedOf({ pk, sk, summary }: Item): Listed | undefined {
  const [month = '', contract = ''] = sk.split('#');
  return summary ? { pk, sk, month, contractId: fromSegment(contract), summary: JSON.parse(summary) } : undefined;
}

/** The items of some pages. Each page is asked for before the one before it is used, so that waiting and work overlap. */
async function* readingAhead<T>(pages: AsyncIterator<T[]>): AsyncGenerator<T> {
  let page = await pages.next();
  while (!page.done) {
    const next = pages.next();
    // If the caller stops early, nobody is left to hear of a failure.
    next.catch(() => {});
    // The request leaves only when the event loop turns.
    await setImmediate();
    yield* page.value;
    page = await next;
  }
}

export function bookStore(table: Table) {
  async function chunkOf(item: Item): Promise<BookChunk> {
    const { pk, sk, stamp, overflow } = item;
    let { packed } = item;
    if (overflow) {
      const rest = await table.getMany<Item>(keysOf(overflow));
      if (rest.length < overflow.items) {
        const replacement = await table.get<Item>({ pk, sk });
        if (!replacement || replacement.stamp === stamp) throw new Error(`the chunk ${sk} has lost its overflow`);
        return chunkOf(replacement);
      }
      packed = Buffer.concat([item, ...rest.sort((a, b) => compare(a.sk, b.sk))].map((one) => one.packed));
    }
    const [month = '', contract = '', number] = sk.split('#');
    const rows = rowsOf({ ...item, packed });
    return { contractId: fromSegment(contract), month, number: Number(number), rows, stamp, overflow };
  }

  async function getMany(keys: readonly Key[]): Promise<BookChunk[]> {
    const items = (await table.getMany<Item>(keys)).sort((a, b) => compare(a.sk, b.sk));
    return Array.fromAsync(items, chunkOf);
  }

  /** All the shards of the table or of the index, in order of month. */
  function inOrder(index: 'ByStray' | undefined, low: string, high: string, limit?: number) {
    const shards = (low > high ? [] : shardKeys(BOOK)).map((pk) => {
      const query = between(index, pk, low || undefined, high);
      return limit ? table.each<Item>({ ...query, limit }) : readingAhead(table.pages<Item>(query));
    });
    return mergeSorted(shards, ({ sk }) => sk);
  }

  async function* withRows(keys: readonly Key[]) {
    for (const some of chunksOf(keys, CHUNKS_PER_READ)) yield* await getMany(some);
  }

  async function* unskipped({ before, skips }: NonNullable<ChunkRange['summed']>) {
    const keys: Key[] = [];
    await pMap(shardKeys(BOOK), async (pk) => {
      const summaries = { ...between(undefined, pk, undefined, before), attributes: ['summary'] };
      for await (const page of table.pages<Item>(summaries)) {
        keys.push(...page.flatMap((item) => listedOf(item) ?? []).filter((one) => !skips(one)));
      }
    });
    yield* withRows(keys);
    for await (const item of inOrder(undefined, before, END)) yield chunkOf(item);
  }

  /** The chunks in some months, and the strays of other months that reach into the range. */
  async function* inRange(range: ChunkRange): AsyncGenerator<FoundChunk> {
    const { liveSince = '', dueFrom = '', dueTo, isByDueDate, firstPage } = range;
    const [low, high] = [later(dueFrom, liveSince && monthBefore(liveSince.slice(0, 7))), dueTo ? `${dueTo}$` : END];

    // A chunk is filed under the month in which its URs were first due. Only a later change of date can put one in
    // an earlier month, so the strays of later months matter only to a range of due dates.
    const lastStray = dueFrom || dueTo || isByDueDate ? END : low;
    const strays = (await Array.fromAsync(lastStray ? inOrder('ByStray', '', lastStray) : [], listedOf))
      .filter((one) => one !== undefined)
      .filter(({ summary }) => summary.lastDay >= liveSince && summary.lastDue >= dueFrom && summary.firstDue < high);
    const isEarly = ({ sk, month, summary }: Listed) => sk < low || (isByDueDate && summary.firstDue < month);
    const early = new Map(strays.filter(isEarly).map((one) => [one.sk, one]));

    for await (const chunk of withRows([...early.values()])) yield { ...chunk, isEarly: true };
    for await (const item of inOrder(undefined, low, high, firstPage)) {
      if (!early.has(item.sk)) yield chunkOf(item);
    }
    yield* withRows(strays.filter(({ sk }) => sk > high && !early.has(sk)));
  }

  return {
    getMany,

    ofMonth: (contractId: string, month: string): Promise<BookChunk[]> =>
      Array.fromAsync(table.each<Item>(startingWith(shardOf(contractId), prefixOf(month, contractId))), chunkOf),

    /** Takes effect in one write, however large the chunk is. Throws `WriteConflict`. */
    async save(chunk: BookChunk): Promise<void> {
      const { contractId, month, number, rows, stamp } = chunk;
      const [pk, sk, summary] = [shardOf(contractId), sortKeyOf(chunk), summaryOf(month, rows)];
      const discrepancies = rows.flatMap((row) => row.discrepancies ?? []);
      const bytes = pack(columnsOf(rows));
      const partAt = (place: number) => bytes.subarray(place * BYTES_PER_ITEM, (place + 1) * BYTES_PER_ITEM);
      const items = Math.ceil(bytes.length / BYTES_PER_ITEM) - 1;
      const overflow = items > 0 ? { id: randomUUID(), items } : undefined;
      if (overflow)
        await writeAll(keysOf(overflow).entries(), ([place, key]) => table.put({ ...key, packed: partAt(place + 1) }));
      await table.replace({
        pk,
        sk,
        summary: JSON.stringify(summary),
        strayKey: isStray(month, summary) ? pk : undefined,
        listKey: ofContractKey(contractId),
        listOrder: `${month}#${number}`,
        ...discrepancyKeys(sk, discrepancies),
        packed: partAt(0),
        overflow,
        stamp,
      });
      if (chunk.overflow) await writeAll(keysOf(chunk.overflow), (key) => table.delete(key));
    },

    /** In order of month and contract, but for the strays. */
    async *find(range: ChunkRange): AsyncGenerator<FoundChunk> {
      const { contract, summed } = range;
      if (contract === undefined) return yield* summed ? unskipped(summed) : inRange(range);
      yield* await getMany(await Array.fromAsync(table.each(between('ByList', ofContractKey(contract)))));
    },
  };
}

export type BookStore = ReturnType<typeof bookStore>;
