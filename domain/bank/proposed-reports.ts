import type { ReportedPayment } from '../positions/notice.ts';
import type { Payment } from '../positions/rules/payments.ts';
import { receivedIn } from '../positions/rules/payments.ts';
import { overdrawnAt } from '../positions/rules/report-check.ts';
import type { UrStatus } from '../positions/statuses.ts';
import type { Report } from '../senders/report.ts';
import { compare } from '../values/sorted.ts';
import type { BookUr } from './book-ur.ts';
import type { Proposal } from './proposals.ts';

/** The reports that carry a proposal out for a day, one for each UR. Undefined if one of them would be refused. */
export function reportsFor({ kind, members }: Pick<Proposal, 'kind' | 'members'>, day: string): Report[] | undefined {
  const reports = [...Map.groupBy(members, ({ ur }) => ur)].map(([ur, own]) => {
    const others = [...ur.payments];
    for (const { payment } of own) {
      const place = others.findIndex(({ day, cents }) => day === payment?.day && cents === payment.cents);
      if (place >= 0) others.splice(place, 1);
    }
    const content =
      kind === 'NOT_PAID'
        ? takenOut(ur, others)
        : withPaymentOn(day, receivedIn(own), others, kind === 'PAID' ? 'SETTLED' : statusOf(ur), ur);
    return { contractId: ur.contractId, urId: ur.urId, ...content };
  });
  return reports.some(({ payments = [] }) => overdrawnAt(payments)) ? undefined : reports;
}

type Content = Omit<Report, 'contractId' | 'urId'>;

const statusOf = ({ figures }: BookUr) => figures.status as UrStatus;
const asReported = (payments: readonly ReportedPayment[]) => payments.map(({ day, cents }) => ({ day, cents }));

/** `on` is enough for a UR's last payment, and leaves the days of its others open to better news. */
function withPaymentOn(day: string, cents: number, others: readonly Payment[], status: UrStatus, ur: BookUr): Content {
  const changed = ur.payments.filter((payment) => !others.includes(payment));
  const isLast = others.every((payment) => payment.day <= day) && changed.every((one) => one === ur.payments.at(-1));
  if (isLast) return { status, receivedCents: changed.length === 0 ? receivedIn(others) + cents : undefined, on: day };
  return { status, payments: asReported([...others, { day, cents }]).sort((a, b) => compare(a.day, b.day)) };
}

function takenOut(ur: BookUr, left: readonly Payment[]): Content {
  const unpaid = receivedIn(left) > 0 ? 'PARTIALLY_SETTLED' : 'UNSETTLED';
  return { status: statusOf(ur) === 'CANCELLED' ? 'CANCELLED' : unpaid, payments: asReported(left) };
}
