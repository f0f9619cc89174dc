import type { Report } from '../../client/reports/send.ts';
import { signedCents } from '../../client/typed-amount.ts';
import type { UrView } from '../../domain/positions/api.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { canHaveReceived, type DaySource, type UrStatus } from '../../domain/positions/statuses.ts';
import { LIMITS } from '../../domain/values/invalid-payload.ts';
import { later } from '../../domain/values/lists.ts';
import { today } from '../book/periods.ts';
import { Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import type { Input } from './action.ts';

// From what the report dialog holds to the report that it sends.

export const FIRST_DAY = `${LIMITS.firstYear}-01-01`;

/** A payment as it is typed. It has `dayFrom` while its day is the one that the UR holds. */
export interface Row {
  readonly day: string;
  readonly amount: string;
  readonly dayFrom?: DaySource;
}

const amountText = (cents: number) => format.money(cents).replace(/R\$\s*/, '');

export const sumOf = (rows: readonly Row[]): number =>
  receivedIn(rows.map(({ amount }) => ({ cents: signedCents(amount) ?? 0 })));

/** The due day, unless that is still to come or money has come since. */
function usualDayOf({ dueDay, payments }: UrView): string {
  return later(dueDay && dueDay < today() ? dueDay : today(), payments.at(-1)?.day ?? '');
}

export const newRow = (ur: UrView, cents = 0): Row => ({ day: usualDayOf(ur), amount: cents ? amountText(cents) : '' });

/** The UR's payments, and the one that this status would most likely bring. */
function suggestedRows(ur: UrView, status: string): Row[] {
  const held = ur.payments.map(({ cents, ...payment }) => ({ ...payment, amount: amountText(cents) }));
  const received = receivedIn(ur.payments);
  const owed = ur.status === 'SETTLED' ? 0 : (ur.amountCents ?? 0) - received;
  if (!canHaveReceived(status)) return received > 0 ? [...held, newRow(ur, -received)] : held;
  if (status === 'SETTLED' && owed > 0) return [...held, newRow(ur, owed)];
  return status !== 'CANCELLED' && received === 0 ? [...held, newRow(ur)] : held;
}

/** With the last payment made up to the UR's amount, if the rows lack something. */
export function rowsInFull(ur: UrView, rows: readonly Row[]): Row[] | undefined {
  const lacking = (ur.amountCents ?? 0) - sumOf(rows);
  if (lacking <= 0) return undefined;
  const last = rows.at(-1);
  if (!last || sumOf([last]) < 0) return [...rows, newRow(ur, lacking)];
  return rows.with(-1, { ...last, amount: amountText(sumOf([last]) + lacking) });
}

export function draftOf(ur: UrView, { status = 'SETTLED', on = usualDayOf(ur), ...input }: Input) {
  const rows: Row[] = input.rows ? JSON.parse(input.rows) : suggestedRows(ur, status);
  const isHeld = (row: Row, index: number) =>
    row.dayFrom && row.day === ur.payments[index]?.day && signedCents(row.amount) === ur.payments[index].cents;
  const keepsPayments = rows.length === ur.payments.length && rows.every(isHeld);
  // Only a new status that moves no money needs a day of its own. With any other, `on` would move the last payment.
  return { status, rows, keepsPayments, on: keepsPayments && status !== ur.status ? on : undefined };
}

function checkedDay(day: string): string {
  if (day < FIRST_DAY) throw new Unanswerable(words.report.whichDay);
  if (day > today() || day.length > FIRST_DAY.length) throw new Unanswerable(words.report.notYet);
  return day;
}

function paymentOf({ day, amount }: Row) {
  const cents = signedCents(amount);
  if (!cents) throw new Unanswerable(words.report.whichAmount);
  return { day: checkedDay(day), cents };
}

export function reportOf(ur: UrView, input: Input): Report {
  const { status, rows, keepsPayments, on } = draftOf(ur, input);
  const report = { status: status as UrStatus, revision: ur.revision, reason: input.reason };
  if (!keepsPayments) return { ...report, payments: rows.map(paymentOf) };
  return { ...report, receivedCents: sumOf(rows), on: on === undefined ? undefined : checkedDay(on) };
}
