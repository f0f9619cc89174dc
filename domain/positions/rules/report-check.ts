import type { GivenPayment, RankedNotice } from '../notice.ts';
import { canHaveReceived } from '../statuses.ts';
import { lastPaymentIn, paymentsIn, receivedIn, statedDayBefore } from './payments.ts';
import { EARLIEST_DAYS, isPossibleDay } from './timeline.ts';
import { figuresOf, nextUr, type UrState } from './ur.ts';
import { receivedOf } from './ur-terms.ts';

export const REPORT_FAULTS = [
  'DAY_TOO_EARLY',
  'OVERDRAWN',
  'MONEY_WHILE_UNPAID',
  'PAID_WITH_NOTHING',
  'BEFORE_A_PAYMENT',
  'NOTHING_BOUGHT_BACK',
] as const;

export interface ReportFault {
  readonly code: (typeof REPORT_FAULTS)[number];
  /** The day that the cause names. */
  readonly day?: string;
  readonly cause: string;
}

/** Why a report cannot be true of a UR, if it cannot. The fold itself takes any report that has been stored. */
export function faultOfReport(held: UrState, notice: RankedNotice): ReportFault | undefined {
  const [block] = notice.urs;
  const { on, payer, payments = [] } = notice.report ?? {};
  const after = nextUr(held, { notice, block, isCurrentList: false, contract: held.contract });
  const { status, dueDate } = figuresOf(after);

  const days = [...payments.map(({ day }) => day), ...(on ? [on] : [])];
  const impossible = days.find((day) => !isPossibleDay(day, held, dueDate, notice));
  if (impossible) {
    const cause = `${impossible} is before this UR was in the book, and more than ${EARLIEST_DAYS} days before its due date. Check the year`;
    return { code: 'DAY_TOO_EARLY', day: impossible, cause };
  }

  const overdrawn = overdrawnAt(payments)?.day;
  if (overdrawn) {
    const cause = `the reversal on ${overdrawn} takes back more than had been paid by then`;
    return { code: 'OVERDRAWN', day: overdrawn, cause };
  }

  const givenCents = block?.terms.receivedCents;
  const needsMoney = status === 'SETTLED' || status === 'PARTIALLY_SETTLED';
  if (givenCents && !canHaveReceived(status)) {
    return { code: 'MONEY_WHILE_UNPAID', cause: `a UR that is ${status} has received nothing` };
  }
  if (needsMoney && givenCents === 0) {
    const cause = `a UR that is ${status} has received something. To give it up, report it CANCELLED`;
    return { code: 'PAID_WITH_NOTHING', cause };
  }
  if (status === 'PARTIALLY_SETTLED' && receivedOf(status, after.terms) === undefined) {
    return { code: 'PAID_WITH_NOTHING', cause: 'a UR that is PARTIALLY_SETTLED needs receivedCents or payments' };
  }
  if (payer && receivedIn(after.paymentLine) <= receivedIn(held.paymentLine)) {
    const cause = "a merchant's payment needs a receivedCents above what the UR has received already";
    return { code: 'NOTHING_BOUGHT_BACK', cause };
  }
  if (!on) return undefined;
  return notice.report?.payments ? beforePayment(on, payments.at(-1)?.day ?? '') : faultOfOrder(held, after, on, payer);
}

function faultOfOrder(held: UrState, after: UrState, on: string, payer?: 'MERCHANT'): ReportFault | undefined {
  const lastDay = paymentsIn(held.paymentLine).at(-1)?.day ?? '';
  const previousDay = statedDayBefore(after.paymentLine, Math.max(0, lastPaymentIn(after.paymentLine)));
  return beforePayment(on, after.status === held.status && !payer ? previousDay : lastDay);
}

function beforePayment(on: string, boundary: string): ReportFault | undefined {
  const cause = `${on} is before the payment of ${boundary}. Give all of its payments instead`;
  return on < boundary ? { code: 'BEFORE_A_PAYMENT', day: boundary, cause } : undefined;
}

/** The first reversal after which the running sum is below 0. */
export const overdrawnAt = (payments: readonly GivenPayment[]): GivenPayment | undefined =>
  payments.find((_, index) => receivedIn(payments.slice(0, index + 1)) < 0);
