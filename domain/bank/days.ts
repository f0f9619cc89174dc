import { receivedIn } from '../positions/rules/payments.ts';
import { compare } from '../values/lists.ts';
import type { BookPayment, BookUr } from './book-ur.ts';
import { checkedDays, notVoid } from './cover.ts';
import type { BankLine } from './lines.ts';
import type { BankRecords, Explanation } from './records.ts';

// Each day's lines, laid beside that day's payments.

/** One acquirer on one checked day. The null acquirer has what cannot be told apart. */
export interface BankRow {
  readonly breakId: string;
  readonly day: string;
  readonly acquirer: string | null;
  readonly lines: readonly BankLine[];
  readonly payments: readonly BookPayment[];
  readonly bankCents: number;
  readonly bookCents: number;
  readonly explanation: Explanation | null;
}

export const DAY_STATES = ['TIED', 'BREAK', 'EXPLAINED', 'UNCHECKED'] as const;

export interface BankDay {
  readonly day: string;
  readonly bankCents: number;
  readonly bookCents: number;
  readonly state: (typeof DAY_STATES)[number];
  readonly payments: readonly BookPayment[];
  /** An unchecked day has none. */
  readonly rows: readonly BankRow[];
}

export const isBreak = ({ bankCents, bookCents }: BankRow): boolean => bankCents !== bookCents;

export const dayOfBreakId = (breakId: string): string => breakId.slice(0, 10);

/** The days from `from` on that have lines or payments, in order. */
export function daysOf(
  lines: readonly BankLine[],
  urs: readonly BookUr[],
  records: BankRecords,
  from: string,
): BankDay[] {
  const isChecked = checkedDays(notVoid(records.statements));
  const explanations = new Map(notVoid(records.explanations).map((one) => [one.breakId, one]));
  const linesOn = Map.groupBy(lines, ({ day }) => day);
  const paymentsOn = Map.groupBy(
    urs.flatMap((ur) => ur.payments.map(({ day, cents, dayFrom }) => ({ day, cents, dayFrom, ur }))),
    ({ day }) => day,
  );

  const days = [...new Set([...linesOn.keys(), ...paymentsOn.keys()])].filter((day) => day >= from);
  return days.sort().map((day) => {
    const [counted, payments] = [(linesOn.get(day) ?? []).filter(({ counts }) => counts), paymentsOn.get(day) ?? []];
    const rows = isChecked(day) ? rowsOf(day, counted, payments, explanations) : [];
    const state = isChecked(day) ? stateOfRows(rows) : 'UNCHECKED';
    return { day, bankCents: receivedIn(counted), bookCents: receivedIn(payments), state, payments, rows };
  });
}

export function stateOfRows(rows: readonly BankRow[]): BankDay['state'] {
  const breaks = rows.filter(isBreak);
  if (breaks.length === 0) return 'TIED';
  return breaks.every(({ explanation }) => explanation) ? 'EXPLAINED' : 'BREAK';
}

function rowsOf(
  day: string,
  lines: readonly BankLine[],
  payments: readonly BookPayment[],
  explanations: ReadonlyMap<string, Explanation>,
): BankRow[] {
  const linesOf = Map.groupBy(lines, ({ acquirer }) => acquirer);
  const paymentsOf = Map.groupBy(payments, ({ ur }) => ur.acquirer);
  const acquirers = [...new Set([...linesOf.keys(), ...paymentsOf.keys()])];

  // A line that names nobody may be that of any acquirer of whom the bank has too little.
  const hasTooLittle = (acquirer: string | null) =>
    receivedIn(linesOf.get(acquirer) ?? []) < receivedIn(paymentsOf.get(acquirer) ?? []);
  const byRow = Map.groupBy(acquirers, (acquirer) => (linesOf.has(null) && hasTooLittle(acquirer) ? null : acquirer));

  const rows = [...byRow].map(([acquirer, members]): BankRow => {
    const lines = members.flatMap((one) => linesOf.get(one) ?? []);
    const payments = members.flatMap((one) => paymentsOf.get(one) ?? []);
    const [bankCents, bookCents] = [receivedIn(lines), receivedIn(payments)];
    // The difference is part of the id, so an explanation holds only while that stays the same.
    const breakId = [day, acquirer ?? 'none', bankCents - bookCents].join('.');
    const explanation = explanations.get(breakId) ?? null;
    return { breakId, day, acquirer, lines, payments, bankCents, bookCents, explanation };
  });
  return rows.sort((a, b) => compare(a.breakId, b.breakId));
}
