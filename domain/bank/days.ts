import { type Payment, receivedIn } from '../positions/rules/payments.ts';
import { companyOf } from '../values/ids.ts';
import { compare } from '../values/lists.ts';
import type { BookPayment, BookUr } from './book-ur.ts';
import { checkedDays, gapsIn } from './cover.ts';
import type { ROW_KINDS, Whose } from './kinds.ts';
import type { BankLine, BankRecords, Explanation } from './records.ts';

// Each day's lines, laid beside that day's payments.

type Party = Pick<Whose, 'acquirer' | 'merchant'> & { readonly kind: (typeof ROW_KINDS)[number] };

/** One acquirer, one merchant or the unknown credits, on one checked day. The null acquirer has what cannot be told apart. */
export interface BankRow extends Party {
  readonly breakId: string;
  readonly day: string;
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

export const differenceOf = (row: Pick<BankRow, 'bankCents' | 'bookCents'>): number => row.bankCents - row.bookCents;

export const isBreak = (row: BankRow): boolean => differenceOf(row) !== 0;

export const dayOfBreakId = (breakId: string): string => breakId.slice(0, 10);

export const isCash = ({ dayFrom }: Payment): boolean => dayFrom !== 'OPENING';

/** 0.4.0 had one row for all that named no acquirer, and its explanation fits whichever row has that difference now. */
export function explains({ breakId: explained, kind }: Explanation, breakId: string): boolean {
  return explained === breakId || (!kind && explained === breakId.replace(/\.(unknown|merchant-.*)\./, '.none.'));
}

/** The days that have lines or payments, or are in a gap between statements, in order. */
export function daysOf(lines: readonly BankLine[], urs: readonly BookUr[], records: BankRecords): BankDay[] {
  const isChecked = checkedDays(records.statements);
  const explanationsOn = Map.groupBy(records.explanations, ({ breakId }) => dayOfBreakId(breakId));
  const cash = urs.flatMap((ur) =>
    ur.payments.filter(isCash).map(({ day, cents, dayFrom, payer }) => ({ day, cents, dayFrom, payer, ur })),
  );
  const [linesOn, paymentsOn] = [Map.groupBy(lines, ({ day }) => day), Map.groupBy(cash, ({ day }) => day)];

  const days = [...new Set([...linesOn.keys(), ...paymentsOn.keys(), ...gapsIn(records.statements)])].sort();
  return days.map((day) => {
    const [counted, payments] = [(linesOn.get(day) ?? []).filter(({ counts }) => counts), paymentsOn.get(day) ?? []];
    const rows = isChecked(day) ? rowsOf(day, sidesOf(counted, payments), explanationsOn.get(day) ?? []) : [];
    const state = isChecked(day) ? stateOfRows(rows) : 'UNCHECKED';
    return { day, bankCents: receivedIn(counted), bookCents: receivedIn(payments), state, payments, rows };
  });
}

export function stateOfRows(rows: readonly BankRow[]): BankDay['state'] {
  const breaks = rows.filter(isBreak);
  if (breaks.length === 0) return 'TIED';
  return breaks.every(({ explanation }) => explanation) ? 'EXPLAINED' : 'BREAK';
}

type Sides = Party & { lines: BankLine[]; payments: BookPayment[] };

/** A row's name in a break's id. Stored explanations go by it. */
function nameOf({ kind, acquirer, merchant }: Whose): string {
  if (kind === 'CARD') return acquirer ?? 'none';
  return kind === 'MERCHANT' ? `merchant-${merchant ?? 'none'}` : 'unknown';
}

const payerOf = ({ payer, ur }: BookPayment): Party =>
  payer
    ? { kind: 'MERCHANT', acquirer: null, merchant: ur.merchant && companyOf(ur.merchant) }
    : { kind: 'CARD', acquirer: ur.acquirer, merchant: null };

/** A day's lines and payments, by whose they are. */
function sidesOf(lines: readonly BankLine[], payments: readonly BookPayment[]): Sides[] {
  const byName = new Map<string, Sides>();
  function of({ kind, acquirer, merchant }: Whose): Sides {
    const party = { kind, acquirer, merchant } as Party;
    const sides = byName.get(nameOf(party)) ?? { ...party, lines: [], payments: [] };
    byName.set(nameOf(party), sides);
    return sides;
  }
  for (const line of lines) of(line).lines.push(line);
  for (const payment of payments) of(payerOf(payment)).payments.push(payment);
  return pooled([...byName.values()]);
}

/**
 * A card's line that names no acquirer may be from any acquirer of whom the bank has less, so they all share its row.
 * With no such line, a payment that has no acquirer shares its row with the acquirers of whom the bank has more.
 */
function pooled(all: Sides[]): Sides[] {
  const nameless = all.find(({ kind, acquirer }) => kind === 'CARD' && acquirer === null);
  if (!nameless) return all;
  const sign = nameless.lines.length > 0 ? -1 : 1;
  const joins = (one: Sides) => one.kind === 'CARD' && sign * (receivedIn(one.lines) - receivedIn(one.payments)) > 0;
  const pool = all.filter((one) => one === nameless || joins(one));
  const shared = { lines: pool.flatMap(({ lines }) => lines), payments: pool.flatMap(({ payments }) => payments) };
  return [...all.filter((one) => !pool.includes(one)), { ...nameless, ...shared }];
}

function rowsOf(day: string, all: readonly Sides[], explanations: readonly Explanation[]): BankRow[] {
  const rows = all.map((sides) => {
    const [bankCents, bookCents] = [receivedIn(sides.lines), receivedIn(sides.payments)];
    // The difference is part of the id, so an explanation holds only while that stays the same.
    const breakId = [day, nameOf(sides), bankCents - bookCents].join('.');
    const explanation = explanations.findLast((one) => explains(one, breakId)) ?? null;
    return { breakId, day, ...sides, bankCents, bookCents, explanation };
  });
  return rows.sort((a, b) => compare(a.breakId, b.breakId));
}
