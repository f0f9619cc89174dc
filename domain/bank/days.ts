import { type Payment, receivedIn } from '../positions/rules/payments.ts';
import { companyOf } from '../values/ids.ts';
import { compare, notVoid } from '../values/lists.ts';
import type { BookPayment, BookUr } from './book-ur.ts';
import { checkedDays, gapsIn } from './cover.ts';
import { NOBODY, type ROW_KINDS } from './kinds.ts';
import type { BankLine } from './lines.ts';
import type { BankRecords, Explanation } from './records.ts';

// Each day's lines, laid beside that day's payments.

/** One acquirer, one merchant or the unknown credits, on one checked day. The null acquirer has what cannot be told apart. */
export interface BankRow {
  readonly breakId: string;
  readonly day: string;
  readonly kind: (typeof ROW_KINDS)[number];
  readonly acquirer: string | null;
  readonly merchant: string | null;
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

export const isCash = ({ dayFrom }: Payment): boolean => dayFrom !== 'OPENING';

/** 0.4.0 had one row for all that named no acquirer, and its explanation fits whichever row has that difference now. */
export function explains({ breakId: explained, kind }: Explanation, breakId: string): boolean {
  return explained === breakId || (!kind && explained === breakId.replace(/\.(unknown|merchant-.*)\./, '.none.'));
}

/** The days from `from` on that have lines or payments, or are in a gap between statements, in order. */
export function daysOf(
  lines: readonly BankLine[],
  urs: readonly BookUr[],
  records: BankRecords,
  from: string,
): BankDay[] {
  const isChecked = checkedDays(notVoid(records.statements));
  const explanationsOn = Map.groupBy(notVoid(records.explanations), ({ breakId }) => dayOfBreakId(breakId));
  const linesOn = Map.groupBy(lines, ({ day }) => day);
  const paymentsOn = Map.groupBy(
    urs.flatMap((ur) =>
      ur.payments.filter(isCash).map(({ day, cents, dayFrom, payer }) => ({ day, cents, dayFrom, payer, ur })),
    ),
    ({ day }) => day,
  );

  const days = [...new Set([...linesOn.keys(), ...paymentsOn.keys(), ...gapsIn(notVoid(records.statements))])].filter(
    (day) => day >= from,
  );
  return days.sort().map((day) => {
    const [counted, payments] = [(linesOn.get(day) ?? []).filter(({ counts }) => counts), paymentsOn.get(day) ?? []];
    const rows = isChecked(day) ? rowsOf(day, counted, payments, explanationsOn.get(day) ?? []) : [];
    const state = isChecked(day) ? stateOfRows(rows) : 'UNCHECKED';
    return { day, bankCents: receivedIn(counted), bookCents: receivedIn(payments), state, payments, rows };
  });
}

export function stateOfRows(rows: readonly BankRow[]): BankDay['state'] {
  const breaks = rows.filter(isBreak);
  if (breaks.length === 0) return 'TIED';
  return breaks.every(({ explanation }) => explanation) ? 'EXPLAINED' : 'BREAK';
}

type Sides = Pick<BankRow, 'lines' | 'payments'>;

function rowsOf(
  day: string,
  lines: readonly BankLine[],
  payments: readonly BookPayment[],
  explanations: readonly Explanation[],
): BankRow[] {
  function rowOf(name: string, whose: Pick<BankRow, 'kind' | 'acquirer' | 'merchant'>, sides: Sides): BankRow {
    const [bankCents, bookCents] = [receivedIn(sides.lines), receivedIn(sides.payments)];
    // The difference is part of the id, so an explanation holds only while that stays the same.
    const breakId = [day, name, bankCents - bookCents].join('.');
    const explanation = explanations.findLast((one) => explains(one, breakId)) ?? null;
    return { breakId, day, ...whose, ...sides, bankCents, bookCents, explanation };
  }

  const { CARD = [], MERCHANT = [], UNKNOWN } = Object.groupBy(lines, ({ kind }) => kind);
  const { acquirers = [], merchants = [] } = Object.groupBy(payments, ({ payer }) =>
    payer ? 'merchants' : 'acquirers',
  );
  const ofAcquirers = pooled(
    sidesBy(
      CARD,
      ({ acquirer }) => acquirer,
      acquirers,
      ({ ur }) => ur.acquirer,
    ),
  );
  const ofMerchants = sidesBy(
    MERCHANT,
    ({ merchant }) => merchant,
    merchants,
    ({ ur }) => ur.merchant && companyOf(ur.merchant),
  );
  const rows = [
    ...ofAcquirers
      .entries()
      .map(([acquirer, sides]) => rowOf(acquirer ?? 'none', { kind: 'CARD', acquirer, merchant: null }, sides)),
    ...ofMerchants
      .entries()
      .map(([merchant, sides]) =>
        rowOf(`merchant-${merchant ?? 'none'}`, { kind: 'MERCHANT', acquirer: null, merchant }, sides),
      ),
    ...(UNKNOWN ? [rowOf('unknown', { kind: 'UNKNOWN', ...NOBODY }, { lines: UNKNOWN, payments: [] })] : []),
  ];
  return rows.sort((a, b) => compare(a.breakId, b.breakId));
}

type ByParty = Map<string | null, Sides>;

function sidesBy(
  lines: BankLine[],
  ofLine: (line: BankLine) => string | null,
  payments: BookPayment[],
  ofPayment: (payment: BookPayment) => string | null,
): ByParty {
  const [linesOf, paymentsOf] = [Map.groupBy(lines, ofLine), Map.groupBy(payments, ofPayment)];
  const parties = [...linesOf.keys(), ...paymentsOf.keys()];
  return new Map(
    parties.map((party) => [party, { lines: linesOf.get(party) ?? [], payments: paymentsOf.get(party) ?? [] }]),
  );
}

/** A line with no acquirer may be that of any of whom the bank has less. Failing that, a payment with none may be that of any of whom it has more. */
function pooled(byAcquirer: ByParty): ByParty {
  const nameless = byAcquirer.get(null);
  if (!nameless) return byAcquirer;
  const sign = nameless.lines.length > 0 ? -1 : 1;
  const joins = ({ lines, payments }: Sides) => sign * (receivedIn(lines) - receivedIn(payments)) > 0;
  const pool = [...byAcquirer.values()].filter((sides) => sides === nameless || joins(sides));
  const own = [...byAcquirer].filter(([, sides]) => !pool.includes(sides));
  return new Map([
    ...own,
    [null, { lines: pool.flatMap(({ lines }) => lines), payments: pool.flatMap(({ payments }) => payments) }],
  ]);
}
