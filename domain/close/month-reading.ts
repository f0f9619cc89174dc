import { BookParties, type BookUr, bookUrOf } from '../bank/book-ur.ts';
import { type BookRow, presentEntry, stepOn, urOf } from '../book/row.ts';
import { standingOf } from '../book/standing.ts';
import { lastDayOf } from '../book/summary.ts';
import type { Standing } from '../book/vocabulary.ts';
import { addTo, entriesOf, type Figures, noMovements, outstandingOf, owedBy } from '../positions/rules/journal.ts';
import type { Parties } from '../positions/view.ts';
import { boundsOf, overdueThrough } from '../values/calendar.ts';
import { compare, compareNullsLast } from '../values/lists.ts';
import { keptTextOf, urMonthOf } from './kept-figures.ts';

export type OpenUr = ReturnType<typeof urOf> & Figures & { readonly standing: Standing };

/** What came in from one acquirer, for one scheme, on one day, less what was taken back. A buy-back and an opening's money are not in it. */
export interface Cash extends Pick<Parties, 'acquirer' | 'acquirerName' | 'scheme'> {
  readonly day: string;
  receivedCents: number;
}

/** All of a month's figures, from one look at each row of the book. So they tie, whatever changes meanwhile. */
export function monthReading(month: string) {
  const days = boundsOf(month);
  const lastOverdue = overdueThrough(days.to);
  const totals = { openingCents: 0, ...noMovements(), closingCents: 0 };
  const [open, entries, paid]: [OpenUr[], ReturnType<typeof presentEntry>[], BookUr[]] = [[], [], []];
  const [kept, cash, parties] = [[] as string[], new Map<string, Cash>(), new BookParties()];
  let fromOpeningsCents = 0;

  function add(contractId: string, row: BookRow): void {
    parties.add(row, lastDayOf(row));
    const all = entriesOf(row.steps);
    const own = urMonthOf(row, days, all);
    if (!own) return;
    kept.push(keptTextOf(contractId, row, own));

    addTo(totals, own);
    totals.openingCents += own.closingCents - owedBy(own);
    totals.closingCents += own.closingCents;
    const { acquirer, acquirerName, scheme } = row;
    for (const entry of all) {
      const { day, payer, dayFrom } = entry.step;
      if (day < days.from || day > days.to) continue;
      entries.push(presentEntry(contractId, row, entry));
      if (entry.receivedCents === 0 || payer) continue;
      if (dayFrom === 'OPENING') fromOpeningsCents += entry.receivedCents;
      else {
        const name = JSON.stringify([day, acquirer, scheme]);
        const receivedCents = entry.receivedCents + (cash.get(name)?.receivedCents ?? 0);
        cash.set(name, { day, acquirer, acquirerName, scheme, receivedCents });
      }
    }
    const ur = own.payments.length > 0 && bookUrOf(contractId, row);
    if (ur) paid.push(ur);

    const figures = stepOn(row, days.to);
    if (figures && own.closingCents > 0)
      open.push({ ...urOf(contractId, row), ...figures, standing: standingOf(figures, lastOverdue) });
  }

  function result() {
    const byUr = (a: { contractId: string; urId: string }, b: typeof a) =>
      compare(a.contractId, b.contractId) || compare(a.urId, b.urId);
    return {
      month,
      ...days,
      totals,
      open: open.sort((a, b) => compareNullsLast(a.dueDate, b.dueDate) || byUr(a, b)),
      entries: entries.sort((a, b) => compare(a.day, b.day) || byUr(a, b)),
      cash: [...cash].sort(([a], [b]) => compare(a, b)).map(([, row]) => row),
      fromOpeningsCents,
      paid,
      parties,
      keptText: kept.join('\n'),
    };
  }

  return { add, result };
}

export type MonthFigures = ReturnType<ReturnType<typeof monthReading>['result']>;

export function owedIn(urs: readonly OpenUr[]) {
  const sumOf = (standing: Standing) =>
    urs.reduce((sum, ur) => sum + (ur.standing === standing ? (outstandingOf(ur) ?? 0) : 0), 0);
  const [upcomingCents, overdueCents] = [sumOf('UPCOMING'), sumOf('OVERDUE')];
  return { upcomingCents, overdueCents, owedCents: upcomingCents + overdueCents };
}
