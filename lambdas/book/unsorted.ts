import type { SortKey } from '../../domain/book/first-page.ts';
import { firstPage } from '../../domain/book/first-page.ts';
import type { Line } from '../../domain/book/line.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { BookChunk, BookStore, ChunkRange } from './book-store.ts';
import { placeOf } from './book-store.ts';
import { wholeChunks } from './rows.ts';

// A page in the order in which the book is stored. It reads only what it shows, so a whole list costs one reading.

/** With a selective filter, a page ends once it has looked at this many lines. */
const MOST_LINES_SEEN = 50_000;
const FIRST_CHUNKS = 10;

/** The lines of each month and contract in turn, by id. So a line keeps its place if it moves to another chunk. */
async function* inOrder(chunks: AsyncIterable<BookChunk>) {
  let held: { place: string; contractId: string; lines: Map<string, Line> } | undefined;
  for await (const { month, contractId, lines } of chunks) {
    const place = placeOf(month, contractId);
    if (held && held.place !== place) yield held;
    if (held?.place !== place) held = { place, contractId, lines: new Map() };
    for (const line of lines) held.lines.set(line.id, line);
  }
  if (held) yield held;
}

/** `itemsOf` gives what a line adds to the list. */
export async function unsortedPage<Item>(
  book: BookStore,
  range: ChunkRange,
  { limit, cursor }: { limit: number; cursor?: SortKey },
  outOfTime: OutOfTime,
  itemsOf: (contractId: string, line: Line) => Item[],
) {
  const page = firstPage<Item>(limit, cursor);
  const chunks = wholeChunks(book, { ...range, from: cursor && String(cursor[0]), firstPage: FIRST_CHUNKS }, outOfTime);
  let seen = 0;
  for await (const { place, contractId, lines } of inOrder(chunks)) {
    const unread = [place, '', 0];
    if (seen >= MOST_LINES_SEEN || page.isFullBefore(unread)) return page.result(unread);
    seen += lines.size;
    for (const line of lines.values()) {
      for (const [number, item] of itemsOf(contractId, line).entries()) page.offer([place, line.id, number], item);
    }
  }
  return page.result();
}
