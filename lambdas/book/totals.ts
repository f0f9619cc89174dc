import { hasFilter } from '../../domain/book/filters.ts';
import { groupsOf, partyKeyOf } from '../../domain/book/groups.ts';
import { addShare, ageOf, noTotals, shareOf } from '../../domain/book/standing.ts';
import { isDueIn } from '../../domain/book/summary.ts';
import { AGES, type Age, type Grouping } from '../../domain/book/vocabulary.ts';
import { NO_PARTIES } from '../../domain/positions/view.ts';
import { dueDayOf } from '../../domain/values/calendar.ts';
import { type BookDeps, type MatchingUr, matchesFor, type Question } from './read.ts';
import type { Listed } from './store.ts';

function keyFor(groupBy: Grouping | undefined, today: string): (match: MatchingUr) => string | null {
  if (groupBy === 'day') return ({ figures }) => figures.dueDate;
  if (groupBy === 'dueDay') return ({ figures }) => figures.dueDate && dueDayOf(figures.dueDate);
  if (groupBy === 'month') return ({ figures }) => figures.dueDate?.slice(0, 7) ?? null;
  if (groupBy !== 'age') return ({ ownerId, ur }) => partyKeyOf(groupBy, ownerId, ur);
  // The calendar is slow, and a book has few dates.
  const ages = new Map<string | null, Age | null>();
  return ({ figures: { dueDate }, standing }) => {
    if (standing === 'SETTLED' || standing === 'RELEASED') return null;
    if (!ages.has(dueDate)) ages.set(dueDate, ageOf(dueDate, standing, today));
    return ages.get(dueDate) ?? null;
  };
}

/** The book's totals on a day, in all and by group. It gives them whole, or throws `TooMuch`. */
export async function totalsOf(deps: BookDeps, question: Question, groupBy: Grouping | undefined) {
  const keyOf = keyFor(groupBy, question.today);
  const grouped = groupsOf(groupBy, noTotals);
  /** A finished chunk's own totals stand for its rows, if all of those count, and in one group. */
  function isTakenWhole({ contractId, month, summary }: Listed): boolean {
    const { totals, lastDay } = summary;
    if (!totals || lastDay > question.today || (groupBy === 'month' && !isDueIn(month, summary))) return false;
    const key = groupBy === 'month' ? month : partyKeyOf(groupBy, contractId, NO_PARTIES);
    addShare(grouped.sumsOf(key, NO_PARTIES), totals);
    return true;
  }
  const canTakeWhole = !hasFilter(question.filters) && [undefined, 'month', 'contract', 'age'].includes(groupBy);
  const summed = canTakeWhole ? { before: question.today.slice(0, 7), skips: isTakenWhole } : undefined;

  for await (const { matches } of matchesFor(deps, question, { summed })) {
    for (const match of matches)
      addShare(grouped.sumsOf(keyOf(match), match.ur), shareOf(match.figures, match.standing));
  }

  const { totals, groups } = grouped.result();
  const rankOf = ({ key }: { key: string | null }) => (key === null ? AGES.length : AGES.indexOf(key as Age));
  if (groupBy === 'age') groups.sort((a, b) => rankOf(a) - rankOf(b));
  return { totals, groups: groupBy ? groups : [] };
}
