import type { BookUr } from '../../domain/bank/book-ur.ts';
import { bookUrOf } from '../../domain/bank/book-ur.ts';
import { lastCheckedDay } from '../../domain/bank/cover.ts';
import { daysOf, isBreak } from '../../domain/bank/days.ts';
import { assigned, mergedLines } from '../../domain/bank/lines.ts';
import { proposalsOf } from '../../domain/bank/proposals.ts';
import type { BankRecords } from '../../domain/bank/records.ts';
import { standing } from '../../domain/bank/records.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { BookStore } from '../book/book-store.ts';
import { wholeChunks } from '../book/rows.ts';
import type { BankStore } from './bank-store.ts';

// Whether a day ties is worked out when it is read, so it cannot go stale.

export interface BankDeps {
  readonly bank: BankStore;
  readonly book: BookStore;
}

export interface Days {
  readonly from?: string;
  readonly to?: string;
}

export async function readLines(
  { bank }: BankDeps,
  records: BankRecords,
  { from, to }: Days,
  acquirers: ReadonlySet<string>,
) {
  const lines = mergedLines(await bank.linesOf(standing(records.statements), from, to));
  return assigned(lines, standing(records.assignments), acquirers);
}

export async function readBook({ book }: BankDeps, outOfTime: OutOfTime) {
  const [urs, acquirers] = [[] as BookUr[], new Set<string>()];
  for await (const { contractId, lines } of wholeChunks(book, {}, outOfTime)) {
    for (const line of lines) {
      const ur = bookUrOf(contractId, line);
      if (ur) urs.push(ur);
      if (line.acquirer) acquirers.add(line.acquirer);
    }
  }
  return { urs, acquirers };
}

const isWithin = ({ from = '', to = '~' }: Days, day: string) => from <= day && day <= to;

/** Some days' lines beside their payments. */
export async function readDays(deps: BankDeps, range: Days, outOfTime: OutOfTime) {
  const [records, { urs, acquirers }] = await Promise.all([deps.bank.records(), readBook(deps, outOfTime)]);
  const days = daysOf(await readLines(deps, records, range, acquirers), urs, records, range.from ?? '');
  return {
    days: days.filter(({ day }) => isWithin(range, day)),
    urs,
    checkedThrough: lastCheckedDay(standing(records.statements)),
  };
}

/** Some days' breaks, each with its proposals. */
export async function readBreaks(deps: BankDeps, range: Days, outOfTime: OutOfTime) {
  const { days, urs, checkedThrough } = await readDays(deps, {}, outOfTime);
  const proposals = proposalsOf(days, urs);
  const rows = days.filter(({ day }) => isWithin(range, day)).flatMap(({ rows }) => rows.filter(isBreak));
  return { breaks: rows.map((row) => ({ row, proposals: proposals.get(row) ?? [] })), urs, checkedThrough };
}
