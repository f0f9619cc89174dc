import { groupsOf, partyKeyOf } from '../../domain/book/groups.ts';
import { ageOf, shareOf, type Totals } from '../../domain/book/standing.ts';
import { AGES, type Age, type Grouping } from '../../domain/book/vocabulary.ts';
import { dueDayOf } from '../../domain/values/calendar.ts';
import { type BookDeps, type Question, type Row, rowsFor } from './rows.ts';

const noTotals = (): Totals => ({
  urs: 0,
  receivedCents: 0,
  upcomingCents: 0,
  overdueCents: 0,
  shortCents: 0,
  unreadable: 0,
});

function keyFor(groupBy: Grouping | undefined, today: string): (row: Row) => string | null {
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
  for await (const { rows } of rowsFor(deps, question, { withoutIds: question.filters.urId === undefined })) {
    for (const row of rows) {
      const [sums, share] = [grouped.sumsOf(keyOf(row), row.ur), shareOf(row.figures, row.standing)];
      sums.urs += share.urs;
      sums.receivedCents += share.receivedCents;
      sums.upcomingCents += share.upcomingCents;
      sums.overdueCents += share.overdueCents;
      sums.shortCents += share.shortCents;
      sums.unreadable += share.unreadable;
    }
  }
  const { totals, groups } = grouped.result();
  const placeOf = ({ key }: { key: string | null }) => (key === null ? AGES.length : AGES.indexOf(key as Age));
  if (groupBy === 'age') groups.sort((a, b) => placeOf(a) - placeOf(b));
  return { totals, groups: groupBy ? groups : [] };
}
