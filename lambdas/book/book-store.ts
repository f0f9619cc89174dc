import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import type { Line } from '../../domain/book/line.ts';
import { isStray, type Summary, summaryOf } from '../../domain/book/summary.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { fromSegment, toSegment } from '../../domain/values/ids.ts';
import { monthBefore } from '../../domain/values/periods.ts';
import { compare, later, mergeSorted } from '../../domain/values/sorted.ts';
import { shardKey, shardKeys } from '../aws/layout.ts';
import { between, type Key, type Stamped, startingWith, type Table } from '../aws/table.ts';
import { discrepancyKeys } from '../positions/discrepancy-index.ts';
import { type PackedLines, packLines, unpackLines } from './chunk-format.ts';

const BOOK = 'book';

/** Up to a hundred lines of one contract, filed under the month in which they were first due. Reports read these, and not an item for each UR. */
export interface BookChunk extends Stamped {
  readonly contractId: string;
  readonly month: string;
  /** Among those of its contract and month. */
  readonly number: number;
  readonly lines: readonly Line[];
}

interface Item extends Key, Stamped, PackedLines {
  readonly format: number;
  /** As JSON. An earlier format's chunk has none. */
  readonly summary?: string;
}

/** A chunk of which only the summary has been read. */
export interface Listed extends Key, Pick<BookChunk, 'contractId' | 'month'> {
  readonly summary: Summary;
}

/** Which chunks to read. Others may come too, so a caller checks each line. */
export interface ChunkRange {
  /** Those with a line whose last day is this or later. */
  readonly liveSince?: string;
  /** Those with a line that is due in these months. */
  readonly dueFrom?: string;
  readonly dueTo?: string;
  readonly contract?: string;
  /** Those from this place on. */
  readonly from?: string;
  /** `skips` sees the summary of each chunk before a month, and says if its lines are not needed. Other bounds are ignored. */
  readonly summed?: { readonly before: string; readonly skips: (chunk: Listed) => boolean };
  /** Brings forward those with a line that is due before their month, so that none comes after it is due. */
  readonly isByDueDate?: boolean;
  /** Whether the lines are to have their discrepancies and their notes of past changes. */
  readonly withNotes?: boolean;
  /** For a caller who only adds figures up. Every `id` and `webhookId` is then empty. */
  readonly withoutIds?: boolean;
  /** For a caller who may stop early, so that no shard is read far ahead. */
  readonly firstPage?: number;
}

/** `isEarly` marks a stray that comes before the months that were asked for. */
type FoundChunk = BookChunk & { readonly isEarly?: true };

const CHUNKS_PER_READ = 400;
/** Sorts after every place. */
const END = '~';

const shardOf = (contractId: string) => shardKey(BOOK, contractId);
export const placeOf = (month: string, contractId: string): string => `${month}#${toSegment(contractId)}#`;
const ofContractKey = (contractId: string) => `sheets#${toSegment(contractId)}`;

export const sortKeyOf = ({ contractId, month, number }: BookChunk): string => placeOf(month, contractId) + number;

export const isChunkKey = ({ pk }: Key): boolean => pk.startsWith(`${BOOK}#`);

