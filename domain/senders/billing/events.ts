import type { BillingCollection } from '../../positions/address.ts';

export interface EventFamily {
  readonly names: RegExp;
  readonly action: string;
  readonly collection: BillingCollection;
  /** The blocks that can hold the resource, each with the field that holds its status. */
  readonly blocks: Readonly<Record<string, string>>;
}

/** The first match counts. */
export const EVENT_FAMILIES: readonly EventFamily[] = [
  {
    names: /^PAYMENT_(CONFIRMED|RECEIVED|DUNNING_RECEIVED)$/,
    action: 'PAYMENT_PAID',
    collection: 'payments',
    blocks: { payment: 'status' },
  },
  { names: /^PAYMENT_/, action: 'UPDATE_PAYMENT', collection: 'payments', blocks: { payment: 'status' } },
  { names: /^ORDER_/, action: 'UPDATE_ORDER', collection: 'orders', blocks: { order: 'status', checkout: 'status' } },
  {
    names: /^CHECKOUT_/,
    action: 'UPDATE_ORDER',
    collection: 'orders',
    blocks: { checkout: 'status', order: 'status' },
  },
  { names: /^TRANSFER_/, action: 'UPDATE_TRANSFER', collection: 'transfers', blocks: { transfer: 'status' } },
  {
    names: /^BANK_ACCOUNT_/,
    action: 'UPDATE_BANK_ACCOUNT',
    collection: 'bank-accounts',
    blocks: { bankAccount: 'status', accountStatus: 'bankAccountInfo' },
  },
  {
    names: /^ACCOUNT_STATUS_/,
    action: 'UPDATE_BANK_ACCOUNT',
    collection: 'bank-accounts',
    blocks: { accountStatus: 'bankAccountInfo', bankAccount: 'status' },
  },
];
