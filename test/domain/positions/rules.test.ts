import { describe, expect, test } from 'vitest';
import { ursReconciled } from '../../../domain/senders/samples.ts';
import { agendaListed, paymentEvent } from '../../support/samples.ts';
import { list, listing, NONE, OPEN, PAID, PART, third, UNPAID, urs } from './bodies.ts';
import { after, idOf, inMemory } from './memory.ts';

const stepBackOf = (memory, urId) => memory.discrepancies(urId).find(({ kind }) => kind === 'STEP_BACK');

/** What is held after these bodies, with its events so far forgotten. */
function given(bodies, profile) {
  const memory = after(bodies, profile);
  memory.announced();
  return memory;
}

describe('a UR', () => {
  test.each([
    [
      'a type 3 with only a priority',
      [list(NONE, 100), third(NONE, 80), third(NONE, NONE, { prioridade: 2 })],
      null,
      80,
      0,
    ],
    ['a type 3 with no status', [list(NONE, 100), third(UNPAID), third(NONE, 90)], 'UNSETTLED', 90, 0],
    ['a settlement with a null', [list(NONE, 100), third(PAID, null)], 'SETTLED', 100, 100],
    ['a list that is behind', [third(PART, 70, { valorPago: 20 }), list(OPEN, 100)], 'PARTIALLY_SETTLED', 70, 20],
    ['a list that is behind, and has what was lacking', [third(PAID), list(OPEN, 100)], 'SETTLED', 100, 100],
    ['a correction', [third(PAID, 100), third(NONE, 80)], 'SETTLED', 80, 80],
    ['a list after the settlement', [third(PAID, 90), list(NONE, 100)], 'SETTLED', 90, 90],
    ['a step back', [third(PAID, 100), third(UNPAID, 0)], 'SETTLED', 100, 100],
    ['the same list again', [list(NONE, 100), third(NONE, 80), list(NONE, 100)], null, 100, 0],
    ['a list with a null', [third(NONE, 80), list(NONE, null)], null, 80, 0],
    ['a settlement after a part', [third(PART, 100, { valorLiquidado: 60 }), third(PAID)], 'SETTLED', 100, 100],
    [
      'a settlement under another field',
      [third(PART, 100, { valorLiquidado: 60 }), third(PAID, NONE, { valorPago: 99 })],
      'SETTLED',
      100,
      99,
    ],
    [
      'a part that the settlement overtook',
      [third(PAID, 100), third(PART, 100, { valorLiquidado: 60 })],
      'SETTLED',
      100,
      100,
    ],
    [
      'a list that is silent on what was paid',
      [list(PAID, 100, { valorLiquidado: 90 }), list(NONE, 100)],
      'SETTLED',
      100,
      90,
    ],
    [
      'a cancellation after a part',
      [third(PART, 100, { valorLiquidado: 60 }), third('Cancelada')],
      'CANCELLED',
      100,
      60,
    ],
    [
      'a short settlement in a list that loses to an earlier one',
      [list(OPEN, 100, { valorLiquidado: 0 }), listing(1, [{ guid: 'a', status: PAID, valorLiquidado: 60 }])],
      'SETTLED',
      100,
      60,
    ],
    ['a payment on a UR that is open', [third(OPEN, 100, { valorLiquidado: 60 })], 'OPEN', 100, 0],
  ])('after %s', (_, bodies, status, amount, received) => {
    expect(after(bodies).shown('a')).toMatchObject({
      status,
      data: { valorGarantido: amount },
      amountCents: amount * 100,
      receivedCents: received * 100,
    });
  });

  test('is announced as unsettled once, also before a list names it', () => {
    const memory = given([listing(2, urs('b'))]);
    for (const body of [third(UNPAID), third(), third(UNPAID), listing(2, urs('a', 'b'))]) memory.apply(body);
    expect(memory.announced()).toEqual(['ur.unsettled a', 'ur.updated a']);
  });

  test('says what it cannot read', () => {
    const [{ cause }] = after([third(PART, 'n/d', { dataLiquidacao: '15/03/2027' })]).discrepancies('a');
    expect(cause).toBe(
      'dataLiquidacao is "15/03/2027"; valorGarantido is "n/d"; valorLiquidado or valorPago is missing',
    );
  });

  test.each([
    [
      'seconds after the settlement',
      [
        [0, third(PAID)],
        [900, third(UNPAID)],
      ],
      undefined,
    ],
    [
      'long after it',
      [
        [0, third(PAID)],
        [901, third(UNPAID)],
      ],
      901,
    ],
    [
      'long after it, and just after a list that repeats it',
      [
        [0, third(PAID)],
        [2000, list(PAID)],
        [2001, third(UNPAID)],
      ],
      2001,
    ],
    [
      'and is then contradicted',
      [
        [0, third(PAID)],
        [901, third(UNPAID)],
        [902, third(PAID)],
      ],
      undefined,
    ],
    [
      'in lists that had shown the settlement',
      [
        [0, list(PAID)],
        [901, list(UNPAID)],
        [2000, list(UNPAID)],
      ],
      901,
    ],
    [
      'in a list',
      [
        [0, third(PAID)],
        [901, list(OPEN)],
      ],
      undefined,
    ],
  ])('that goes back %s', (_, received, late) => {
    const memory = inMemory();
    for (const [second, body] of received) memory.apply(body, second);
    expect(stepBackOf(memory, 'a')?.webhookId).toBe(late && idOf(late));
  });

  test('goes back once that is accepted, with what came after, and can be settled again', () => {
    const memory = given([
      list(NONE, 100),
      third(PAID, NONE, { valorLiquidado: 99 }),
      third(UNPAID),
      third(UNPAID, 70),
    ]);
    memory.apply(third(UNPAID), 2, { accepted: true });
    expect(memory.shown('a')).toMatchObject({ status: 'UNSETTLED', amountCents: 7000, receivedCents: 0 });
    memory.apply(third(PAID), 9);
    expect(memory.events.map(({ type, receivedCents }) => [type, receivedCents])).toEqual([
      ['ur.unsettled', 0],
      ['ur.settled', 7000],
    ]);
  });

  test.each([
    ['Cancelada', 0],
    [PART, null],
  ])('does not get back the money of an overruled settlement when it is %s', (status, receivedCents) => {
    for (const filler of [0, 100]) {
      const memory = given([list(NONE, 100), third(PAID), third(NONE, 100, { valorLiquidado: 99 })]);
      memory.apply(third(UNPAID), 3, { accepted: true });
      for (let count = 0; count < filler; count++) memory.apply(third(NONE, NONE, { prioridade: count }));
      memory.apply(third(status));
      expect(memory.shown('a').receivedCents).toBe(receivedCents);
    }
  });
});

