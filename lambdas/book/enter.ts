import { type Line, lineOf } from '../../domain/book/line.ts';
import type { NewIds, Position } from '../../domain/positions/position.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { isSame } from '../../domain/values/same-json.ts';
import { compare } from '../../domain/values/sorted.ts';
import { writeAll } from '../aws/write-all.ts';
import type { BookChunk, BookStore } from './book-store.ts';

/** A settlement rewrites one chunk. This many usual lines take about 4 KB. */
const LINES_PER_CHUNK = 100;

/**
 * Makes the book agree with some positions of one resource. It writes only what differs. `confirm` throws unless the
 * positions are the latest. It runs once the chunks have been read, so a slow writer cannot undo a later one's entry.
 */
export async function enterInBook(
  book: BookStore,
  positions: readonly Position[],
  confirm?: () => Promise<unknown>,
  newIds?: NewIds,
): Promise<void> {
  const contractId = positions[0]?.address.id ?? '';
  const urs = positions.filter(({ month }) => month) as Position<UrState>[];

  const changedByMonth = await writeAll(
    Map.groupBy(urs, ({ month }) => month),
    async ([month = '', ofMonth]) => {
      const wanted = new Map(ofMonth.map((ur) => [ur.address.urId ?? '', lineOf(ur)]));
      const held = (await book.ofMonth(contractId, month)).sort((a, b) => a.number - b.number);
      return linesByChunk(held, wanted, newIds).flatMap((lines, number) =>
        isSame(lines, held[number]?.lines) ? [] : { ...held[number], contractId, month, number, lines },
      );
    },
  );
  await confirm?.();
  await writeAll(changedByMonth, async (changed) => {
    // In order, so that a writer who dies leaves no gap in the numbers.
    for (const chunk of changed) await book.save(chunk);
  });
}

/**
 * The lines that each chunk should have. `wanted` has each UR's, or undefined for a UR that should have none.
 * A UR never leaves its chunk, even for a new id. So any change to it is one write, and no reader sees it twice or not at all.
 */
function linesByChunk(held: readonly BookChunk[], wanted: ReadonlyMap<string, Line | undefined>, newIds?: NewIds) {
  const unplaced = new Map(wanted);
  const take = (id: string) => (unplaced.delete(id) ? (wanted.get(id) ?? []) : []);
  const chunks = held.map(({ lines }) => lines.flatMap((line) => (wanted.has(line.id) ? take(line.id) : line)));
  for (const [number, { lines }] of held.entries()) {
    chunks[number]?.push(...lines.flatMap(({ id }) => take(newIds?.get(id) ?? id)));
  }

  // URs of one day are settled together, so they are kept together.
  const dueDateOf = ({ steps }: Line) => steps.at(-1)?.dueDate ?? '';
  const added = [...unplaced.values()].filter((line) => line !== undefined);
  for (const line of added.sort((a, b) => compare(dueDateOf(a), dueDateOf(b)))) {
    const last = chunks.at(-1);
    if (last && last.length < LINES_PER_CHUNK) last.push(line);
    else chunks.push([line]);
  }
  return chunks.map((lines) => lines.sort((a, b) => compare(a.id, b.id)));
}
