import type { ReportDetails, ReportedPayment } from '../notice.ts';
import { canHaveReceived } from '../statuses.ts';
import type { PaymentNews, PaymentStep, Steps } from './payments.ts';
import { caseOf, corrected, lastPaymentIn, moved, receivedIn, statusIn, withPayment, withStatus } from './payments.ts';

// What an operator's report does to a UR's payments.

export function paymentsAfterReport(steps: Steps, news: PaymentNews, { on, payments }: ReportDetails): Steps {
  if (payments) return replaced(steps, news, payments);
  const day = on ?? news.today;
  if (caseOf(steps, news, on) !== 'CORRECTION') return withPayment(steps, news, day, on ? 'REPORT' : 'GUESS');

  const mended = corrected(steps, news);
  if (news.status !== statusIn(steps)) return withStatus(mended, news, day);
  return on ? moved(mended, lastPaymentIn(mended), on, 'REPORT', news) : mended;
}

/** What was said before any money came stays. So does the day of a status that the report keeps. */
function replaced(steps: Steps, news: PaymentNews, payments: readonly ReportedPayment[]): Steps {
  const { status, webhookId } = news;
  const unpaid = steps.filter((step) => !step.dayFrom && !canHaveReceived(step.status));
  const paid = payments.map(({ day, cents }, index): PaymentStep => {
    const settles = status === 'SETTLED' && index === payments.length - 1;
    const soFar = receivedIn(payments.slice(0, index + 1)) > 0 ? 'PARTIALLY_SETTLED' : 'UNSETTLED';
    return { day, status: settles ? status : soFar, cents, dayFrom: 'REPORT', webhookId };
  });
  const last = steps.at(-1);
  return withStatus([...unpaid, ...paid], news, last?.status === status ? last.day : news.today);
}
