import { addBankingDays, addDays } from '../values/calendar.ts';
import type { Decision } from '../values/decision.ts';
import { remembered } from '../values/lists.ts';
import type { BankStatement } from './records.ts';
import type { StatementFile } from './statement-file.ts';

// Which records count, which account a statement is of, and which days the statements cover.

export const notVoid = <T extends { voided: Decision | null }>(all: readonly T[]) =>
  all.filter(({ voided }) => !voided);

/** The first and the last day of which a statement has every line. Both are null if it has no whole day. */
export type Cover = Pick<BankStatement, 'from' | 'to'>;

const MAIN_ACCOUNT = 'main';

/** An account that has had no statement for this long is taken to be closed. */
const ACTIVE_DAYS = 31;

/** The account of a file that was given none, or undefined if that is in doubt. */
export function accountFor({ accountNumber }: StatementFile, statements: readonly BankStatement[]): string | undefined {
  const numbered = statements.filter((one) => one.accountNumber !== null);
  const known = new Set(numbered.filter((one) => one.accountNumber === accountNumber).map(({ account }) => account));
  if (known.size > 0) return known.size === 1 ? [...known][0] : undefined;

  const hasOtherAccount = statements.some(({ account }) => account !== MAIN_ACCOUNT);
  const mainHasOtherNumber = accountNumber !== undefined && numbered.length > 0;
  return hasOtherAccount || mainHasOtherNumber ? undefined : MAIN_ACCOUNT;
}

/** What the operator says, or else the period that the file states if its lines are inside that, or else its lines' days. */
export function coverOf(file: StatementFile, given: { from?: string; to?: string }, today: string): Cover {
  const days = file.lines.map(({ day }) => day).sort();
  const { period, madeOn = today } = file;
  const isPeriodTrue = period && days.every((day) => period.from <= day && day <= period.to);
  const from = given.from ?? (isPeriodTrue ? period.from : days[0]);
  const lastDay = given.to ?? (isPeriodTrue ? period.to : days.at(-1));

  // More may have come on the day that it was made.
  const to = lastDay && [lastDay, addDays(madeOn, -1), addDays(today, -1)].sort()[0];
  return from && to && from <= to ? { from, to } : { from: null, to: null };
}

/** A day is checked when a statement covers it, and every account that is in use has one that does. */
export function checkedDays(statements: readonly BankStatement[]): (day: string) => boolean {
  const covers = statements.flatMap(({ account, from, to }) => (from && to ? { account, from, to } : []));
  const accountsOf = (from: string, to: string) =>
    new Set(covers.filter((one) => one.from <= to && from <= one.to).map(({ account }) => account));
  return remembered((day) => {
    const covering = accountsOf(day, day);
    return covering.size > 0 && accountsOf(addDays(day, -ACTIVE_DAYS), day).isSubsetOf(covering);
  });
}

/** The banking days that are unchecked, although an earlier and a later day are checked. */
export function gapsIn(statements: readonly BankStatement[]): string[] {
  const isChecked = checkedDays(statements);
  const ends = statements
    .flatMap(({ from, to }) => (from && to ? [from, to] : []))
    .sort()
    .filter(isChecked);
  const gaps: string[] = [];
  for (let day = ends[0] ?? ''; day < (ends.at(-1) ?? ''); day = addBankingDays(day, 1))
    if (!isChecked(day)) gaps.push(day);
  return gaps;
}

/** The last day that is checked, before the first gap if there is one. */
export function lastCheckedDay(statements: readonly BankStatement[]): string | null {
  const [isChecked, [firstGap = '~']] = [checkedDays(statements), gapsIn(statements)];
  const ends = statements.flatMap(({ to }) => to ?? []);
  return ends.sort().findLast((day) => day < firstGap && isChecked(day)) ?? null;
}
