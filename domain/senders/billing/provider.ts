import type { BillingCollection } from '../../positions/address.ts';
import { firstField } from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { InvalidPayload, unlessInvalid } from '../../values/invalid-payload.ts';
import { digitsOf, isObject, type JsonObject } from '../../values/json.ts';
import { NO_ACTION, type Provider } from '../provider.ts';

export const eventOf = (body: JsonObject) => firstField(body, ['event'])?.text;

export const familyOf = (event: string) => EVENT_FAMILIES.find(({ names }) => names.test(event.trim().toUpperCase()));

export function subjectOf(body: JsonObject, { blocks, collection }: EventFamily) {
  for (const [name, statusField] of Object.entries(blocks)) {
    const block = body[name] ?? null;
    if (block === null) continue;
    if (!isObject(block)) throw new InvalidPayload(`${name} must be an object`, { kind: 'MALFORMED', field: name });
    const id = firstField(body, [`${name}.id`]);
    if (!id) throw new InvalidPayload(`${name}.id is missing`, { kind: 'MISSING', field: `${name}.id` });
    return { name, block, statusPath: `${name}.${statusField}`, resource: { collection, id: canonicalId(id.text) } };
  }
  throw new InvalidPayload(`${Object.keys(blocks).join(' or ')} is missing`, {
    kind: 'MISSING',
    field: Object.keys(blocks)[0],
  });
}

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
