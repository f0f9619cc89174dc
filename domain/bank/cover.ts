import { refusal } from '../tables/refusal.ts';
import { addBankingDays, addDays } from '../values/calendar.ts';
import { remembered } from '../values/lists.ts';
import type { BankStatement } from './records.ts';
import type { StatementFile } from './statement-file.ts';

// Which account a statement is of, and which days the statements cover.

/** The first and the last day of which a statement has every line. Both are null if it has no whole day. */
export type Cover = Pick<BankStatement, 'from' | 'to'>;

export const MAIN_ACCOUNT = 'main';

/** An account that has had no statement for this long is taken to be closed. */
const ACTIVE_DAYS = 31;

/** A last day that follows more banking days than this with no line is taken for the day of the download. */
const LONGEST_SILENCE = 5;

/** Some formats put the branch before an account's number, with zeros between them. */
const isWithBranch = (long: string, short: string) =>
  short.length >= 4 && long.endsWith(short) && /^\d{1,5}0*$/.test(long.slice(0, -short.length));

export const isSameNumber = (a: string, b: string) => a === b || isWithBranch(a, b) || isWithBranch(b, a);

/** Such as `main (123456), escrow`. */
const accountsIn = (statements: readonly BankStatement[]) =>
  [...Map.groupBy(statements, ({ account }) => account)]
    .map(([account, all]) => {
      const number = all.findLast((one) => one.accountNumber)?.accountNumber;
      return number ? `${account} (${number})` : account;
    })
    .join(', ');

/** Throws a `TableRefusal` if the file's account is in doubt, or its number is not that of the one given. */
export function accountFor(
  { accountNumber: value }: StatementFile,
  statements: readonly BankStatement[],
  given?: string,
): string {
  const same = statements.filter(({ accountNumber }) => value && accountNumber === value);
  const alike = statements.filter(({ accountNumber }) => value && accountNumber && isSameNumber(accountNumber, value));
  const known = same.length > 0 ? same : alike;
  const [first, ...others] = new Set(known.map(({ account }) => account));
  if (given && first && ![first, ...others].includes(given))
    throw refusal('KNOWN_NUMBER', { value, other: accountsIn(known) });

  const mayBeMain = statements.every((one) => one.account === MAIN_ACCOUNT && !(value && one.accountNumber));
  const account = given ?? (mayBeMain ? MAIN_ACCOUNT : others.length === 0 && first);
  if (!account) throw refusal('NEEDS_ACCOUNT', { value, other: accountsIn(statements) });
  return account;
}

/** What the operator says, or else the period that the file states if its lines are inside that, or else its lines' days. */
export function coverOf(file: StatementFile, given: { from?: string; to?: string }, today: string): Cover {
  const days = [...new Set(file.lines.map(({ day }) => day))].sort();
  const within = days.filter((day) => (given.from ?? day) <= day && day <= (given.to ?? day));
  if (days.length > 0 && within.length === 0) throw refusal('OTHER_DAYS', { other: `${days[0]} – ${days.at(-1)}` });

  const { period, madeOn = today } = file;
  const isPeriodTrue = period && days.every((day) => period.from <= day && day <= period.to);
  const from = given.from ?? (isPeriodTrue ? period.from : days[0]);
  // Bradesco adds the lines of the day of the download to a past month's file.
  const [last, before] = within.toReversed();
  const isLastApart = last && before && addBankingDays(before, LONGEST_SILENCE + 1) < last;
  const lastOfLines = isLastApart ? before : last;
  const lastDay = given.to ?? (isPeriodTrue ? period.to : lastOfLines);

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
