import { setImmediate } from 'node:timers/promises';
import type { Line } from '../../domain/book/line.ts';
import { fromSegment, toSegment } from '../../domain/values/ids.ts';
import { compare, mergeSorted } from '../../domain/values/sorted.ts';
import { FORMAT, shardKey, shardKeys } from '../aws/layout.ts';
import { between, type Key, type Stamped, startingWith, type Table } from '../aws/table.ts';
import { discrepancyKeys } from '../positions/discrepancy-index.ts';
import { type PackedLines, packLines, unpackLines } from './chunk-format.ts';

const BOOK = 'book';

/** Up to a hundred lines of one contract and one due month. Reports read these, and not an item for each UR. */
export interface BookChunk extends Stamped {
  readonly contractId: string;
  readonly month: string;
  /** Among those of its contract and month. */
  readonly number: number;
  readonly lines: readonly Line[];
}

interface Item extends Key, Stamped, PackedLines {
  readonly format: number;
}

export interface ChunkRange {
  /** Inclusive bounds on the due month. */
  readonly from?: string;
  readonly to?: string;
  readonly contract?: string;
  /** Whether the lines are to have their discrepancies and restatements. */
  readonly withNotes?: boolean;
  /** For a caller who only adds figures up. Every `id` and `webhookId` is then empty. */
  readonly withoutIds?: boolean;
  /** For a caller who may stop early, so that no shard is read far ahead. */
  readonly firstPage?: number;
}

const shardOf = (contractId: string) => shardKey(BOOK, contractId);
const prefixOf = (contractId: string, month: string) => `${month}#${toSegment(contractId)}#`;
const ofContractKey = (contractId: string) => `sheets#${toSegment(contractId)}`;

export const sortKeyOf = ({ contractId, month, number }: BookChunk): string => prefixOf(contractId, month) + number;

export const isChunkKey = ({ pk }: Key): boolean => pk.startsWith(`${BOOK}#`);

function chunkOf(item: Item): BookChunk {
  const [month = '', contract = '', number] = item.sk.split('#');
  // The upgrade enters every UR anew, over the chunks of an earlier format.
  const lines = item.format === FORMAT ? unpackLines(item) : [];
  return { contractId: fromSegment(contract), month, number: Number(number), lines, stamp: item.stamp };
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
  const getMany = async (keys: readonly Key[], attributes?: readonly string[]) =>
    (await table.getMany<Item>(keys, attributes)).sort((a, b) => compare(a.sk, b.sk)).map(chunkOf);

  return {
    getMany,

    ofMonth: (contractId: string, month: string): Promise<BookChunk[]> =>
      Array.fromAsync(table.each<Item>(startingWith(shardOf(contractId), prefixOf(contractId, month))), chunkOf),

    /** Throws `WriteConflict`. */
    async save(chunk: BookChunk): Promise<void> {
      const { contractId, month, number, lines, stamp } = chunk;
      const sk = sortKeyOf(chunk);
      await table.replace({
        pk: shardOf(contractId),
        sk,
        listKey: ofContractKey(contractId),
        listOrder: `${month}#${number}`,
        ...discrepancyKeys(
          sk,
          lines.flatMap(({ discrepancies = [] }) => discrepancies),
        ),
        ...packLines(lines),
        stamp,
      });
    },

    /** In order of month, and only to be read: they may lack some of their parts. */
    async *inMonths({ from, to, contract, withNotes, withoutIds, firstPage }: ChunkRange): AsyncGenerator<BookChunk> {
      const high = to && `${to}$`;
      if (from && high && from > high) return;
      const attributes = ['packed', ...(withoutIds ? [] : ['ids']), ...(withNotes ? ['notes'] : [])];
      if (contract !== undefined) {
        const keys = await Array.fromAsync(table.each(between('ByList', ofContractKey(contract), from, high)));
        yield* await getMany(keys, attributes);
        return;
      }
      const shards = shardKeys(BOOK).map((pk) => {
        const query = { ...between(undefined, pk, from, high), attributes };
        return firstPage ? table.each<Item>({ ...query, limit: firstPage }) : readingAhead(table.pages<Item>(query));
      });
      for await (const item of mergeSorted(shards, ({ sk }) => sk)) yield chunkOf(item);
    },
  };
}

export type BookStore = ReturnType<typeof bookStore>;
