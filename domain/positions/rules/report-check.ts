import type { ReportedPayment } from '../notice.ts';
import { canHaveReceived } from '../statuses.ts';
import { lastPaymentIn, paymentsIn, receivedIn, statedDayBefore } from './payments.ts';
import type { Statement } from './statement.ts';
import { EARLIEST_DAYS, isPossibleDay } from './timeline.ts';
import type { UrState } from './ur.ts';
import { figuresOf, nextUr } from './ur.ts';
import { receivedOf } from './ur-terms.ts';

/** Why a report cannot be true of a UR, if it cannot. The fold itself takes any report that has been stored. */
export function faultOfReport(held: UrState, statement: Statement): string | undefined {
  const {
    urs: [block],
    report: { on, payments = [] } = {},
  } = statement;
  const after = nextUr(held, { statement, block, isCurrentList: false, contract: held.contract });
  const { status, dueDate } = figuresOf(after);

  const days = on ? [on] : payments.map(({ day }) => day);
  const impossible = days.find((day) => !isPossibleDay(day, held, dueDate, statement));
  if (impossible) {
    return `${impossible} is before this UR was in the book, and more than ${EARLIEST_DAYS} days before its due date. Check the year`;
  }

  const overdrawn = overdrawnAt(payments);
  if (overdrawn) return `the reversal on ${overdrawn.day} takes back more than had been paid by then`;

  const givenCents = block?.terms.receivedCents;
  const needsMoney = status === 'SETTLED' || status === 'PARTIALLY_SETTLED';
  if (givenCents && !canHaveReceived(status)) return `a UR that is ${status} has received nothing`;
  if (needsMoney && givenCents === 0)
    return `a UR that is ${status} has received something. To give it up, report it CANCELLED`;
  if (status === 'PARTIALLY_SETTLED' && receivedOf(status, after.terms) === undefined) {
    return 'a UR that is PARTIALLY_SETTLED needs receivedCents or payments';
  }
  return on ? faultOfOrder(held, after, on) : undefined;
}

function faultOfOrder(held: UrState, after: UrState, on: string): string | undefined {
  const lastDay = paymentsIn(held.paymentLine).at(-1)?.day ?? '';
  const previousDay = statedDayBefore(after.paymentLine, Math.max(0, lastPaymentIn(after.paymentLine)));
  const boundary = after.status === held.status ? previousDay : lastDay;
  return on < boundary ? `${on} is before the payment of ${boundary}. Give all of its payments instead` : undefined;
}

/** The first reversal after which the running sum is below 0. */
export const overdrawnAt = (payments: readonly ReportedPayment[]): ReportedPayment | undefined =>
  payments.find((_, index) => receivedIn(payments.slice(0, index + 1)) < 0);
