import { toSegment } from '../values/ids.ts';
import { compare, remembered } from '../values/lists.ts';
import { comparable } from './acquirers.ts';
import type { BookParties } from './book-ur.ts';
import { acquirerMentionedIn, likenessOf, type Whose, whoseByText } from './kinds.ts';
import type { Assignment, BankLine } from './records.ts';
import type { StatementLine } from './statement-file.ts';

/** Some or all of the lines of one statement. A day's are all together. */
export interface StatementLines {
  readonly account: string;
  readonly lines: readonly StatementLine[];
}

type AccountLine = StatementLine & Pick<BankLine, 'lineId' | 'account'>;

/** Such as `2027-03-15.123456.1.main`: the second line of that amount, on that day, in that account. */
const lineIdOf = ({ day, cents }: StatementLine, number: number, account: string) =>
  [day, cents, number, toSegment(account)].join('.');

export const dayOfLineId = (lineId: string): string => lineId.slice(0, 10);

/** The lines of one amount, on one day, in one account. Only their descriptions tell them apart. */
const amountOfId = (lineId: string) => lineId.split('.').with(2, '0').join('.');

/**
 * Statements overlap, and banks' own ids are not to be trusted. So on each day, for each amount, an account has the
 * lines of the statement that has most of them. Of several such, we keep the one that leaves fewest unknown, and then
 * the one whose descriptions say most, whichever came first.
 */
export function mergedLines(
  statements: readonly StatementLines[],
  isUnknown = (_: StatementLine) => false,
): AccountLine[] {
  const acquirerOf = remembered(acquirerMentionedIn);
  // A line's number is part of its id, and stored assignments go by that. So this order must not change.
  const inOrder = ({ description: a }: StatementLine, { description: b }: StatementLine) =>
    compare(acquirerOf(a), acquirerOf(b)) || compare(a, b);

  const textOf = (lines: readonly StatementLine[]) => lines.map(({ description }) => description).join('\n');
  function saysMore(these: readonly StatementLine[], those: readonly StatementLine[]): boolean {
    const [text, other] = [textOf(these), textOf(those)];
    if (these.length !== those.length || text === other) return these.length > those.length;
    const more = (has: (line: StatementLine) => unknown) => these.filter(has).length - those.filter(has).length;
    const moreKnown = -more(isUnknown) || more(({ description }) => acquirerOf(description));
    return (moreKnown || text.length - other.length || compare(text, other)) > 0;
  }

  const best = new Map<string, { account: string; lines: StatementLine[] }>();
  for (const { account, lines } of statements) {
    for (const [key, same] of Map.groupBy(lines, ({ day, cents }) => `${day} ${cents} ${account}`)) {
      const held = best.get(key)?.lines;
      same.sort(inOrder);
      if (!held || saysMore(same, held)) best.set(key, { account, lines: same });
    }
  }
  const lines = [...best.values()].flatMap(({ account, lines }) =>
    lines.map((line, number) => ({ ...line, account, lineId: lineIdOf(line, number, account) })),
  );
  return lines.sort((a, b) => compare(a.lineId, b.lineId));
}

/** Whether an assignment by text fits a line, given the `comparable` form of the line's description. */
export function fitsText({ contains, side }: Partial<Pick<Assignment, 'contains' | 'side'>>) {
  const text = comparable(contains ?? '');
  return (whole: string, isCredit: boolean) =>
    text !== '' && side !== (isCredit ? 'DEBIT' : 'CREDIT') && whole.includes(text);
}

/**
 * The accounts' lines, each once. A line's kind is decided by its own assignment, else by the latest assignment whose
 * text fits it, else by its description.
 */
export function bankLinesOf(
  statements: readonly StatementLines[],
  assignments: readonly Assignment[],
  parties: BookParties,
): BankLine[] {
  const byText = assignments.filter(({ contains }) => contains).map((one) => ({ ...one, fits: fitsText(one) }));
  const knownOn = remembered((day) => parties.knownOn(day));
  // Reading a description is slow, and most of a day's repeat.
  const read = new Map<string, Whose>();
  function whoseOf({ day, cents, description }: StatementLine): Whose {
    const [key, isCredit] = [`${day} ${cents > 0} ${description}`, cents > 0];
    if (!read.has(key)) {
      const text = comparable(description);
      read.set(
        key,
        byText.findLast(({ fits }) => fits(text, isCredit)) ?? whoseByText(description, isCredit, knownOn(day)),
      );
    }
    return read.get(key) as Whose;
  }

  const isUnknown = (line: StatementLine) => whoseOf(line).kind === 'UNKNOWN';
  const lines = mergedLines(statements, isUnknown);
  const own = ownAssignments(lines, assignments, isUnknown);
  return lines.map((line) => {
    const { kind, acquirer, merchant } = own.get(line) ?? whoseOf(line);
    const counts = kind === 'CARD' || (kind !== 'ASIDE' && line.cents > 0);
    const like = counts && kind === 'UNKNOWN' ? likenessOf(line.description) : null;
    return { ...line, kind, acquirer, merchant, counts, like };
  });
}

/** A fuller statement can give a line another number, so its assignment follows its description. */
function ownAssignments(
  lines: readonly AccountLine[],
  assignments: readonly Assignment[],
  isUnknown: (line: StatementLine) => boolean,
) {
  const latest = new Map(assignments.flatMap((one) => (one.lineId ? [[`${one.lineId} ${one.description}`, one]] : [])));
  const byAmount = Map.groupBy(latest.size > 0 ? lines : [], ({ lineId }) => amountOfId(lineId));

  const own = new Map<AccountLine, Assignment>();
  for (const assignment of [...latest.values()].sort((a, b) => compare(b.assignmentId, a.assignmentId))) {
    const { lineId, description } = assignment;
    const all = byAmount.get(amountOfId(lineId ?? '')) ?? [];
    const alike = all.filter((line) => line.description === description);
    // Another file may word the line differently. Then it is the only line of its amount, or else an unknown one.
    const otherwise =
      description === null || all.length === 1 ? all.filter((line) => line.lineId === lineId) : all.filter(isUnknown);
    const free = (alike.length > 0 ? alike : otherwise).filter((line) => !own.has(line));
    const line = free.find((one) => one.lineId === lineId) ?? free[0];
    if (line) own.set(line, assignment);
  }
  return own;
}

/** Whether two statements look like one account's: three credits or more, and most of the shorter one's, are in both. */
export function sharesCredits(these: readonly StatementLine[], those: readonly StatementLine[]): boolean {
  const creditsIn = (lines: readonly StatementLine[]) =>
    new Set(lines.flatMap(({ day, cents }) => (cents > 0 ? `${day} ${cents}` : [])));
  const [ours, theirs] = [creditsIn(these), creditsIn(those)];
  const shared = ours.intersection(theirs).size;
  return shared >= 3 && shared > Math.min(ours.size, theirs.size) / 2;
}