describe('a contract', () => {
  test.each([
    ['a further status', listing(3), 'APPLIED', ['contract.settled c']],
    ['a cancellation', listing('Cancelado'), 'APPLIED', ['ur.updated a', 'contract.cancelled c']],
    ['new totals', listing(2, undefined, { total: 2 }), 'APPLIED', ['contract.updated c']],
    ['the same position', listing(2, urs('a'), { total: 1 }), 'UNCHANGED', []],
    ['an earlier status', listing(1, urs('z')), 'STALE', []],
    ['another list', listing(2, urs('b'), { total: 1 }), 'APPLIED', ['ur.removed a', 'ur.updated b']],
    ['a settlement', third(PAID), 'APPLIED', ['ur.settled a']],
    ['a missed settlement', third(UNPAID), 'APPLIED', ['ur.unsettled a']],
    ['an unlisted, settled UR', third(PAID, NONE, { guid: 'z' }), 'APPLIED', ['ur.settled z']],
    ['a type 3 that names nothing', ursReconciled('c', []), 'UNCHANGED', []],
  ])('that is settling, on %s', (_, body, outcome, events) => {
    const memory = given([listing(2, urs('a'), { total: 1 })]);
    expect(memory.apply(body).outcome).toBe(outcome);
    expect(memory.announced()).toEqual(events);
  });

  test('is not announced for a type 3 that comes first', () => {
    const memory = after([third()]);
    expect(memory.shown()).toMatchObject({ status: null, data: null, revision: 0 });
    expect(memory.announced()).toEqual(['ur.updated a']);
  });

  test('ranks by a stated time of change, and one without it by its time of receipt', () => {
    const dated = (quando, total) => ({ ...listing(1, undefined, { total }), quando });
    const memory = after([dated('2027-01-02', 1), dated('2027-01-01', 2)], { changedAt: ['quando'] });
    expect(memory.shown().data.contrato.total).toBe(1);
    memory.apply(dated(undefined, 3));
    expect(memory.shown().data.contrato.total).toBe(3);
  });

  test('keeps its merchant when a notification leaves it out, and gives it to each UR', () => {
    const cedente = { cnpj: '1.234.567/0001-95', nome: 'Padaria Exemplo' };
    const memory = given([listing(1, urs('a'))]);
    for (const fields of [{ cedente }, { cedente: { cnpj: 1234567000195 } }, {}])
      memory.apply(listing(2, undefined, fields));
    const merchant = { merchant: '01234567000195', merchantName: 'Padaria Exemplo' };
    expect([memory.shown(), memory.shown('a')]).toMatchObject([merchant, { ...merchant, revision: 2 }]);
  });

  test('loses no UR where lists hold only changes', () => {
    expect(after([listing(1, urs('a')), listing(2, urs('b'))], { lists: 'changes' }).shown('a').removed).toBe(false);
  });

  test('goes back with its list once that is accepted, and releases its URs only while it is cancelled', () => {
    const memory = given([listing('Cancelado', urs('a', 'b'))]);
    memory.apply(listing(2, urs('a')), 1000);
    expect([stepBackOf(memory).statedStatus, memory.shown('a').released]).toEqual(['SETTLING', true]);
    memory.apply(listing(2, urs('a')), 1000, { accepted: true });
    expect(memory.announced()).toEqual(['ur.updated a', 'ur.removed b', 'contract.updated c']);
    expect([stepBackOf(memory), memory.shown('a').released]).toEqual([undefined, false]);
  });

  test.each([
    [50, 24, true],
    [50, 25, false],
    [49, 1, false],
  ])('of %i URs that keeps %i is suspicious: %s', (size, kept, suspicious) => {
    const all = urs(...Array.from({ length: size }, (_, index) => `u${index}`));
    expect(given([listing(1, all)]).apply(listing(1, all.slice(0, kept))).removesMost).toBe(suspicious);
  });

  test('goes back on a void, with its revision still rising, no UR deleted and its money taken back', () => {
    const memory = given([
      [1, listing(3, [{ guid: 'a' }, { guid: 'b', status: PAID, valorGarantido: 5 }])],
      [0, listing(1, urs('a'))],
    ]);
    memory.void(1);
    expect([memory.shown(), memory.shown('b')]).toMatchObject([
      { status: 'AWAITING_SETTLEMENT' },
      { removed: true, data: { guid: 'b' } },
    ]);
    expect(memory.events).toMatchObject([
      { type: 'ur.removed', previousReceivedCents: 500, receivedCents: 0 },
      { type: 'contract.updated', revision: 2 },
    ]);
    memory.apply(listing(2, urs('b')));
    expect(memory.shown('b').removed).toBe(false);
  });
});

