import { firstPage, type SortKey } from '../../domain/book/first-page.ts';
import type { SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import { UNDATED } from '../../domain/positions/position.ts';
import { plain } from '../../domain/tables/headings.ts';
import { remembered } from '../../domain/values/lists.ts';
import { type BookDeps, type MatchingUr, matchesFor, type Question, rangeFor } from './read.ts';

export interface Sorting {
  readonly sort: (typeof SORT_FIELDS)[number];
  readonly descending: boolean;
  readonly limit: number;
  readonly cursor?: SortKey;
}

/** Once a page has looked at this many rows, it ends where it next can, and gives a cursor. */
const MOST_ROWS_SEEN = 50_000;
/** Names are cut to this length for sorting, since a cursor holds one. */
const LONGEST_SORT_NAME = 100;
/** How many chunks of each shard are read at first. */
const FIRST_CHUNKS = 100;

/** The next matching URs, and where to go on from if there may be more. */
export async function matchesAfter(deps: BookDeps, question: Question, { sort, descending, limit, cursor }: Sorting) {
  const { contract, agenda } = question.filters;
  const sortName = remembered((name) => plain(name).slice(0, LONGEST_SORT_NAME));
  function sortValueOf({ ur, figures }: MatchingUr) {
    if (sort === 'merchantName' || sort === 'acquirerName') {
      const name = ur[sort] ?? ur[sort === 'merchantName' ? 'merchant' : 'acquirer'];
      return name && sortName(name);
    }
    return sort === 'acquirer' || sort === 'scheme' || sort === 'merchant' ? ur[sort] : figures[sort];
  }
  const page = firstPage<MatchingUr>(limit, cursor, descending);

  // Only a page of today's whole list by due date can stop early.
  const isByMonth =
    limit < Infinity && sort === 'dueDate' && !descending && !question.isPast && (contract ?? agenda) === undefined;
  const dueFrom = cursor ? String(cursor[0] ?? UNDATED).slice(0, 7) : rangeFor(question).dueFrom;
  const range = isByMonth ? { dueFrom, isByDueDate: true, firstPage: FIRST_CHUNKS } : {};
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
