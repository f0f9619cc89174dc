import type { ReportedPayment } from '../positions/notice.ts';
import type { Figures } from '../positions/rules/journal.ts';
import { type Payment, receivedIn } from '../positions/rules/payments.ts';
import { overdrawnAt } from '../positions/rules/report-check.ts';
import type { UrStatus } from '../positions/statuses.ts';
import type { Report } from '../senders/report.ts';
import { compare } from '../values/lists.ts';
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

/** A UR as it stands. */
interface Held {
  readonly figures: Pick<Figures, 'status' | 'amountCents'>;
  readonly payments: readonly Payment[];
}

/** The report that gives a UR more on a day, or less if `cents` is below 0. What it then lacks is still owed. */
export function changeOn(day: string, cents: number, ur: Held): Content {
  const { payments } = ur;
  if (cents > 0) {
    const status = isPaidUp(ur, receivedIn(payments) + cents) ? 'SETTLED' : 'PARTIALLY_SETTLED';
    return withPaymentOn(day, cents, payments, status, ur);
  }
  const leftCents = receivedIn(payments.filter((payment) => payment.day === day)) + cents;
  const others = payments.filter((payment) => payment.day !== day && payment.cents !== 0);
  return takenOut(ur, leftCents === 0 ? others : [...others, { day, cents: leftCents }]);
}

const statusOf = ({ figures }: Held) => figures.status as UrStatus;
const isPaidUp = ({ figures: { amountCents } }: Held, cents: number) => cents > 0 && cents >= (amountCents ?? Infinity);
const asReported = (payments: readonly ReportedPayment[]) =>
  payments.map(({ day, cents }) => ({ day, cents })).sort((a, b) => compare(a.day, b.day));

/** `on` is enough for a UR's last payment, and leaves the days of its others open to better news. */
function withPaymentOn(day: string, cents: number, others: readonly Payment[], status: UrStatus, ur: Held): Content {
  const changed = ur.payments.filter((payment) => !others.includes(payment));
  const isLast = others.every((payment) => payment.day <= day) && changed.every((one) => one === ur.payments.at(-1));
  if (isLast) return { status, receivedCents: changed.length === 0 ? receivedIn(others) + cents : undefined, on: day };
  return { status, payments: asReported([...others, { day, cents }]) };
}

function takenOut(ur: Held, left: readonly ReportedPayment[]): Content {
  const [cents, payments] = [receivedIn(left), asReported(left)];
  if (statusOf(ur) === 'CANCELLED') return { status: 'CANCELLED', payments };
  if (isPaidUp(ur, cents)) return { status: 'SETTLED', payments };
  return { status: cents > 0 ? 'PARTIALLY_SETTLED' : 'UNSETTLED', payments };
}

/** A price as shares in proportion to what each UR lacks. The cents that rounding leaves go to those that lost most by it. */
export function spread(priceCents: number, lacks: readonly number[]): number[] {
  const whole = BigInt(lacks.reduce((sum, cents) => sum + cents, 0));
  const shares = lacks
    .map((lack) => BigInt(priceCents) * BigInt(lack))
    .map((product) => ({ cents: Number(product / whole), lost: Number(product % whole) }));
  for (const share of shares.toSorted((a, b) => b.lost - a.lost).slice(0, priceCents - receivedIn(shares)))
    share.cents++;
  return shares.map(({ cents }) => cents);
}
