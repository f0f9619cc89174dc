import { firstPage, type SortKey } from '../../domain/book/first-page.ts';
import type { Line } from '../../domain/book/line.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { type BookStore, type ChunkRange, placeOf } from './book-store.ts';
import { wholeChunks } from './rows.ts';

// A page in the order in which the book is stored. It reads only what it shows, so a whole list costs one reading.

/** With a selective filter, a page ends once it has looked at this many lines. */
const MOST_LINES_SEEN = 50_000;
const FIRST_CHUNKS = 10;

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
  let [seen, current] = [0, ''];
  for await (const { month, contractId, lines } of chunks) {
    const place = placeOf(month, contractId);
    // A contract's month may have several chunks, whose lines are listed together by id.
    const unread = [place, '', 0];
    if (place !== current && (seen >= MOST_LINES_SEEN || page.isFullBefore(unread))) return page.result(unread);
    [seen, current] = [seen + lines.length, place];
    for (const line of lines) {
      for (const [number, item] of itemsOf(contractId, line).entries()) page.offer([place, line.id, number], item);
    }
  }
  return page.result();
}
