import { firstPage, type SortKey } from '../../domain/book/first-page.ts';
import type { SORT_FIELDS } from '../../domain/book/vocabulary.ts';
import { UNDATED } from '../../domain/positions/position.ts';
import { type BookDeps, type Question, type Row, rowsFor } from './rows.ts';

export interface Sorting {
  readonly sort: (typeof SORT_FIELDS)[number];
  readonly descending: boolean;
}

/** A page by due date stops at the end of a month once it has looked at this many, and gives a cursor. */
const MOST_LINES_SEEN = 50_000;
const FIRST_SHEETS = 100;

/** The next matching URs, and where to go on from if there may be more. Only today's list by due date stops early. */
export async function rowsAfter(deps: BookDeps, question: Question, sorting: Sorting, limit: number, after?: SortKey) {
  const { sort, descending } = sorting;
  const sortValueOf = ({ ur, figures }: Row) =>
    sort === 'acquirer' || sort === 'scheme' || sort === 'merchant' ? ur[sort] : figures[sort];
  const page = firstPage<Row>(limit, after, descending);

  const isByMonth = sort === 'dueDate' && !descending && !question.isPast;
  const range = { from: after && String(after[0] ?? UNDATED).slice(0, 7), firstPage: FIRST_SHEETS };
  let [seenInAll, current] = [0, ''];
  let unread: SortKey | undefined;
  for await (const { month, seen, rows } of rowsFor(deps, question, isByMonth ? range : {})) {
    if (isByMonth && month !== current && (page.isFull() || seenInAll >= MOST_LINES_SEEN)) {
      unread = [month === UNDATED ? null : month, '', ''];
      break;
    }
    [seenInAll, current] = [seenInAll + seen, month];
    for (const row of rows) page.offer([sortValueOf(row), row.ownerId, row.ur.id], row);
  }
  const { found, next } = page.result();
  return { found, next: next ?? unread };
}
