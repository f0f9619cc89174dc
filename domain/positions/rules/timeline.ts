import { dayInSaoPaulo, daysBetween } from '../../values/calendar.ts';
import { timeOf } from '../../values/ids.ts';
import { compare, later } from '../../values/lists.ts';
import type { RankedNotice } from '../notice.ts';
import type { Figures, Step } from './journal.ts';
import type { PaymentStep } from './payments.ts';
import { allTermsStepsOf, type TermsStep, type TermsTimeline } from './terms-runs.ts';

// A UR has two timelines, so that neither holds the other back. Its journal is the two laid together.

export interface UrTimeline extends TermsTimeline {
  /** Its status and its payments, in the order in which they happened. */
  readonly paymentLine: readonly PaymentStep[];
  /** Its status says that money came, and nothing says how much. */
  readonly isSumUnknown?: true;
}

/** How long before its due date a UR that was not yet in the book can have been paid. */
export const EARLIEST_DAYS = 90;

export const isReleased = (status: string | null, isHeld: boolean): boolean =>
  status !== 'SETTLED' && (!isHeld || status === 'CANCELLED');

/** Whether a notice's day of payment can be true. A mistyped year is the usual one that cannot. */
export function isPossibleDay(day: string, held: UrTimeline, dueDate: string | null, notice: RankedNotice): boolean {
  const firstDay = held.termsLine[0]?.day ?? notice.day;
  const isTooEarly = day < firstDay && daysBetween(day, dueDate ?? firstDay) > EARLIEST_DAYS;
  return !isTooEarly && day <= dayInSaoPaulo(timeOf(notice.webhookId));
}

/** With one more step, if the terms have changed. Leaving its contract means nothing to a UR that is settled. */
export function termsStepsAfter(steps: readonly TermsStep[], step: TermsStep, status: string | null) {
  const last = steps.at(-1);
  if (!last) return [step];
  const isHeld = status === 'SETTLED' ? last.isHeld : step.isHeld;
  const isSame = step.dueDate === last.dueDate && step.amountCents === last.amountCents && isHeld === last.isHeld;
  return isSame ? steps : [...steps, { ...step, isHeld, day: later(step.day, last.day) }];
}

/** The UR's figures from each day on. Within a day, its terms come before its payments. */
export function stepsOf(timeline: UrTimeline): Step[] {
  const { paymentLine, isSumUnknown } = timeline;
  const payments = neverBeforePayment(paymentLine);
  const termsSteps = withinLife(allTermsStepsOf(timeline), payments);
  const changes = [...termsSteps, ...payments].sort((a, b) => compare(a.day, b.day));

  const steps: Step[] = [];
  let terms: TermsStep | undefined;
  let [latest, receivedCents] = [-1, 0];
  for (const change of changes) {
    if ('isHeld' in change) terms = change;
    else [latest, receivedCents] = [Math.max(latest, payments.indexOf(change)), receivedCents + change.cents];
    if (!terms) continue;

    const { day, webhookId, acceptedAt } = change;
    const status = payments[latest]?.status ?? null;
    const figures = {
      status,
      dueDate: terms.dueDate,
      amountCents: terms.amountCents,
      receivedCents: isSumUnknown && latest === payments.length - 1 ? null : receivedCents,
      released: isReleased(status, terms.isHeld),
      writtenOff: payments[latest]?.writtenOff,
    };
    const last = steps.at(-1);
    if (last && haveSameFigures(last, figures)) continue;
    // What one webhook did on one day is one step, but each payment has its own.
    if (last?.day === day && last.webhookId === webhookId && !last.dayFrom) steps.pop();
    const { dayFrom, payer } = 'cents' in change && change.cents !== 0 ? change : ({} as Partial<PaymentStep>);
    steps.push({ ...figures, day, webhookId, acceptedAt: acceptedAt ?? undefined, dayFrom, payer });
  }
  return steps;
}

export const haveSameFigures = (a: Figures, b: Figures) =>
  a.amountCents === b.amountCents &&
  a.receivedCents === b.receivedCents &&
  a.status === b.status &&
  a.dueDate === b.dueDate &&
  a.released === b.released &&
  a.writtenOff === b.writtenOff;

/** A status that followed a payment still follows it when the payment moves to a later day. */
function neverBeforePayment(steps: readonly PaymentStep[]): PaymentStep[] {
  let paidOn = '';
  return steps.map((step) => {
    if (step.dayFrom) paidOn = step.day;
    return { ...step, day: later(step.day, paidOn) };
  });
}

/** A UR is in the book from its first payment at the latest, and a settled one's journal ends with its settlement. */
function withinLife(steps: readonly TermsStep[], payments: readonly PaymentStep[]): TermsStep[] {
  const [first, ...rest] = steps;
  if (!first) return [];
  const firstPaidOn = payments.find(({ dayFrom }) => dayFrom)?.day ?? first.day;
  const all = [firstPaidOn < first.day ? { ...first, day: firstPaidOn } : first, ...rest];

  const settlement = payments.at(-1);
  if (settlement?.status !== 'SETTLED') return all;
  const inTime = all.filter(({ day }) => day <= settlement.day);
  const learntLater = all.findLast(
    (step, index) =>
      step.day > settlement.day &&
      (step.amountCents !== all[index - 1]?.amountCents || step.dueDate !== all[index - 1]?.dueDate),
  );
  if (!learntLater) return inTime;
  return [...inTime, { ...learntLater, day: settlement.day, isHeld: (inTime.at(-1) ?? first).isHeld }];
}
