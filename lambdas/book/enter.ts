import { amountAt } from '../../domain/book/filters.ts';
import { type BookRow, bookRowOf } from '../../domain/book/row.ts';
import type { NewIds, Position } from '../../domain/positions/position.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { isSame } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { writeAll } from '../aws/table.ts';
import type { BookDeps } from './read.ts';
import type { BookChunk } from './store.ts';

/** A settlement rewrites one chunk. This many usual rows take about 4 KB. */
const ROWS_PER_CHUNK = 100;

/**
 * Makes the book agree with some positions of one resource, and writes only the chunks that differ.
 * `confirm` throws if the positions have changed since they were read. It runs after the chunks are read and before
 * they are written, so a slow writer fails either there or on the chunk's stamp, and never puts older rows back.
 */
export async function enterInBook(
  { book, readers }: Pick<BookDeps, 'book' | 'readers'>,
  positions: readonly Position[],
  confirm?: () => Promise<unknown>,
  newIds?: NewIds,
): Promise<void> {
  const contractId = positions[0]?.address.id ?? '';
  const urs = positions.filter(({ month }) => month) as Position<UrState>[];
  function rowOf(ur: Position<UrState>): BookRow | undefined {
    const [row, constitutedCents] = [bookRowOf(ur), amountAt('constitutedCents', ur.view, readers)];
    return row && { ...row, lastSent: { removed: ur.view.removed === true, constitutedCents } };
  }

  const byMonth = Map.groupBy(urs, ({ month }) => month);
  const changedByMonth = await writeAll(byMonth, async ([month = '', ofMonth]) => {
    const wanted = new Map(ofMonth.map((ur) => [ur.address.urId ?? '', rowOf(ur)]));
    const held = (await book.ofMonth(contractId, month)).sort((a, b) => a.number - b.number);
    return rowsByChunk(held, wanted, newIds).flatMap((rows, number) =>
      isSame(rows, held[number]?.rows) ? [] : { ...held[number], contractId, month, number, rows },
    );
  });
  await confirm?.();
  await writeAll(changedByMonth, async (changed) => {
    // In order, so that a writer who dies leaves no gap in the numbers.
    for (const chunk of changed) await book.save(chunk);
  });
}

/**
 * The rows that each chunk should have. `wanted` has each UR's, or undefined for a UR that should have none.
 * A UR never leaves its chunk, even for a new id. So any change to it is one write, and no reader sees it twice or not at all.
 */
function rowsByChunk(held: readonly BookChunk[], wanted: ReadonlyMap<string, BookRow | undefined>, newIds?: NewIds) {
  const unplaced = new Map(wanted);
  const take = (id: string) => (unplaced.delete(id) ? (wanted.get(id) ?? []) : []);
  const chunks = held.map(({ rows }) => rows.flatMap((row) => (wanted.has(row.id) ? take(row.id) : row)));
  for (const [number, { rows }] of held.entries()) {
    chunks[number]?.push(...rows.flatMap(({ id }) => take(newIds?.get(id) ?? id)));
  }

  // URs of one day are settled together, so they are kept together.
  const dueDateOf = ({ steps }: BookRow) => steps.at(-1)?.dueDate ?? '';
  const added = [...unplaced.values()].filter((row) => row !== undefined);
  for (const row of added.sort((a, b) => compare(dueDateOf(a), dueDateOf(b)))) {
    const last = chunks.at(-1);
    if (last && last.length < ROWS_PER_CHUNK) last.push(row);
    else chunks.push([row]);
  }
  return chunks.map((rows) => rows.sort((a, b) => compare(a.id, b.id)));
}
