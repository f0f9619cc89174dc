import { type Address, type Collection, ownsUrs } from '../../domain/positions/address.ts';
import { statusesOf } from '../../domain/senders/billing/statuses.ts';
import { type Names, wordsFor } from '../../domain/values/language.ts';
import { words } from '../language/index.ts';

export function statusNamesOf({ collection, urId }: Omit<Address, 'id'>): Names {
  if (urId !== undefined) return words.urStatuses;
  if (collection === 'contracts') return words.contractStatuses;
  // In Portuguese an order's status has another gender than a payment's.
  return collection === 'orders'
    ? { ...words.billingStatuses, CANCELLED: words.billingStatuses.CANCELED }
    : words.billingStatuses;
}

/** The statuses that a list can be filtered by. */
export function statusChoicesOf(collection: Collection): Names {
  const names = statusNamesOf({ collection });
  return ownsUrs(collection) ? names : wordsFor(statusesOf(collection), names);
}
