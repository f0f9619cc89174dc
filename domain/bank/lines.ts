import { addDays } from '../values/calendar.ts';
import { toSegment } from '../values/ids.ts';
import { compare, remembered } from '../values/lists.ts';
import { acquirerIn, comparable } from './acquirers.ts';
import { type Acquirers, KNOWN_FOR_DAYS } from './book-ur.ts';
import type { Assignment } from './records.ts';
import type { StatementLine } from './statement-file.ts';

/** Some or all of the lines of one statement. A day's are all together. */
export interface StatementLines {
  readonly account: string;
  readonly lines: readonly StatementLine[];
}

export interface AccountLine extends StatementLine {
  readonly lineId: string;
  readonly account: string;
}

export interface BankLine extends AccountLine {
  readonly acquirer: string | null;
  /** Whether it is laid beside the book. */
  readonly counts: boolean;
}

/** Such as `2027-03-15.123456.1.main`: the second line of that amount, on that day, in that account. */
const lineIdOf = ({ day, cents }: StatementLine, number: number, account: string) =>
  [day, cents, number, toSegment(account)].join('.');

export const dayOfLineId = (lineId: string): string => lineId.slice(0, 10);

/**
 * Statements overlap, and banks' own ids are not to be trusted. So on each day, for each amount, an account has the
 * lines of the statement that has most of them. Of several such, we keep the one whose descriptions say most, whichever came first.
 */
export function mergedLines(statements: readonly StatementLines[]): AccountLine[] {
  const best = new Map<string, { account: string; lines: StatementLine[] }>();
  const acquirerOf = remembered((description) => acquirerIn(description, NO_OTHERS) ?? '');
  // Lines that name nobody are the ones that people assign. They come first, so an acquirer's cannot take their ids.
  const inOrder = ({ description: a }: StatementLine, { description: b }: StatementLine) =>
    compare(acquirerOf(a), acquirerOf(b)) || compare(a, b);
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

const NO_OTHERS = new Set<string>();

function saysMore(these: readonly StatementLine[], those: readonly StatementLine[]): boolean {
  const textOf = (lines: readonly StatementLine[]) => lines.map(({ description }) => description).join('\n');
  const namedIn = (lines: readonly StatementLine[]) =>
    lines.filter((one) => acquirerIn(one.description, NO_OTHERS)).length;
  const [text, other] = [textOf(these), textOf(those)];
  if (these.length !== those.length || text === other) return these.length > those.length;
  return (namedIn(these) - namedIn(those) || text.length - other.length || compare(text, other)) > 0;
}

/** Says whose each line is. Its own assignment wins, then the latest text, then its description. */
export function assigned(
  lines: readonly AccountLine[],
  assignments: readonly Assignment[],
  acquirers: Acquirers,
): BankLine[] {
  const ofLine = new Map(assignments.map((one) => [one.lineId, one]));
  const texts = assignments.flatMap(({ contains, acquirer }) =>
    contains ? { text: comparable(contains), acquirer } : [],
  );
  const ofDescription = remembered((description) => {
    const whole = comparable(description);
    return texts.findLast(({ text }) => whole.includes(text));
  });
  const namedOn = remembered((day) => {
    const since = addDays(day, -KNOWN_FOR_DAYS);
    const known = new Set(acquirers.keys().filter((cnpj) => (acquirers.get(cnpj) ?? '') >= since));
    return remembered((description) => ({ acquirer: acquirerIn(description, known) }));
  });

  return lines.map((line) => {
    const { acquirer } =
      ofLine.get(line.lineId) ?? ofDescription(line.description) ?? namedOn(line.day)(line.description);
    const isSetAside = acquirer === null;
    const counts = acquirer === undefined ? line.cents > 0 : !isSetAside;
    return { ...line, acquirer: acquirer ?? null, counts };
  });
}
