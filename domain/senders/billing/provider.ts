import type { BillingCollection } from '../../positions/address.ts';
import { firstField } from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { faultAt, missingField, unlessInvalid } from '../../values/invalid-payload.ts';
import { digitsOf, isObject, type JsonObject } from '../../values/json.ts';
import { NO_ACTION, type Provider } from '../provider.ts';

export const eventOf = (body: JsonObject) => firstField(body, ['event'])?.text;

export const familyOf = (event: string) => EVENT_FAMILIES.find(({ names }) => names.test(event.trim().toUpperCase()));

export function subjectOf(body: JsonObject, { blocks, collection }: EventFamily) {
  for (const [name, statusField] of Object.entries(blocks)) {
    const block = body[name] ?? null;
    if (block === null) continue;
    if (!isObject(block)) throw faultAt(name, 'MALFORMED', 'must be an object');
    const id = firstField(body, [`${name}.id`]);
    if (!id) throw missingField([`${name}.id`]);
    return { name, block, statusPath: `${name}.${statusField}`, resource: { collection, id: canonicalId(id.text) } };
  }
  throw missingField(Object.keys(blocks));
}

export interface EventFamily {
  readonly names: RegExp;
  readonly action: string;
  readonly collection: BillingCollection;
  /** The blocks that can hold the resource, each with the field that holds its status. */
  readonly blocks: Readonly<Record<string, string>>;
}

const PAYMENTS = { collection: 'payments', blocks: { payment: 'status' } } as const;
const ORDERS = { action: 'UPDATE_ORDER', collection: 'orders' } as const;
const ACCOUNTS = { action: 'UPDATE_BANK_ACCOUNT', collection: 'bank-accounts' } as const;

/** The first match counts. */
const EVENT_FAMILIES: readonly EventFamily[] = [
  { names: /^PAYMENT_(CONFIRMED|RECEIVED|DUNNING_RECEIVED)$/, action: 'PAYMENT_PAID', ...PAYMENTS },
  { names: /^PAYMENT_/, action: 'UPDATE_PAYMENT', ...PAYMENTS },
  { names: /^ORDER_/, ...ORDERS, blocks: { order: 'status', checkout: 'status' } },
  { names: /^CHECKOUT_/, ...ORDERS, blocks: { checkout: 'status', order: 'status' } },
  { names: /^TRANSFER_/, action: 'UPDATE_TRANSFER', collection: 'transfers', blocks: { transfer: 'status' } },
  { names: /^BANK_ACCOUNT_/, ...ACCOUNTS, blocks: { bankAccount: 'status', accountStatus: 'bankAccountInfo' } },
  { names: /^ACCOUNT_STATUS_/, ...ACCOUNTS, blocks: { accountStatus: 'bankAccountInfo', bankAccount: 'status' } },
];

/** Bodies of the form `{id?, event, dateCreated?, <resource>}`, as Asaas sends them. */
export const billing: Provider = {
  actions: [...new Set(EVENT_FAMILIES.map(({ action }) => action))],

  auth: { type: 'token', header: 'asaas-access-token' },

  eventId: ({ id }, headers) =>
    typeof id === 'string' && id.trim() ? id : (digitsOf(id) ?? headers['idempotency-key']),

  describe(body) {
    const eventType = unlessInvalid(() => eventOf(body)) ?? null;
    const family = familyOf(eventType ?? '');
    const resource = unlessInvalid(() => family && subjectOf(body, family).resource) ?? null;
    return { eventType, action: family?.action ?? NO_ACTION, resource };
  },
};
