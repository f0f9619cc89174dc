import { BookParties, type BookUr, bookUrOf, KNOWN_FOR_DAYS } from '../../domain/bank/book-ur.ts';
import { lastCheckedDay } from '../../domain/bank/cover.ts';
import { daysOf, isBreak } from '../../domain/bank/days.ts';
import { bankLinesOf } from '../../domain/bank/lines.ts';
import { firstDayIn, NEAR_DAYS, proposalsOf } from '../../domain/bank/proposals.ts';
import type { BankRecords } from '../../domain/bank/records.ts';
import { lastDayOf } from '../../domain/book/summary.ts';
import { addBankingDays, addDays } from '../../domain/values/calendar.ts';
import { notVoid } from '../../domain/values/lists.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { wholeChunks } from '../book/read.ts';
import type { BookStore } from '../book/store.ts';
import type { BankStore } from './store.ts';

// Whether a day ties is worked out when it is read, so it cannot go stale.

export interface BankDeps {
  readonly bank: BankStore;
  readonly book: BookStore;
}

export interface Days {
  readonly from?: string;
  readonly to?: string;
}

export async function readLines({ bank }: BankDeps, records: BankRecords, { from, to }: Days, parties: BookParties) {
  return bankLinesOf(await bank.linesOf(notVoid(records.statements), from, to), notVoid(records.assignments), parties);
}

/** What the bank's days need of the book, from a day on. */
export async function readBook({ book }: BankDeps, from: string | undefined, outOfTime: OutOfTime) {
  const [urs, parties] = [[] as BookUr[], new BookParties()];
  const liveSince = from && addDays(from, -KNOWN_FOR_DAYS);
  for await (const { contractId, rows } of wholeChunks(book, { liveSince }, outOfTime)) {
    for (const row of rows) {
      const lastDay = lastDayOf(row);
      parties.add(row, lastDay);
      const ur = lastDay >= (from ?? '') && bookUrOf(contractId, row);
      if (ur) urs.push(ur);
    }
  }
  return { urs, parties };
}

const isWithin = ({ from = '', to = '~' }: Days, day: string) => from <= day && day <= to;

/** Some days' lines beside their payments. */
export async function readDays(deps: BankDeps, range: Days, outOfTime: OutOfTime) {
  const [records, { urs, parties }] = await Promise.all([deps.bank.records(), readBook(deps, range.from, outOfTime)]);
  const days = daysOf(await readLines(deps, records, range, parties), urs, records, range.from ?? '');
  return {
    days: days.filter(({ day }) => isWithin(range, day)),
    urs,
    parties,
    checkedThrough: lastCheckedDay(notVoid(records.statements)),
  };
}

/**
 * Some days' breaks, each with its proposals. Those depend on the breaks of nearby days, and on any other that could
 * have the same URs. So it reads from some weeks before, and again from further back if a proposal has an older UR.
 */
export async function readBreaks(deps: BankDeps, range: Days, outOfTime: OutOfTime) {
  for (let from = range.from && addBankingDays(range.from, -NEAR_DAYS); ; ) {
    const { days, urs, parties, checkedThrough } = await readDays(
      deps,
      { from: from && addBankingDays(from, -3 * NEAR_DAYS) },
      outOfTime,
    );
    const proposals = proposalsOf(days, urs);
    const rows = days.filter(({ day }) => isWithin(range, day)).flatMap(({ rows }) => rows.filter(isBreak));
    const breaks = rows.map((row) => ({ row, proposals: proposals.get(row) ?? [] }));

    const firstDay = firstDayIn(breaks.flatMap((one) => one.proposals));
    if (!from || !firstDay || firstDay >= from) return { breaks, urs, parties, checkedThrough };
    from = firstDay;
  }
}
