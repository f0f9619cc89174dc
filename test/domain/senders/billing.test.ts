import { expect, test } from 'vitest';
import { billing } from '../../../domain/senders/billing/provider.ts';
import { readBilling } from '../../../domain/senders/billing/reader.ts';

const read = (body) => readBilling(body, 'evt&12');
const block = { id: 'x', status: 'PENDING' };

test.each([
  ['PAYMENT_CONFIRMED', 'payment', 'PAYMENT_PAID', 'payments'],
  ['PAYMENT_DUNNING_RECEIVED', 'payment', 'PAYMENT_PAID', 'payments'],
  ['PAYMENT_RECEIVED_IN_CASH_UNDONE', 'payment', 'UPDATE_PAYMENT', 'payments'],
  ['ORDER_UPDATED', 'order', 'UPDATE_ORDER', 'orders'],
  ['CHECKOUT_PAID', 'checkout', 'UPDATE_ORDER', 'orders'],
  ['TRANSFER_DONE', 'transfer', 'UPDATE_TRANSFER', 'transfers'],
  ['BANK_ACCOUNT_UPDATED', 'bankAccount', 'UPDATE_BANK_ACCOUNT', 'bank-accounts'],
])('%s updates its resource', (event, name, action, collection) => {
  const body = { event, [name]: block };
  expect(billing.describe(body)).toEqual({ eventType: event, action, resource: { collection, id: 'x' } });
  expect(read(body)).toMatchObject({
    resource: { collection },
    sequence: 12,
    block: { status: 'PENDING', data: JSON.stringify(block) },
  });
});

test('an account status counts by its bankAccountInfo', () => {
  const accountStatus = { id: 'x', general: 'PENDING', bankAccountInfo: 'APPROVED' };
  expect(read({ event: 'ACCOUNT_STATUS_BANK_ACCOUNT_INFO_APPROVED', accountStatus }).block.status).toBe('APPROVED');
  expect(read({ event: 'ACCOUNT_STATUS_DOCUMENT_APPROVED', accountStatus }).block.status).toBe('APPROVED');
});

test('a status we have not seen is kept as sent', () => {
  expect(read({ event: 'PAYMENT_UPDATED', dateCreated: null, payment: { id: 'x', status: 'Novo' } })).toMatchObject({
    block: { status: 'Novo' },
    changedAt: undefined,
  });
});

test.each([
  [{}, 'event is missing'],
  [{ event: 'PAYMENT_CREATED', payment: null }, 'payment is missing'],
  [{ event: 'PAYMENT_CREATED', payment: 'x' }, 'payment must be an object'],
  [{ event: 'TRANSFER_DONE', transfer: {} }, 'transfer.id is missing'],
  [
    { event: 'PAYMENT_CREATED', dateCreated: '01/02/2027', payment: block },
    'dateCreated is "01/02/2027", which is not a date',
  ],
])('case %# is refused, and says why', (body, message) => {
  expect(() => read(body)).toThrow(message);
});

test("the event id is the body's, else the header's", () => {
  const headers = { 'idempotency-key': 'k' };
  expect([{ id: 'evt&1' }, { id: 7 }, { id: null }, { id: '' }].map((body) => billing.eventId(body, headers))).toEqual([
    'evt&1',
    '7',
    'k',
    'k',
  ]);
});

test('a card token is left out, wherever it is', () => {
  const card = { creditCardBrand: 'ELO', creditCardToken: 't' };
  const {
    block: { data },
  } = read({
    event: 'PAYMENT_CONFIRMED',
    payment: { id: 'x', creditCardToken: 't', creditCard: card, others: [card] },
  });
  expect(JSON.parse(data)).toEqual({
    id: 'x',
    creditCard: { creditCardBrand: 'ELO' },
    others: [{ creditCardBrand: 'ELO' }],
  });
});
