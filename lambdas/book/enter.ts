import type { Line } from '../../domain/book/line.ts';
import { lineOf } from '../../domain/book/line.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { isSame } from '../../domain/values/same-json.ts';
import { compare } from '../../domain/values/sorted.ts';
import { writeAll } from '../aws/write-all.ts';
import type { BookChunk, BookStore } from './book-store.ts';

/** A settlement rewrites one chunk. This many usual lines take about 4 KB. */
const LINES_PER_CHUNK = 100;
/** A chunk of URs with long lives has fewer lines, so that it fits in an item. A step is stored in at most 30 bytes. */
const BYTES_PER_CHUNK = 300_000;

const sizeOf = ({ steps, ...rest }: Line) => 30 * steps.length + Buffer.byteLength(JSON.stringify(rest));
const isTooLarge = (lines: readonly Line[]) => lines.reduce((sum, line) => sum + sizeOf(line), 0) > BYTES_PER_CHUNK;

/**
 * Makes the book agree with some positions of one resource. It writes only what differs. `confirm` throws unless the
 * positions are the latest. It runs once the chunks have been read, so a slow writer cannot undo a later one's entry.
 */
export async function enterInBook(
  book: BookStore,
  positions: readonly Position[],
  confirm?: () => Promise<unknown>,
): Promise<void> {
  const contractId = positions[0]?.address.id ?? '';
  const urs = positions.filter(({ month }) => month) as Position<UrState>[];

  const changedByMonth = await writeAll(
    Map.groupBy(urs, ({ month }) => month),
    async ([month = '', ofMonth]) => {
      const wanted = new Map(ofMonth.map((ur) => [ur.address.urId ?? '', lineOf(ur)]));
      return changedChunks(await book.ofMonth(contractId, month), wanted, { contractId, month });
    },
  );
  await confirm?.();
  await writeAll(changedByMonth, async (changed) => {
    // One at a time, so that the second of two writers finds out. A line that moves is added before it is taken out.
    for (const chunk of changed.reverse()) await book.save(chunk);
  });
}

/** `wanted` has the line that each UR should have, or undefined for one that should have none. */
function changedChunks(
  held: BookChunk[],
  wanted: Map<string, Line | undefined>,
  place: Pick<BookChunk, 'contractId' | 'month'>,
) {
  const unplaced = new Map(wanted);
  const inOrder = held.toSorted((a, b) => a.number - b.number);
  const replaced = (line: Line) => (wanted.has(line.id) ? unplaced.delete(line.id) && wanted.get(line.id) : line);
  const pages = inOrder.map(({ lines }) => lines.flatMap((line) => replaced(line) || []));

  // URs of one day are settled together, so they are kept together.
  const dueDateOf = ({ steps }: Line) => steps.at(-1)?.dueDate ?? '';
  const added = [...unplaced.values()].filter((line) => line !== undefined);
  for (const line of added.sort((a, b) => compare(dueDateOf(a), dueDateOf(b)))) {
    const last = pages.at(-1);
    if (last && last.length < LINES_PER_CHUNK) last.push(line);
    else pages.push([line]);
  }

  // Of a chunk that has grown too large, half of the wanted lines go to a new one. The others are not ours to lose.
  for (let number = 0; number < pages.length; ) {
    const lines = pages[number] ?? [];
    const own = lines.filter(({ id }) => wanted.has(id));
    if (own.length > 0 && lines.length > 1 && isTooLarge(lines)) {
      const moving = own.slice(Math.floor(own.length / 2));
      pages[number] = lines.filter((line) => !moving.includes(line));
      pages.push(moving);
    } else number++;
  }

  return pages.flatMap((lines, number) => {
    lines.sort((a, b) => compare(a.id, b.id));
    return isSame(lines, inOrder[number]?.lines) ? [] : { ...inOrder[number], ...place, number, lines };
  });
}
