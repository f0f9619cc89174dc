import type { BillingCollection } from '../../positions/address.ts';
import type { PaymentPhase } from '../../positions/statuses.ts';

type Life = readonly (readonly string[])[];

const PAYMENT_PHASES: readonly (readonly [PaymentPhase, Life])[] = [
  ['unpaid', [['PENDING'], ['AWAITING_RISK_ANALYSIS'], ['AUTHORIZED'], ['OVERDUE'], ['DUNNING_REQUESTED']]],
  ['paid', [['CONFIRMED'], ['RECEIVED', 'RECEIVED_IN_CASH', 'DUNNING_RECEIVED']]],
  [
    'after-payment',
    [
      ['REFUND_REQUESTED'],
      ['REFUND_IN_PROGRESS'],
      ['CHARGEBACK_REQUESTED'],
      ['CHARGEBACK_DISPUTE'],
      ['AWAITING_CHARGEBACK_REVERSAL'],
      ['REFUNDED'],
    ],
  ],
];

/** Statuses in the order of a life. Those in one inner list are equally far along. */
const LIVES: Record<BillingCollection, Life> = {
  payments: PAYMENT_PHASES.flatMap(([, life]) => life),
  transfers: [['PENDING'], ['BANK_PROCESSING'], ['DONE', 'FAILED', 'CANCELLED']],
  orders: [
    ['PENDING', 'ACTIVE'],
    ['PAID', 'CANCELLED', 'EXPIRED'],
  ],
  'bank-accounts': [['PENDING'], ['AWAITING_APPROVAL'], ['APPROVED', 'REJECTED']],
};

/** The status that an event's name gives to a block that has none. */
export const STATUS_OF_EVENT: ReadonlyMap<string, string> = new Map([
  ['PAYMENT_CONFIRMED', 'CONFIRMED'],
  ['PAYMENT_RECEIVED', 'RECEIVED'],
  ['PAYMENT_REFUNDED', 'REFUNDED'],
]);

export const statusesOf = (collection: BillingCollection): string[] => LIVES[collection].flat();

/** A status as it is spelt above. Orders come with `CANCELED` too. */
export const usualSpelling = (status: string | null): string =>
  (status ?? '').trim().toUpperCase().replace('CANCELED', 'CANCELLED');

/** Where a status stands in its life. One that we have not seen stands at the start. */
export function placeInLife(collection: BillingCollection, status: string | null) {
  const word = usualSpelling(status);
  const stageIn = (life: Life) => life.findIndex((stage) => stage.includes(word));
  const phase = collection === 'payments' ? PAYMENT_PHASES.find(([, life]) => stageIn(life) >= 0)?.[0] : undefined;
  return { stage: Math.max(0, stageIn(LIVES[collection])), phase };
}
