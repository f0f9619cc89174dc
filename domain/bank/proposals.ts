import { type Payment, receivedIn } from '../positions/rules/payments.ts';
import { isUnpaid } from '../positions/statuses.ts';
import { addBankingDays } from '../values/calendar.ts';
import { companyOf } from '../values/ids.ts';
import { type BookPayment, type BookUr, lackOf } from './book-ur.ts';
import { type BankDay, type BankRow, differenceOf, isBreak, isCash } from './days.ts';

// What would make a break tie. Nothing here changes the book: an operator confirms a proposal as reports.

export const PROPOSAL_KINDS = ['PAID', 'MOVED', 'NOT_PAID'] as const;

/** One thing that could be changed in a UR: a payment to make, to move or to take out. */
export interface Candidate {
  readonly ur: BookUr;
  readonly cents: number;
  /** The payment that it would move or take out. */
  readonly payment?: Payment;
}

interface Possibility {
  readonly kind: (typeof PROPOSAL_KINDS)[number];
  readonly members: readonly Candidate[];
  /** Its members are two that have nothing in common but their sum. */
  readonly isPair: boolean;
}

export type Proposal = Possibility & { readonly isClear: boolean };

/** How many banking days a payment may be away from the day of its line, or from its due day. */
export const NEAR_DAYS = 5;

const MOST_PROPOSALS = 5;

const ursOf = ({ members }: Possibility) => members.map(({ ur }) => ur);
const asCandidate = (payment: BookPayment): Candidate => ({ ur: payment.ur, cents: payment.cents, payment });
const isCardMoney = (payment: Payment) => isCash(payment) && !payment.payer;

function isOfRow({ kind, acquirer, merchant }: BankRow, ur: BookUr): boolean {
  if (kind !== 'CARD') return kind === 'MERCHANT' && (ur.merchant && companyOf(ur.merchant)) === merchant;
  return acquirer === null || ur.acquirer === null || ur.acquirer === acquirer;
}

/** The days with an unknown credit that is not explained. Such a credit may be the money that another row lacks. */
const daysInDoubt = (days: readonly BankDay[]) =>
  new Set(days.flatMap(({ day, rows }) => (rows.some((row) => row.kind === 'UNKNOWN' && !row.explanation) ? day : [])));

/** The URs that a row's lines may have paid, or bought back. */
export function payableIn(row: BankRow, urs: readonly BookUr[]): Candidate[] {
  const latestDueDay = addBankingDays(row.day, NEAR_DAYS);
  const isDue = ({ dueDay, figures, lastDay }: BookUr) =>
    figures.released ? row.day <= lastDay : row.kind === 'MERCHANT' || (dueDay !== null && dueDay <= latestDueDay);
  return urs
    .filter((ur) => lackOf(ur) > 0 && isOfRow(row, ur) && ur.firstDay <= row.day && isDue(ur))
    .map((ur) => ({ ur, cents: lackOf(ur) }));
}

/** The proposals of each break that is not explained. Whether one is clear depends on all the others. */
export function proposalsOf(days: readonly BankDay[], urs: readonly BookUr[]): Map<BankRow, Proposal[]> {
  const breaks = days.flatMap(({ rows }) =>
    rows.filter((row) => row.kind === 'CARD' && isBreak(row) && !row.explanation),
  );
  const inDoubt = daysInDoubt(days);
  const found = lateNewsIn(breaks, days, urs);
  const isTaken = ursIn([...found.values()].flat());
  const others = breaks.filter((row) => !found.has(row));
  function setsOf(kind: Possibility['kind'], row: BankRow, candidates: Candidate[]) {
    const free = candidates.filter(({ ur }) => !isTaken.has(ur));
    return setsThatSumTo(Math.abs(differenceOf(row)), free, kind);
  }

  const unpaid = urs.filter((ur) => lackOf(ur) > 0);
  for (const row of others.filter((one) => differenceOf(one) > 0)) {
    found.set(row, [...setsOf('PAID', row, payableIn(row, unpaid)), ...setsOf('MOVED', row, movableTo(row, days))]);
  }

  const moves = [...found.values()].flat().flatMap(({ members }) => members);
  const isMoved = new Set(moves.map(({ payment }) => payment));
  for (const row of others.filter((one) => differenceOf(one) < 0 && !inDoubt.has(one.day))) {
    const unmoved = row.payments.filter((payment) => payment.cents > 0 && !isMoved.has(payment));
    found.set(row, setsOf('NOT_PAID', row, unmoved.map(asCandidate)));
  }
  return withClarity(found, days, urs, inDoubt);
}

