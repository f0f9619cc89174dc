import { BookParties, type BookUr, bookUrOf, KNOWN_FOR_DAYS } from '../../domain/bank/book-ur.ts';
import { lastCheckedDay } from '../../domain/bank/cover.ts';
import { daysOf, isBreak } from '../../domain/bank/days.ts';
import { bankLinesOf } from '../../domain/bank/lines.ts';
import { firstDayIn, NEAR_DAYS, proposalsOf } from '../../domain/bank/proposals.ts';
import { lastDayOf } from '../../domain/book/summary.ts';
import { addBankingDays, addDays } from '../../domain/values/calendar.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { forEachRow } from '../book/read.ts';
import type { BookStore } from '../book/store.ts';
import type { BankStore } from './store.ts';

// Whether a day ties is worked out when it is read, so it cannot go stale.

export interface BankDeps {
  readonly bank: BankStore;
  readonly book: BookStore;
}

type Days = { readonly from?: string; readonly to?: string };

const isWithin = ({ from = '', to = '~' }: Days, day: string) => from <= day && day <= to;

/** Some days' lines, and those days with the lines beside the payments of `urs`. */
export async function daysBeside(bank: BankStore, range: Days, urs: readonly BookUr[], parties: BookParties) {
  const records = await bank.records();
  const lines = bankLinesOf(await bank.linesOf(records.statements, range.from, range.to), records.assignments, parties);
  const days = daysOf(lines, urs, records).filter(({ day }) => isWithin(range, day));
  return { lines, days, statements: records.statements, checkedThrough: lastCheckedDay(records.statements) };
}

/** The same beside the whole book. */
export async function readDays({ bank, book }: BankDeps, range: Days, outOfTime: OutOfTime) {
  const [urs, parties] = [[] as BookUr[], new BookParties()];
  const liveSince = range.from && addDays(range.from, -KNOWN_FOR_DAYS);
  await forEachRow(book, { liveSince }, outOfTime, (contractId, row) => {
    const lastDay = lastDayOf(row);
    parties.add(row, lastDay);
    const ur = lastDay >= (range.from ?? '') && bookUrOf(contractId, row);
    if (ur) urs.push(ur);
  });
  return { ...(await daysBeside(bank, range, urs, parties)), urs, parties };
}

/**
 * Some days' breaks, each with its proposals. Those depend on the breaks of nearby days, and on any other that could
 * have the same URs. So it reads from some weeks before, and again from further back if a proposal has an older UR.
 */
export async function readBreaks(deps: BankDeps, range: Days, outOfTime: OutOfTime) {
  for (let from = range.from && addBankingDays(range.from, -NEAR_DAYS); ; ) {
    const { days, ...read } = await readDays(deps, { from: from && addBankingDays(from, -3 * NEAR_DAYS) }, outOfTime);
    const proposals = proposalsOf(days, read.urs);
    const rows = days.filter(({ day }) => isWithin(range, day)).flatMap(({ rows }) => rows.filter(isBreak));
    const breaks = rows.map((row) => ({ ...row, proposals: proposals.get(row) ?? [] }));

    const firstDay = firstDayIn(breaks.flatMap((one) => one.proposals));
    if (!from || !firstDay || firstDay >= from) return { breaks, ...read };
    from = firstDay;
  }
}
