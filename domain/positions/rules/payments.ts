import { later } from '../../values/lists.ts';
import { type GivenPayment, type ReportDetails, type ReportedPayment, readable, type UrBlock } from '../notice.ts';
import { canHaveReceived, type DaySource, isLower } from '../statuses.ts';

// When a UR's money came. The merge rules have already said how much.

/** A reversal is below 0. */
export interface Payment extends ReportedPayment {
  readonly dayFrom: DaySource;
}

/** The webhook that last changed a step, and when it was accepted if it had to be. */
export interface StepOrigin {
  readonly webhookId: string;
  readonly acceptedAt?: string;
}

/**
 * A payment with the status that came with it or, without `dayFrom`, a status alone. A settlement of nothing, or of
 * an unknown sum, is a payment of 0, so that a sum that is learnt later has its day.
 */
export interface PaymentStep extends StepOrigin {
  readonly day: string;
  readonly status: string | null;
  readonly cents: number;
  readonly dayFrom?: DaySource;
  readonly payer?: 'MERCHANT';
  readonly writtenOff?: true;
}

export type Steps = readonly PaymentStep[];

/** What the merge rules have made of a block, and the days that it could be for. */
export interface PaymentNews extends StepOrigin {
  readonly status: string | null;
  readonly receivedCents: number;
  readonly isSumUnknown: boolean;
  /** The notification's day. */
  readonly today: string;
  /** The block's day of payment, if it has one that is possible. */
  readonly date?: string;
  readonly guess: string;
  readonly isList: boolean;
  readonly isOpening?: boolean;
  readonly writtenOff?: true;
}

export const receivedIn = (steps: readonly { cents: number }[]): number =>
  steps.reduce((sum, { cents }) => sum + cents, 0);

export const paymentsIn = (steps: Steps): Payment[] =>
  steps.flatMap(({ day, cents, dayFrom, payer }) =>
    dayFrom && cents !== 0 ? { day, cents, dayFrom, ...(payer && { payer }) } : [],
  );

export const boughtBackIn = (steps: Steps): number => receivedIn(steps.filter(({ payer }) => payer));

const isStated = (dayFrom: DaySource | undefined) => dayFrom === 'SENDER' || dayFrom === 'REPORT';

export const statusIn = (steps: Steps): string | null => steps.at(-1)?.status ?? null;

const keepsStatus = (steps: Steps, { status, writtenOff }: PaymentNews) =>
  status === statusIn(steps) && writtenOff === steps.at(-1)?.writtenOff;

/** -1 if there is none. */
export const lastPaymentIn = (steps: Steps): number => steps.findLastIndex(({ dayFrom }) => dayFrom);

/** The latest day that somebody gave, and that is no guess, among the payments before a step. */
export const statedDayBefore = (steps: Steps, index: number): string =>
  steps.slice(0, index).findLast(({ dayFrom }) => isStated(dayFrom))?.day ?? '';

/** The cases of the manual's table. `date` is when it was paid, if that was said. */
function caseOf(steps: Steps, news: PaymentNews, date: string | undefined): 'PAYMENT' | 'REVERSAL' | 'CORRECTION' {
  const cents = news.receivedCents - receivedIn(steps);
  const wasSettled = statusIn(steps) === 'SETTLED';
  const isAfterLastPayment = date !== undefined && date > (steps[lastPaymentIn(steps)]?.day ?? '~');
  if (cents > 0) return wasSettled && !isAfterLastPayment ? 'CORRECTION' : 'PAYMENT';
  if (cents < 0) return isLower(news.status, statusIn(steps)) ? 'REVERSAL' : 'CORRECTION';
  const settlesWithNoSum = news.status === 'SETTLED' && !wasSettled && (news.isSumUnknown || news.receivedCents === 0);
  return settlesWithNoSum ? 'PAYMENT' : 'CORRECTION';
}

/** After a sender's block that is not behind. */
export function paymentsAfter(steps: Steps, news: PaymentNews): Steps {
  const { date, today, guess } = news;
  switch (caseOf(steps, news, date)) {
    case 'PAYMENT':
      return isNewDate(steps, steps.length, date)
        ? withPayment(steps, news, date, 'SENDER')
        : withPayment(steps, news, guess, news.isOpening ? 'OPENING' : 'GUESS');
    case 'REVERSAL':
      return withPayment(steps, news, today, 'GUESS');
    case 'CORRECTION':
      // A sender cannot correct what a merchant paid.
      if (boughtBackIn(steps) > 0 && news.receivedCents !== receivedIn(steps))
        return withPayment(steps, news, today, 'GUESS');
      return withStatus(movedBySender(corrected(steps, news), news), news, today);
  }
}