/** The first day on which some proposals' URs were due or paid. A break that is much earlier cannot propose the same URs. */
export function firstDayIn(proposals: readonly Proposal[]): string | undefined {
  const daysOf = ({ dueDay, firstDay, figures, payments }: BookUr) => [
    figures.released ? firstDay : (dueDay ?? firstDay),
    ...payments.map(({ day }) => day),
  ];
  return proposals.flatMap(ursOf).flatMap(daysOf).sort()[0];
}

const ursIn = (sets: readonly Possibility[]) => new Set(sets.flatMap(ursOf));

/** The payments of nearby days that are unchecked, or on which the bank has less. */
function movableTo(row: BankRow, days: readonly BankDay[]): Candidate[] {
  const [first, last] = [addBankingDays(row.day, -NEAR_DAYS), addBankingDays(row.day, NEAR_DAYS)];
  return days
    .filter(({ day }) => day !== row.day && first <= day && day <= last)
    .flatMap(({ state, payments, rows }) =>
      state === 'UNCHECKED'
        ? payments
        : rows.filter((other) => differenceOf(other) < 0).flatMap((other) => other.payments),
    )
    .filter((payment) => payment.cents > 0 && isCardMoney(payment) && isOfRow(row, payment.ur))
    .map(asCandidate);
}

/**
 * News may come a day late, every day, so that no break can be mended alone. Then the payments of the URs that are due
 * on a day equal all that the bank has in that row, and those that are guesses on other days are moved to it.
 */
function lateNewsIn(breaks: readonly BankRow[], days: readonly BankDay[], urs: readonly BookUr[]) {
  const paid = urs.filter(({ payments }) => payments.length > 0);
  const paidUrsDueOn = Map.groupBy(paid, ({ dueDay }) => dueDay);
  const rowsOn = new Map(days.map(({ day, rows }) => [day, rows]));

  const found = new Map<BankRow, Possibility[]>();
  for (const row of breaks) {
    const withOwnRow = new Set(rowsOn.get(row.day)?.flatMap((one) => (one.kind === 'CARD' ? [one.acquirer] : [])));
    const rowOf = ({ acquirer }: BookUr) =>
      withOwnRow.has(acquirer) ? acquirer : acquirer === null ? row.acquirer : null;
    const due = (paidUrsDueOn.get(row.day) ?? []).filter((ur) => rowOf(ur) === row.acquirer);
    const payments = due.flatMap((ur) =>
      ur.payments.filter(isCardMoney).map((payment) => ({ ur, cents: payment.cents, payment })),
    );
    const members = payments.filter(({ payment }) => payment.dayFrom === 'GUESS' && payment.day !== row.day);
    if (members.length > 0 && receivedIn(payments) === row.bankCents)
      found.set(row, [{ kind: 'MOVED', members, isPair: false }]);
  }
  return found;
}

