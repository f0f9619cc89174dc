import { firstPage, type SortKey } from '../../domain/book/first-page.ts';
import type { BookRow } from '../../domain/book/row.ts';
import type { SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import { UNDATED } from '../../domain/positions/position.ts';
import { plain } from '../../domain/tables/headings.ts';
import { remembered } from '../../domain/values/lists.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { type BookDeps, type MatchingUr, matchesFor, matchesIn, type Question, rangeFor, wholeChunks } from './read.ts';
import { type BookStore, type ChunkRange, placeOf } from './store.ts';

export interface Sorting {
  readonly sort: (typeof SORT_FIELDS)[number] | 'none';
  readonly descending: boolean;
}

/** Once a page has looked at this many rows, it ends where it next can, and gives a cursor. */
const MOST_ROWS_SEEN = 50_000;
/** A cursor holds it. */
const LONGEST_SORT_NAME = 100;
/** How many chunks of each shard are read at first. */
const FIRST_CHUNKS = { byDueDate: 100, unsorted: 10 };

/** The next matching URs, and where to go on from if there may be more. */
export async function matchesAfter(
  deps: BookDeps,
  question: Question,
  sorting: Sorting,
  limit: number,
  after?: SortKey,
) {
  const { sort, descending } = sorting;
  const { contract, agenda } = question.filters;
  if (sort === 'none' && agenda === undefined) {
    return unsortedPage(
      deps.book,
      rangeFor(question),
      { limit, cursor: after },
      question.outOfTime,
      (contractId, row) => matchesIn(contractId, [row], question),
    );
  }

  const field = sort === 'none' ? 'dueDate' : sort;
  const sortName = remembered((name) => plain(name).slice(0, LONGEST_SORT_NAME));
  function sortValueOf({ ur, figures }: MatchingUr) {
    if (field === 'merchantName' || field === 'acquirerName') {
      const name = ur[field] ?? ur[field === 'merchantName' ? 'merchant' : 'acquirer'];
      return name && sortName(name);
    }
    return field === 'acquirer' || field === 'scheme' || field === 'merchant' ? ur[field] : figures[field];
  }
  const page = firstPage<MatchingUr>(limit, after, descending);

  // Only a page of today's whole list by due date can stop early.
  const isByMonth =
    limit < Infinity && sort === 'dueDate' && !descending && !question.isPast && (contract ?? agenda) === undefined;
  const dueFrom = after ? String(after[0] ?? UNDATED).slice(0, 7) : rangeFor(question).dueFrom;
  const range = isByMonth ? { dueFrom, isByDueDate: true, firstPage: FIRST_CHUNKS.byDueDate } : {};
  let [seenInAll, current] = [0, ''];

  for await (const { month, isEarly, seen, matches } of matchesFor(deps, question, range)) {
    if (isByMonth && !isEarly && month !== current) {
      const unread = [month, '', ''];
      if (current && (page.isFullBefore(unread) || seenInAll >= MOST_ROWS_SEEN)) return page.result(unread);
      current = month;
    }
    seenInAll += seen;
    for (const match of matches) page.offer([sortValueOf(match), match.ownerId, match.ur.id], match);
  }
  return page.result();
}

/**
 * A page in the order in which the book is stored. It reads only what it shows, so a whole list costs one reading.
 * `itemsOf` gives what a row adds to the list.
 */
export async function unsortedPage<Item>(
  book: BookStore,
  range: ChunkRange,
  { limit, cursor }: { limit: number; cursor?: SortKey },
  outOfTime: OutOfTime,
  itemsOf: (contractId: string, row: BookRow) => Item[],
) {
  const page = firstPage<Item>(limit, cursor);
  const chunks = wholeChunks(
    book,
    { ...range, from: cursor && String(cursor[0]), firstPage: FIRST_CHUNKS.unsorted },
    outOfTime,
  );
  let [seen, current] = [0, ''];
  for await (const { month, contractId, rows } of chunks) {
    const place = placeOf(month, contractId);
    // A contract's month may have several chunks, whose rows are listed together by id.
    const unread = [place, '', 0];
    if (place !== current && (seen >= MOST_ROWS_SEEN || page.isFullBefore(unread))) return page.result(unread);
    [seen, current] = [seen + rows.length, place];
    for (const row of rows) {
      for (const [number, item] of itemsOf(contractId, row).entries()) page.offer([place, row.id, number], item);
    }
  }
  return page.result();
}