function chunkOf(item: Item): BookChunk {
  const [month = '', contract = '', number] = item.sk.split('#');
  // The upgrade enters every UR anew, over the chunks of format 3.
  const lines = item.format >= 4 ? unpackLines(item) : [];
  return { contractId: fromSegment(contract), month, number: Number(number), lines, stamp: item.stamp };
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
  const getMany = async (keys: readonly Key[], attributes?: readonly string[]) =>
    (await table.getMany<Item>(keys, attributes)).sort((a, b) => compare(a.sk, b.sk)).map(chunkOf);

  /** All the shards of the table or of the index, in order of month. */
  function inOrder(index: 'ByStray' | undefined, low: string, high: string, attributes?: string[], limit?: number) {
    const shards = (low > high ? [] : shardKeys(BOOK)).map((pk) => {
      const query = { ...between(index, pk, low || undefined, high), attributes };
      return limit ? table.each<Item>({ ...query, limit }) : readingAhead(table.pages<Item>(query));
    });
    return mergeSorted(shards, ({ sk }) => sk);
  }

  async function* withLines(keys: readonly Key[], attributes: string[]) {
    for (const some of chunksOf(keys, CHUNKS_PER_READ)) yield* await getMany(some, attributes);
  }

  async function* unskipped({ before, skips }: NonNullable<ChunkRange['summed']>, attributes: string[]) {
    const keys: Key[] = [];
    await pMap(shardKeys(BOOK), async (pk) => {
      for await (const page of table.pages<Item>({
        ...between(undefined, pk, undefined, before),
        attributes: ['summary'],
      })) {
        keys.push(...page.flatMap((item) => listedOf(item) ?? []).filter((one) => !skips(one)));
      }
    });
    yield* withLines(keys, attributes);
    for await (const item of inOrder(undefined, before, END, attributes)) yield chunkOf(item);
  }

  /** The chunks in some months, and the strays of other months that reach into the range. */
  async function* inRange(range: ChunkRange, attributes: string[]): AsyncGenerator<FoundChunk> {
    const { liveSince = '', dueFrom = '', dueTo, from = '', isByDueDate, firstPage } = range;
    const [low, high] = [later(dueFrom, liveSince && monthBefore(liveSince.slice(0, 7))), dueTo ? `${dueTo}$` : END];

    // Only a due date can stray to before its month.
    const lastStray = dueFrom || dueTo || isByDueDate ? END : low;
    const strays = (await Array.fromAsync(lastStray ? inOrder('ByStray', from, lastStray) : [], listedOf))
      .filter((one) => one !== undefined)
      .filter(({ summary }) => summary.lastDay >= liveSince && summary.lastDue >= dueFrom && summary.firstDue < high);
    const isEarly = ({ sk, month, summary }: Listed) => sk < low || (isByDueDate && summary.firstDue < month);
    const early = new Map(strays.filter(isEarly).map((one) => [one.sk, one]));

    for await (const chunk of withLines([...early.values()], attributes)) yield { ...chunk, isEarly: true };
    for await (const item of inOrder(undefined, later(low, from), high, attributes, firstPage)) {
      if (!early.has(item.sk)) yield chunkOf(item);
    }
    yield* withLines(
      strays.filter(({ sk }) => sk > high && !early.has(sk)),
      attributes,
    );
  }

  return {
    getMany,

    ofMonth: (contractId: string, month: string): Promise<BookChunk[]> =>
      Array.fromAsync(table.each<Item>(startingWith(shardOf(contractId), placeOf(month, contractId))), chunkOf),

    /** Throws `WriteConflict`. */
    async save(chunk: BookChunk): Promise<void> {
      const { contractId, month, number, lines, stamp } = chunk;
      const [pk, sk, summary] = [shardOf(contractId), sortKeyOf(chunk), summaryOf(month, lines)];
      await table.replace({
        pk,
        sk,
        summary: JSON.stringify(summary),
        strayKey: isStray(month, summary) ? pk : undefined,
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

    /** In order of place, and only to be read: they may lack some of their parts. */
    async *find(range: ChunkRange): AsyncGenerator<FoundChunk> {
      const { contract, from = '', summed, withNotes, withoutIds } = range;
      const attributes = ['packed', ...(withoutIds ? [] : ['ids']), ...(withNotes ? ['notes'] : [])];
      if (contract !== undefined) {
        const keys = await Array.fromAsync(table.each(between('ByList', ofContractKey(contract))));
        yield* await getMany(
          keys.filter(({ sk }) => sk >= from),
          attributes,
        );
      } else yield* summed ? unskipped(summed, attributes) : inRange(range, attributes);
    },
  };
}

export type BookStore = ReturnType<typeof bookStore>;