function withClarity(
  found: ReadonlyMap<BankRow, Possibility[]>,
  days: readonly BankDay[],
  urs: readonly BookUr[],
  inDoubt: ReadonlySet<string>,
): Map<BankRow, Proposal[]> {
  const breaksWith = new Map<BookUr, number>();
  for (const all of found.values()) for (const ur of ursIn(all)) breaksWith.set(ur, (breaksWith.get(ur) ?? 0) + 1);
  const checked = new Set(days.filter(({ state }) => state !== 'UNCHECKED').map(({ day }) => day));

  const dueOn = Map.groupBy(urs, ({ dueDay }) => dueDay);
  const shortRows = days.flatMap(({ rows }) => rows.filter((row) => differenceOf(row) < 0));
  const inShortRows = new Set(shortRows.flatMap(({ payments }) => payments.map(({ ur }) => ur)));

  function isClear({ kind, isPair, members }: Possibility, row: BankRow): boolean {
    const { day } = row;
    if (kind === 'NOT_PAID' || isPair || inDoubt.has(day)) return false;
    const recentDays = Array.from({ length: NEAR_DAYS + 1 }, (_, back) => addBankingDays(day, -back));
    const expected = new Set(recentDays.flatMap((one) => dueOn.get(one) ?? []));

    // A guess is the day on which the news came, so the money came no later.
    const isLaterGuess = (payment: Payment) => payment.dayFrom === 'GUESS' && payment.day > day;
    const mayMove = (payment: Payment) =>
      !inDoubt.has(payment.day) &&
      (isLaterGuess(payment) || (payment.dayFrom === 'SENDER' && checked.has(payment.day)));
    const isBeyondDoubt = ({ ur, payment }: Candidate) => {
      const isInAnotherBreak = breaksWith.get(ur) !== 1;
      const hasHadReversal = ur.payments.some(({ cents }) => cents < 0);
      const mayChange = payment ? mayMove(payment) : !isUnpaid(ur.figures.status);
      return expected.has(ur) && mayChange && !isInAnotherBreak && !ur.figures.released && !hasHadReversal;
    };

    // Instalments are often equal, so another UR may be the one that the bank paid. One that has a break of its own
    // is ruled out if the bank is short on the days that these payments leave.
    const [own, amounts] = [new Set(members.map(({ ur }) => ur)), new Set(members.map(({ cents }) => cents))];
    const isBorneOut = kind === 'MOVED' && own.isSubsetOf(inShortRows);
    const isRuledOut = (ur: BookUr) =>
      !isOfRow(row, ur) || isUnpaid(ur.figures.status) || (isBorneOut && breaksWith.has(ur));
    const isEqual = (ur: BookUr) =>
      amounts.has(lackOf(ur)) || ur.payments.some((one) => isLaterGuess(one) && amounts.has(one.cents));
    const hasRival = expected.values().some((ur) => !own.has(ur) && isEqual(ur) && !isRuledOut(ur));

    // With late news, this day ties only once other proposals have moved the payments of earlier URs out of it.
    const leaving = row.payments.filter(({ ur }) => breaksWith.has(ur) || !checked.has(ur.dueDay ?? day));
    const wouldTie = [0, receivedIn(leaving)].includes(receivedIn(members) - differenceOf(row));
    return wouldTie && !hasRival && members.every(isBeyondDoubt);
  }

  const proposalsIn = (row: BankRow, all: Possibility[]) =>
    all.slice(0, MOST_PROPOSALS).map((one) => ({ ...one, isClear: all.length === 1 && isClear(one, row) }));
  return new Map([...found].map(([row, all]) => [row, proposalsIn(row, all)]));
}

const MOST_FOR_PAIRS = 100;

/**
 * The sets that sum to `cents`: all that share a day, one alone, or two. There is no tolerance and no wider search,
 * since a coincidence would book the wrong UR.
 */
function setsThatSumTo(cents: number, candidates: readonly Candidate[], kind: Possibility['kind']): Possibility[] {
  const sets = new Map<string, Possibility>();
  const places = new Map(candidates.map((candidate, place) => [candidate, place]));
  function offer(members: readonly Candidate[], isPair = false): void {
    if (receivedIn(members) !== cents) return;
    const key = members.map((member) => places.get(member)).join();
    if (!sets.has(key)) sets.set(key, { kind, members, isPair });
  }

  for (const dayOf of [({ ur }: Candidate) => ur.dueDay, ({ payment }: Candidate) => payment?.day]) {
    for (const [day, ofDay] of Map.groupBy(candidates, dayOf)) {
      if (!day) continue;
      offer(ofDay);
      for (const party of ['scheme', 'merchant'] as const) {
        for (const [name, ofParty] of Map.groupBy(ofDay, ({ ur }) => ur[party])) if (name) offer(ofParty);
      }
    }
  }
  for (const candidate of candidates) offer([candidate]);
  for (const [place, first] of candidates.length <= MOST_FOR_PAIRS ? candidates.entries() : []) {
    for (const second of candidates.slice(place + 1)) offer([first, second], true);
  }
  return [...sets.values()];
}
