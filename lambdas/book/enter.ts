import { type Line, lineOf } from '../../domain/book/line.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { isSame } from '../../domain/values/same-json.ts';
import { compare } from '../../domain/values/sorted.ts';
import { writeAll } from '../aws/write-all.ts';
import type { BookChunk, BookStore } from './book-store.ts';

/** A settlement rewrites one chunk, and totals read them all. This many usual lines take about 4 KB. */
const LINES_PER_CHUNK = 100;
/** As JSON. A chunk of URs with long lives has fewer lines, so that it fits in an item and stays cheap to write. */
const CHARACTERS_PER_CHUNK = 200_000;

const sizeOf = (line: Line) => JSON.stringify(line).length;

/**
 * Makes the book agree with some positions of one resource. It writes only what differs. `confirm` throws unless the
 * positions are the latest. It runs once the chunks have been read, so a slow writer cannot undo a later one's entry.
 */
export async function enterInBook(
  book: BookStore,
  positions: readonly Position[],
  confirm?: () => Promise<unknown>,
): Promise<void> {
  const wanted = (positions as Position<UrState>[]).flatMap((ur) =>
    (ur.months ?? []).map((month, index) => ({
      month,
      id: ur.address.urId ?? '',
      line: index === 0 ? lineOf(ur) : undefined,
    })),
  );
  const contractId = positions[0]?.address.id ?? '';
  const changedByMonth = await writeAll(
    Map.groupBy(wanted, ({ month }) => month),
    async ([month = '', ofMonth]) => {
      const lines = new Map(ofMonth.map(({ id, line }) => [id, line]));
      return changedChunks(await book.ofMonth(contractId, month), lines, { contractId, month });
    },
  );
  await confirm?.();
  await writeAll(changedByMonth, async (changed) => {
    // One at a time, so that of two writers who chose different chunks for a line, the second finds out.
    for (const chunk of changed) await book.save(chunk);
  });
}

/** `wanted` has the line that each UR should have in this month, or undefined for one that should have none. */
function changedChunks(
  held: BookChunk[],
  wanted: Map<string, Line | undefined>,
  place: Pick<BookChunk, 'contractId' | 'month'>,
) {
  const unplaced = new Map(wanted);
  const inOrder = held.toSorted((a, b) => a.number - b.number);
  const pages = inOrder.map(() => ({ lines: [] as Line[], size: 0 }));
  function fitOn(page: (typeof pages)[number], line: Line): boolean {
    const size = page.size + sizeOf(line);
    if (page.lines.length === LINES_PER_CHUNK || (page.lines.length > 0 && size > CHARACTERS_PER_CHUNK)) return false;
    page.lines.push(line);
    page.size = size;
    return true;
  }

  // A line stays on its chunk. If it has outgrown that, it is the one to move, since the others are not ours to lose.
  for (const [number, page] of pages.entries()) {
    const lines = inOrder[number]?.lines ?? [];
    page.lines = lines.filter(({ id }) => !wanted.has(id));
    page.size = page.lines.reduce((sum, line) => sum + sizeOf(line), 0);
    for (const { id } of lines) {
      const line = unplaced.get(id);
      if (line && fitOn(page, line)) unplaced.delete(id);
    }
  }
  // URs of one day are settled together, so they are kept together.
  const dueDateOf = ({ steps }: Line) => steps.at(-1)?.dueDate ?? '';
  const added = [...unplaced.values()].filter((line) => line !== undefined);
  for (const line of added.sort((a, b) => compare(dueDateOf(a), dueDateOf(b)))) {
    if (!pages.some((page) => fitOn(page, line))) pages.push({ lines: [line], size: sizeOf(line) });
  }
  return pages.flatMap((page, number) => {
    const lines = page.lines.sort((a, b) => compare(a.id, b.id));
    return isSame(lines, inOrder[number]?.lines) ? [] : { ...inOrder[number], ...place, number, lines };
  });
}