/** A date that is not after the previous payment's stated day is that day repeated, and counts as no date. */
const isNewDate = (steps: Steps, index: number, date: string | undefined): date is string =>
  date !== undefined && date > statedDayBefore(steps, index);

function movedBySender(steps: Steps, news: PaymentNews): Steps {
  const index = lastPaymentIn(steps);
  const last = steps[index];
  if (!last || last.cents < 0 || last.payer || !isNewDate(steps, index, news.date)) return steps;
  const mayMove = !isStated(last.dayFrom) || (last.dayFrom === 'SENDER' && !news.isList);
  return mayMove ? moved(steps, index, news.date, 'SENDER', news) : steps;
}

/** After a block that is behind. It can fill a sum that was unknown, or tell of a part that a later payment took in. */
export function paymentsAfterBehind(steps: Steps, news: PaymentNews, { status, terms }: UrBlock): Steps {
  const last = steps.at(-1);
  const fillsSum = news.receivedCents !== receivedIn(steps);
  // The part came before the cancellation that has overtaken it.
  if (fillsSum && last?.status === 'CANCELLED' && !last.dayFrom) {
    return [...paymentsAfter(steps.slice(0, -1), { ...news, status: 'PARTIALLY_SETTLED' }), last];
  }
  const filled = fillsSum ? paymentsAfter(steps, { ...news, date: undefined }) : steps;
  return status === 'PARTIALLY_SETTLED' ? split(filled, readable(terms.receivedCents) ?? 0, news) : filled;
}

/** Splits the last payment, if `receivedCents` and the date are inside it. */
function split(steps: Steps, receivedCents: number, { date, webhookId }: PaymentNews): Steps {
  const index = lastPaymentIn(steps);
  const last = steps[index];
  if (!last || last.dayFrom === 'REPORT' || last.payer || !isNewDate(steps, index, date) || date > last.day)
    return steps;
  const cents = receivedCents - receivedIn(steps.slice(0, index));
  if (cents <= 0 || cents >= last.cents) return steps;
  const part = { day: date, status: 'PARTIALLY_SETTLED', cents, dayFrom: 'SENDER', webhookId } as const;
  return inOrder(steps.toSpliced(index, 1, part, { ...last, cents: last.cents - cents }), index);
}

/** With the difference as a new payment, or a reversal. */
function withPayment(steps: Steps, news: PaymentNews, day: string, dayFrom: DaySource, payer?: 'MERCHANT'): Steps {
  const { status, receivedCents, writtenOff, webhookId, acceptedAt } = news;
  const cents = receivedCents - receivedIn(steps);
  return inOrder([...steps, { day, status, cents, dayFrom, payer, writtenOff, webhookId, acceptedAt }], steps.length);
}

export function withStatus(steps: Steps, news: PaymentNews, day: string): Steps {
  const { status, writtenOff, webhookId, acceptedAt } = news;
  return keepsStatus(steps, news) ? steps : [...steps, { day, status, cents: 0, writtenOff, webhookId, acceptedAt }];
}

export function moved(steps: Steps, index: number, day: string, dayFrom: DaySource, origin: StepOrigin): Steps {
  const step = steps[index];
  if (!step) return steps;
  const { webhookId, acceptedAt } = day === step.day ? step : origin;
  return inOrder(steps.with(index, { ...step, day, dayFrom, webhookId, acceptedAt }), index);
}