test('an agenda is announced once for a change of its URs, even by the retry of a half-done one', () => {
  const memory = given([agendaListed('g', urs('a'))]);
  const changed = agendaListed('g', [{ guid: 'a', valor: 2 }]);
  memory.apply(changed, 5, { diesAfter: 1 });
  expect(memory.announced()).toEqual([]);
  memory.apply(changed, 5);
  memory.apply(changed, 6);
  expect(memory.announced()).toEqual(['agenda.listed g']);
});

describe('a payment', () => {
  const event = (name, block, dateCreated, number = 1) => ({
    id: `evt&${number}`,
    event: `PAYMENT_${name}`,
    dateCreated,
    payment: { id: 'p', ...block },
  });
  const [TEN, ELEVEN] = ['2027-01-05 10:00:00', '2027-01-05 11:00:00'];

  test.each([
    [['PENDING', 'CONFIRMED', 'RECEIVED'], [1]],
    [['AUTHORIZED', 'RECEIVED'], [1]],
    [['CONFIRMED', 'CHARGEBACK_REQUESTED', 'AWAITING_CHARGEBACK_REVERSAL', 'CONFIRMED'], [0]],
    [['CONFIRMED', 'SOMETHING_NEW', 'RECEIVED'], [0]],
    [
      ['RECEIVED_IN_CASH', 'PENDING', 'RECEIVED'],
      [0, 2],
    ],
    [['PENDING', 'REFUNDED'], []],
  ])('that goes %s is paid at steps %s', (statuses, paidAt) => {
    const memory = after(
      statuses.map((status, step) => paymentEvent('p', 'PAYMENT_UPDATED', status, `2027-01-05 10:0${step}:00`)),
    );
    expect(memory.announced()).toEqual(
      statuses.map((_, step) => (paidAt.includes(step) ? 'payment.paid p' : 'payment.updated p')),
    );
  });

  test.each([
    ['in the same second', TEN, TEN],
    ['later', TEN, ELEVEN],
    ['undated', undefined, undefined],
  ])('keeps its status and value through a block with none, %s', (_, paidAt, then) => {
    const memory = after([
      event('RECEIVED', { status: 'RECEIVED', value: 50 }, paidAt),
      event('SPLIT_DONE', { value: null, netValue: 48 }, then),
    ]);
    expect(memory.shown()).toMatchObject({ status: 'RECEIVED', data: { value: 50, netValue: 48 } });
  });

  test('that is deleted in the second of its creation stays deleted, and can be restored', () => {
    const pending = (deleted) => ({ status: 'PENDING', deleted });
    const memory = after([event('DELETED', pending(true), TEN, 1000), event('CREATED', pending(false), TEN, 999)]);
    expect(memory.shown().removed).toBe(true);
    memory.apply(event('RESTORED', { deleted: false }, ELEVEN));
    expect(memory.shown().removed).toBe(false);
  });

  test('that an undated event says is paid, just after a dated one, is reported at once', () => {
    const memory = after([event('CREATED', { status: 'PENDING' }, TEN), event('RECEIVED', { status: 'RECEIVED' })]);
    expect([memory.shown().status, stepBackOf(memory).statedStatus]).toEqual(['PENDING', 'RECEIVED']);
  });

  test.each([
    [undefined, idOf(1000)],
    [TEN, undefined],
  ])('that goes back late with the date %s is a step back of %s', (date, webhookId) => {
    const memory = after([event('RECEIVED', { status: 'RECEIVED' }, ELEVEN)]);
    memory.apply(event('UPDATED', { status: 'PENDING' }, date), 1000);
    expect(stepBackOf(memory)?.webhookId).toBe(webhookId);
    memory.apply(event('UPDATED', { status: 'PENDING' }, date), 1000, { accepted: true });
    expect(memory.shown().status).toBe('PENDING');
  });
});

