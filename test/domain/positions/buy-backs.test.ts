import { expect, test } from 'vitest';
import { CANCELLED, list, NONE, PAID, PART, report, third, UNPAID } from './bodies.ts';
import { DAY, inMemory } from './memory.ts';

// A UR of 100 that is due on 10 March. The news comes a day apart, from the 10th on.

const told = (status, valorLiquidado) => third(status, NONE, { valorLiquidado });
const accepted = (body) => ({ ...body, isAccepted: true });
const reported = (status, fields, reais) => ({ ...report(status, reais), ...fields });
const byMerchant = (on) => reported('SETTLED', { payer: 'MERCHANT', on });
const paid = (day, reais) => ({ day: `2027-03-${day}`, cents: reais * 100 });
const boughtBack = [told(UNPAID), byMerchant()];
const madeUp = [told(PART, 30), byMerchant()];
const writtenOff = [told(PART, 30), reported('CANCELLED', { writtenOff: true })];

function after(news) {
  const memory = inMemory();
  memory.apply(list(NONE, 100), 0);
  for (const [place, body] of news.entries()) memory.apply(body, (9 + place) * DAY, { accepted: body.isAccepted });
  return memory;
}

// biome-ignore format: a case to a line
test.each([
  ['a buy-back of an unpaid UR', boughtBack, 'SETTLED', '100 on 11 MERCHANT'],
  ["a make-up on the last payment's day", [told(PAID, 90), reported('SETTLED', { payer: 'MERCHANT', on: '2027-03-10' }, 100)], 'SETTLED', '90 on 10, 10 on 10 MERCHANT'],
  ["a sender's sum that is the acquirer's part", [...madeUp, told(PAID, 30)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT'],
  ['and one that is not', [...madeUp, told(PAID, 100)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT', 'OTHER_AMOUNT 70'],
  ['a sender that repeats the part', [...madeUp, told(PART, 30)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT'],
  ['a part that comes after a buy-back', [...boughtBack, told(PART, 20)], 'SETTLED', '100 on 11 MERCHANT', 'STEP_BACK 100'],
  ["is the acquirer's, once accepted", [...boughtBack, accepted(told(PART, 20))], 'PARTIALLY_SETTLED', '100 on 11 MERCHANT, 20 on 12', 'OVERPAID 20'],
  ["a sender's cancellation", [...boughtBack, told(CANCELLED)], 'SETTLED', '100 on 11 MERCHANT'],
  ['even an accepted one', [...madeUp, accepted(told(CANCELLED))], 'SETTLED', '30 on 10, 70 on 11 MERCHANT'],
  ["a reversal of the acquirer's part", [...madeUp, told(UNPAID)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT', 'STEP_BACK 100'],
  ["leaves the merchant's money, once accepted", [...madeUp, accepted(told(UNPAID)), told(UNPAID)], 'PARTIALLY_SETTLED', '30 on 10, 70 on 11 MERCHANT, -30 on 12'],
  ['so does a smaller part', [...madeUp, accepted(told(PART, 20))], 'PARTIALLY_SETTLED', '30 on 10, 70 on 11 MERCHANT, -10 on 12'],
  ['and a repayment', [...madeUp, accepted(told(UNPAID)), told(PAID, 30)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT, -30 on 12, 30 on 13'],
  ['a report takes each part back from whoever paid it', [...madeUp, report('UNSETTLED'), told(PAID)], 'SETTLED', '30 on 10, 70 on 11 MERCHANT, -30 on 12, -70 on 12 MERCHANT, 100 on 13'],
  ['or only the buy-back', [...madeUp, report('PARTIALLY_SETTLED', 30)], 'PARTIALLY_SETTLED', '30 on 10, 70 on 11 MERCHANT, -70 on 12 MERCHANT'],
  ['payments keep their payer', [...madeUp, reported('SETTLED', { payments: [paid('09', 30), paid(11, 70)] })], 'SETTLED', '30 on 09, 70 on 11 MERCHANT'],
])('%s', (_name, news, status, payments, ...open) => {
  const memory = after(news);
  const ur = memory.shown('a');
  expect([
    ur.status,
    ur.payments.map(({ day, cents, payer = '' }) => `${cents / 100} on ${day.slice(8)} ${payer}`.trim()).join(', '),
    memory.discrepancies('a').map(({ kind, reason, amountCents }) => `${reason ?? kind} ${amountCents / 100}`),
  ]).toEqual([status, payments, open]);
});

// biome-ignore format: a case to a line
test.each([
  ['a make-up is part of what was received', madeUp, [['03-11', { received: 70, boughtBack: 70 }]]],
  ['a write-off is part of what was released, whatever the sender repeats', [...writtenOff, told(CANCELLED)], [['03-11', { released: 70, writtenOff: 70 }]]],
  ['a recovery takes it back on its own day', [...writtenOff, byMerchant()], [['03-11', { released: 70, writtenOff: 70 }], ['03-12', { received: 70, boughtBack: 70, released: -70, writtenOff: -70 }]]],
  ['a release can be written off later', [told(PART, 30), told(CANCELLED), writtenOff[1]], [['03-11', { released: 70 }], ['03-12', { writtenOff: 70 }]]],
  ['a cancellation with payments is on its day', [told(UNPAID), told(UNPAID), reported('CANCELLED', { payments: [paid(10, 30)], on: '2027-03-11' })], [['03-11', { released: 70 }]]],
])('%s', (_name, news, entries) => {
  expect(after(news).journal('a').slice(1)).toEqual([['03-10', { received: 30 }], ...entries]);
});

test('events say who paid, and that a UR was written off', () => {
  expect(
    after([...writtenOff, byMerchant()])
      .events.filter(({ id }) => id === 'a')
      .slice(-2),
  ).toMatchObject([
    { status: 'CANCELLED', writtenOff: true },
    { status: 'SETTLED', payments: [{ cents: 3000 }, { cents: 7000, payer: 'MERCHANT' }] },
  ]);
});

test("payments keep an opening's money apart from cash", () => {
  const memory = inMemory();
  memory.apply({
    contractId: 'c',
    on: '2027-03-01',
    urs: [{ id: 'a', dueDate: '2027-03-10', amountCents: 10_000, receivedCents: 5000 }],
  });
  memory.apply(reported('SETTLED', { payments: [paid('01', 50), paid(10, 50)] }), 10 * DAY);
  expect(memory.shown('a').payments).toEqual([
    { ...paid('01', 50), dayFrom: 'OPENING' },
    { ...paid(10, 50), dayFrom: 'REPORT' },
  ]);
});