/** Puts the difference on the last payment and, if that is not enough, on those before it. */
export function corrected(steps: Steps, { receivedCents, webhookId, acceptedAt }: PaymentNews): Steps {
  let left = receivedCents - receivedIn(steps);
  if (left === 0) return steps;
  // If a correction to 0 has left no payment, the settlement stands for one.
  const isPayment = (step: PaymentStep) => step.dayFrom || (lastPaymentIn(steps) < 0 && step === steps.at(-1));
  const correct = (step: PaymentStep): PaymentStep => {
    if (left === 0 || !isPayment(step)) return step;
    const cents = step.cents < 0 ? step.cents + left : Math.max(0, step.cents + left);
    left -= cents - step.cents;
    const isStillPayment = cents !== 0 || step.status === 'SETTLED';
    return { ...step, cents, dayFrom: isStillPayment ? (step.dayFrom ?? 'GUESS') : undefined, webhookId, acceptedAt };
  };
  return steps.toReversed().map(correct).toReversed();
}

/** Keeps the payments in order after one has been placed. Guesses give way to a day that somebody gave. */
function inOrder(steps: Steps, index: number): Steps {
  const placed = steps[index];
  if (!placed) return steps;
  const before = steps.slice(0, index);
  const earliest = isStated(placed.dayFrom)
    ? statedDayBefore(steps, index)
    : (before[lastPaymentIn(before)]?.day ?? '');
  const day = later(placed.day, earliest);
  return steps.map((step, place) => {
    if (place === index) return { ...step, day };
    return place < index && step.dayFrom && step.day > day ? { ...step, day, webhookId: placed.webhookId } : step;
  });
}

// What an operator's report does to a UR's payments.

export function paymentsAfterReport(steps: Steps, news: PaymentNews, { on, payments, payer }: ReportDetails): Steps {
  if (payments) return replaced(steps, news, payments, on);
  const day = on ?? news.today;
  const dayFrom = on ? 'REPORT' : 'GUESS';
  if (payer && news.receivedCents > receivedIn(steps)) return withPayment(steps, news, day, dayFrom, payer);
  const kind = caseOf(steps, news, on);
  if (kind === 'REVERSAL') return reversed(steps, news, day, dayFrom);
  if (kind === 'PAYMENT') return withPayment(steps, news, day, dayFrom);

  const mended = corrected(steps, news);
  if (!keepsStatus(steps, news)) return withStatus(mended, news, day);
  return on ? moved(mended, lastPaymentIn(mended), on, 'REPORT', news) : mended;
}

/** The acquirer's money goes back before the merchant's, unless the fall is just what the merchant paid. */
function reversed(steps: Steps, news: PaymentNews, day: string, dayFrom: DaySource): Steps {
  const [received, boughtBack] = [receivedIn(steps), boughtBackIn(steps)];
  if (received - news.receivedCents === boughtBack) return withPayment(steps, news, day, dayFrom, 'MERCHANT');
  if (news.receivedCents >= boughtBack) return withPayment(steps, news, day, dayFrom);
  const ofAcquirer = { ...news, status: 'PARTIALLY_SETTLED', receivedCents: boughtBack, writtenOff: undefined };
  const left = received > boughtBack ? withPayment(steps, ofAcquirer, day, dayFrom) : steps;
  return withPayment(left, news, day, dayFrom, 'MERCHANT');
}

/** What was said before any money came stays. So does the day of a status that the report keeps. */
function replaced(steps: Steps, news: PaymentNews, payments: readonly GivenPayment[], on?: string): Steps {
  const { status, webhookId } = news;
  const unmatched = new Set(steps.filter(({ dayFrom }) => dayFrom));
  const unpaid = steps.filter((step) => !step.dayFrom && !canHaveReceived(step.status));
  const paid = payments.map(({ day, cents, payer }, index): PaymentStep => {
    // A payment that is given as it is held keeps what the report need not say of it.
    const hasPayer = (step: PaymentStep) => payer === undefined || payer === (step.payer ?? null);
    const held = unmatched.values().find((step) => step.day === day && step.cents === cents && hasPayer(step));
    if (held) unmatched.delete(held);
    const dayFrom = held?.dayFrom === 'OPENING' ? 'OPENING' : 'REPORT';
    const settles = status === 'SETTLED' && index === payments.length - 1;
    const soFar = receivedIn(payments.slice(0, index + 1)) > 0 ? 'PARTIALLY_SETTLED' : 'UNSETTLED';
    return { day, status: settles ? status : soFar, cents, dayFrom, payer: payer ?? held?.payer, webhookId };
  });
  const last = steps.at(-1);
  return withStatus([...unpaid, ...paid], news, on ?? (last && keepsStatus(steps, news) ? last.day : news.today));
}