test('the example of docs/merge-rules.md', () => {
  const steps = [
    [list(NONE, 100), null, 100, 0],
    [third(NONE, 80), null, 80, 0],
    [third(NONE, NONE, { prioridade: 2 }), null, 80, 0],
    [third(PART, NONE, { valorLiquidado: 50 }), 'PARTIALLY_SETTLED', 80, 50],
    [list(OPEN, 100), 'PARTIALLY_SETTLED', 80, 50],
    [third(PAID, 80), 'SETTLED', 80, 80],
    [list(NONE, 100), 'SETTLED', 80, 80],
    [third(NONE, NONE, { valorLiquidado: 79 }), 'SETTLED', 80, 79],
  ];
  const memory = inMemory();
  for (const [body, status, amount, received] of steps) {
    memory.apply(body);
    expect(memory.shown('a')).toMatchObject({ status, amountCents: amount * 100, receivedCents: received * 100 });
  }
  memory.apply(third(UNPAID), 86_400);
  expect([memory.shown('a').status, stepBackOf(memory, 'a').statedStatus]).toEqual(['SETTLED', 'UNSETTLED']);
  memory.apply(third(UNPAID), 86_400, { accepted: true });
  expect(memory.events.map((event) => event.receivedCents - event.previousReceivedCents).filter(Boolean)).toEqual([
    5000, 3000, -100, -7900,
  ]);
});
