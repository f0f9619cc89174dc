import { hasParties, type PartyFilters } from '../../domain/book/filters.ts';
import { firstPage, type SortKey } from '../../domain/book/first-page.ts';
import { groupsOf, partyKeyOf } from '../../domain/book/groups.ts';
import { type BookRow, urOf } from '../../domain/book/row.ts';
import { lastDayOf } from '../../domain/book/summary.ts';
import type { RollGrouping } from '../../domain/book/vocabulary.ts';
import { type Restatement, restatementsOf } from '../../domain/positions/past-changes.ts';
import {
  addTo,
  type Entry,
  entriesOf,
  type Movements,
  noMovements,
  owedBy,
} from '../../domain/positions/rules/journal.ts';
import { ENTRY_FIGURES } from '../../domain/positions/statuses.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { type BookDeps, forEachRow, type Visit } from './read.ts';

// The reports that go by the day of an entry. They pass over the URs that were finished before their first day.

export interface JournalFilters extends PartyFilters {
  /** Inclusive bounds on the entry's day. */
  readonly from?: string;
  readonly to?: string;
}

/** Visits the rows of some parties that were not finished before a day. */
function forEachLiveRow({ book }: BookDeps, filters: PartyFilters, outOfTime: OutOfTime, liveSince = '', visit: Visit) {
  return forEachRow(book, { liveSince, contract: filters.contract }, outOfTime, (contractId, row) => {
    if (hasParties(row, filters) && lastDayOf(row) >= liveSince) visit(contractId, row);
  });
}

type Paging = { readonly limit: number; readonly cursor?: SortKey };

/** A page of entries by day, and a UR's in their order. */
export async function entriesAfter(
  deps: BookDeps,
  query: JournalFilters & Paging & { readonly movement?: keyof Movements },
  outOfTime: OutOfTime,
) {
  const { from = '', to = '~', movement, limit, cursor } = query;
  const isWanted = (entry: Entry) =>
    entry.step.day >= from && entry.step.day <= to && !(movement && entry[movement] === 0);
  const page = firstPage<[contractId: string, BookRow, Entry]>(limit, cursor);
  await forEachLiveRow(deps, query, outOfTime, cursor ? String(cursor[0]) : from, (contractId, row) => {
    for (const entry of entriesOf(row.steps).filter(isWanted)) {
      page.offer([entry.step.day, contractId, row.id, entry.number], [contractId, row, entry]);
    }
  });
  return page.result();
}

const noRoll = () => ({ openingCents: 0, ...noMovements(), closingCents: 0 });

type Roll = ReturnType<typeof noRoll>;

/** What was owed before `from`, what moved through `to`, and what was owed then. */
export async function rollForward(
  deps: BookDeps,
  filters: JournalFilters,
  groupBy: RollGrouping | undefined,
  outOfTime: OutOfTime,
) {
  const { from = '', to = '~' } = filters;
  const isByDate = groupBy === 'day' || groupBy === 'month';
  const grouped = groupsOf(groupBy, noRoll);

  await forEachLiveRow(deps, filters, outOfTime, filters.from, (contractId, row) => {
    for (const entry of entriesOf(row.steps)) {
      const { day } = entry.step;
      if (day > to) break;
      const dateKey = groupBy === 'month' ? day.slice(0, 7) : day;
      const sums = grouped.sumsOf(isByDate && day >= from ? dateKey : partyKeyOf(groupBy, contractId, row), row);
      sums.closingCents += owedBy(entry);
      if (day < from) sums.openingCents += owedBy(entry);
      else addTo(sums, entry);
    }
  });

  const { totals, groups } = grouped.result();
  if (!isByDate) {
    const hasFigure = (group: Roll) => group.openingCents !== 0 || ENTRY_FIGURES.some((name) => group[name] !== 0);
    return { totals, groups: groupBy ? groups.filter(hasFigure) : [] };
  }
  // Each day or month opens with what the one before it closed with.
  const periods = groups.filter(({ key }) => key !== null);
  let owed = totals.openingCents;
  for (const period of periods) {
    period.openingCents = owed;
    owed += owedBy(period);
    period.closingCents = owed;
  }
  return { totals, groups: periods };
}

/** A page of the changes that were made from a time on to months before another, oldest first. */
export async function restatementsAfter(
  deps: BookDeps,
  { since = '', before = '~', limit, cursor, ...filters }: PartyFilters & Paging & { since?: string; before?: string },
  outOfTime: OutOfTime,
) {
  const page = firstPage<[string, BookRow, Restatement]>(limit, cursor);
  await forEachLiveRow(deps, filters, outOfTime, since.slice(0, 10), (contractId, row) => {
    for (const [number, one] of restatementsOf(row).entries()) {
      if (one.at >= since && one.month < before)
        page.offer([one.at, contractId, row.id, number], [contractId, row, one]);
    }
  });
  const { found, next } = page.result();
  const items = found.map(({ value: [contractId, row, one] }) => ({
    ...urOf(contractId, row),
    ...one,
    webhookId: one.webhookId ?? null,
    owedCents: owedBy(one),
  }));
  return { items, next };
}
