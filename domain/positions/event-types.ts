import type { Address } from './address.ts';
import type { PaymentPhase } from './statuses.ts';

export const RESOURCE_EVENT_TYPES = [
  'agenda.listed',
  'contract.settled',
  'contract.cancelled',
  'contract.updated',
  'payment.paid',
  'payment.updated',
  'order.updated',
  'transfer.updated',
  'bank-account.updated',
] as const;

export const UR_EVENT_TYPES = ['ur.settled', 'ur.unsettled', 'ur.removed', 'ur.updated'] as const;

export const EVENT_TYPES = [...RESOURCE_EVENT_TYPES, ...UR_EVENT_TYPES] as const;

export type EventType = (typeof EVENT_TYPES)[number];

interface Compared {
  readonly status: string | null;
  readonly removed?: boolean;
  readonly phase?: PaymentPhase;
}

/** The most specific name for a change. */
export function eventTypeOf(address: Address, before: Compared, after: Compared): EventType {
  const entered = (status: string) => after.status === status && before.status !== status;
  if (address.urId !== undefined) {
    if (entered('SETTLED')) return 'ur.settled';
    if (entered('UNSETTLED')) return 'ur.unsettled';
    return after.removed && !before.removed ? 'ur.removed' : 'ur.updated';
  }
  switch (address.collection) {
    case 'agendas':
      return 'agenda.listed';
    case 'contracts':
      if (entered('SETTLED')) return 'contract.settled';
      return entered('CANCELLED') ? 'contract.cancelled' : 'contract.updated';
    case 'payments':
      return after.phase === 'paid' && (before.phase ?? 'unpaid') === 'unpaid' ? 'payment.paid' : 'payment.updated';
    case 'orders':
      return 'order.updated';
    case 'transfers':
      return 'transfer.updated';
    case 'bank-accounts':
      return 'bank-account.updated';
  }
}
