import type { SortKey } from '../../domain/book/first-page.ts';
import { firstPage } from '../../domain/book/first-page.ts';
import type { SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import { UNDATED } from '../../domain/positions/position.ts';
import type { BookDeps, Question, Row } from './rows.ts';
import { rangeFor, rowsFor, rowsIn } from './rows.ts';
import { unsortedPage } from './unsorted.ts';

export interface Sorting {
  readonly sort: (typeof SORT_FIELDS)[number] | 'none';
  readonly descending: boolean;
}

/** A page by due date stops at the end of a month once it has looked at this many, and gives a cursor. */
const MOST_LINES_SEEN = 50_000;
const FIRST_CHUNKS = 100;

/** The next matching URs, and where to go on from if there may be more. */
export async function rowsAfter(deps: BookDeps, question: Question, sorting: Sorting, limit: number, after?: SortKey) {
  const { sort, descending } = sorting;
  const { contract, agenda } = question.filters;
  if (sort === 'none' && agenda === undefined) {
    return unsortedPage(
      deps.book,
      rangeFor(question),
      { limit, cursor: after },
      question.outOfTime,
      (contractId, line) => rowsIn(contractId, [line], question),
    );
  }

  const field = sort === 'none' ? 'dueDate' : sort;
  const sortValueOf = ({ ur, figures }: Row) =>
    field === 'acquirer' || field === 'scheme' || field === 'merchant' ? ur[field] : figures[field];
  const page = firstPage<Row>(limit, after, descending);

  // Only today's whole list by due date can stop early.
  const isByMonth = sort === 'dueDate' && !descending && !question.isPast && (contract ?? agenda) === undefined;
  const dueFrom = after ? String(after[0] ?? UNDATED).slice(0, 7) : rangeFor(question).dueFrom;
  const range = isByMonth ? { dueFrom, isByDueDate: true, firstPage: FIRST_CHUNKS } : {};
  let [seenInAll, current] = [0, ''];

  for await (const { month, isEarly, seen, rows } of rowsFor(deps, question, range)) {
    if (isByMonth && !isEarly && month !== current) {
      const unread = [month, '', ''];
      if (current && (page.isFullBefore(unread) || seenInAll >= MOST_LINES_SEEN)) return page.result(unread);
      current = month;
    }
    seenInAll += seen;
    for (const row of rows) page.offer([sortValueOf(row), row.ownerId, row.ur.id], row);
  }
  return page.result();
}
