import { describe, expect, test } from 'vitest';
import { CANCELLED, list, listing, NONE, OPEN, PAID, PART, paying, report, third, UNPAID, urs } from './bodies.ts';
import { after, DAY } from './memory.ts';

const listed = list(NONE, 100);
const without = listing(2, urs('b'));
const many = (body) => Array.from({ length: 80 }, (_, index) => body(index));

/** Each discrepancy as its reason or kind, and the reais in doubt. A date says that it waits for that day to end. */
const found = (memory) =>
  memory
    .discrepancies('a')
    .map(({ kind, reason, amountCents, opensAfter }) =>
      [reason ?? kind, amountCents / 100, opensAfter ?? []].flat().join(' '),
    );

describe('a UR of 100', () => {
  test.each([
    ['a settlement, and a filler zero', [third(PAID), list(NONE, 100, paying(0))], 100, 100, []],
    ['a settlement, and a settled list of 0', [third(PAID), list(PAID, 0)], 100, 100, []],
    ['a settled list of zeros alone', [list(PAID, 0, paying(0))], 100, 100, []],
    ['a settlement, and a list that says 90 were paid', [third(PAID), list(PAID, 100, paying(90))], 100, 90, []],
    ['a settlement, and a settled list of 80', [third(PAID), list(PAID, 80)], 80, 80, []],
    ['a settlement, and a list of 80 with no status', [third(PAID), list(NONE, 80)], 100, 100, []],
    ['a settlement, and a list with no amount', [third(PAID), list(PAID)], 100, 100, []],
    ['a settlement, and a list with a wrong amount', [third(PAID), list(PAID, -3)], 100, 100, []],
    [
      'a settlement for 95, and a list that says 90',
      [third(PAID, NONE, paying(95)), list(PAID, 100, paying(90))],
      100,
      95,
      ['OTHER_AMOUNT 5'],
    ],
    ['a settlement, and a type 3 with a filler zero', [third(PAID), third(NONE, NONE, paying(0))], 100, 100, []],
    ['a settlement for nothing', [third(PAID, NONE, paying(0))], 100, 0, ['NOTHING_RECEIVED 100']],
    ['a settlement of an amount of 0', [third(PAID, 0)], 0, 0, ['NOTHING_RECEIVED 100']],
    ['a settlement for 10,000', [third(PAID, NONE, paying(10_000))], 100, 10_000, ['OVERPAID 9900']],
    ['a settlement for -500', [third(PAID, NONE, paying(-500))], 100, null, ['UNREADABLE 100']],
    [
      'a part, and a filler zero',
      [
        [9 * DAY, third(PART, NONE, paying(40))],
        [10 * DAY, list(NONE, 100, paying(0))],
      ],
      100,
      40,
      [],
    ],
    ['a settlement for 95, and a list that is silent', [third(PAID, NONE, paying(95)), list(NONE)], 100, 95, []],
    ['a part, and a list that settles it', [third(PART, NONE, paying(40)), list(PAID, 100)], 100, 100, []],
    ['40 paid beside an unpaid status', [[9 * DAY, third(UNPAID, NONE, paying(40))]], 100, 0, ['OTHER_AMOUNT 40']],
    [
      'no payment, in a contract that is settled',
      [
        [9 * DAY, third(UNPAID)],
        [10 * DAY, listing(3)],
      ],
      100,
      0,
      ['CONTRACT_SETTLED 100'],
    ],
  ])('after %s', (_, bodies, amount, received, discrepancies) => {
    const memory = after([listed, ...bodies]);
    expect(memory.shown('a')).toMatchObject({ amountCents: amount * 100, receivedCents: received && received * 100 });
    expect(found(memory)).toEqual(discrepancies);
  });

  const MISSED = (reais, day = '2027-03-10') => `MISSED ${reais} ${day}`;
  test.each([
    ['silence', [], [MISSED(100)]],
    ['being called unpaid on its day', [[9 * DAY, third(UNPAID)]], []],
    ['being called unpaid before its day', [[8 * DAY, third(UNPAID)]], [MISSED(100)]],
    [
      'that, and lists that repeat it',
      [
        [8 * DAY, third(UNPAID)],
        [9 * DAY, list(UNPAID, 100)],
      ],
      [MISSED(100)],
    ],
    ['a list that is the first to call it unpaid', [[9 * DAY, list(UNPAID, 100)]], []],
    [
      'being called unpaid, with a new date',
      [[9 * DAY, third(UNPAID, NONE, { dataLiquidacao: '2027-03-17' })]],
      [MISSED(100, '2027-03-17'), 'POSTPONED 100'],
    ],
    ['a part before its day', [[DAY, third(PART, NONE, paying(40))]], [MISSED(60)]],
    ['leaving before its day', [[8 * DAY, without]], []],
    ['leaving on its day', [[9 * DAY, without]], ['LEFT_LIST 100 2027-03-10']],
    ['leaving early, partly paid', [third(PART, NONE, paying(40)), without], ['LEFT_LIST 60']],
    [
      'its contract being cancelled after its day',
      [[20 * DAY, listing('Cancelado')]],
      ['CONTRACT_CANCELLED 100 2027-03-10'],
    ],
    [
      'leaving, and then a settlement',
      [
        [10 * DAY, without],
        [11 * DAY, third(PAID)],
      ],
      [],
    ],
    [
      'leaving, and then a cancellation',
      [
        [10 * DAY, without],
        [11 * DAY, third(CANCELLED)],
      ],
      [],
    ],
    [
      'leaving, and coming back',
      [
        [10 * DAY, without],
        [11 * DAY, listed],
      ],
      [MISSED(100)],
    ],
  ])('has after %s', (_, bodies, discrepancies) => {
    expect(found(after([listed, ...bodies]))).toEqual(discrepancies);
  });
});

test('a list that stops giving an amount leaves it as it was, and one that never gave it is unreadable', () => {
  expect(after([listed, list(NONE)]).shown('a').amountCents).toBe(10_000);
  expect(after([list(NONE)]).discrepancies('a')[0].unreadable).toEqual([{ field: 'valorGarantido', value: null }]);
  expect(after([listed, third(NONE, 80), list(NONE)]).shown('a').amountCents).toBe(8000);
});

test('a UR that only a type 3 names is unlisted once its contract has a list, until one names it', () => {
  const memory = after([third(PAID, 100, { dataLiquidacao: '2027-03-10' })]);
  expect(found(memory)).toEqual([]);
  memory.apply(without);
  expect(found(memory)).toEqual(['UNLISTED 100']);
  memory.apply(listed);
  expect(found(memory)).toEqual([]);
});

test('a UR with no id of its own, that is paid early under an earlier date, is unlisted', () => {
  const bare = { guid: undefined, credenciadora: { cnpj: '01234567000195' }, arranjo: { sigla: 'VCC' } };
  const memory = after([list(NONE, 100, bare), third(PAID, 100, { ...bare, dataLiquidacao: '2027-03-02' })]);
  expect(memory.discrepancies('01234567000195_VCC_2027-03-02')).toMatchObject([
    { kind: 'UNLISTED', amountCents: 10_000 },
  ]);
});

describe('a report', () => {
  test('keeps the received amount that it gave, until another report', () => {
    const memory = after([listed, report('SETTLED', 75), third(PAID, NONE, paying(100))]);
    expect([memory.shown('a').receivedCents, found(memory)]).toEqual([7500, ['OTHER_AMOUNT 25']]);
    memory.apply(report('SETTLED', 100));
    expect([memory.shown('a').receivedCents, found(memory)]).toEqual([10_000, []]);
  });

  test('takes a settlement back, and a later settlement counts again', () => {
    const memory = after([listed, third(PAID, NONE, paying(99)), [9 * DAY, report('UNSETTLED')]]);
    expect([memory.shown('a').receivedCents, found(memory)]).toEqual([0, []]);
    memory.apply(third(PAID), 10 * DAY);
    expect(memory.shown('a').receivedCents).toBe(10_000);
  });
});

test.each([
  [
    'daily lists',
    [list(NONE, 100, paying(0)), third(PAID), ...many((valorLivre) => list(OPEN, 100, { valorLivre, ...paying(0) }))],
    100,
  ],
  [
    'a list that was behind',
    [
      list(OPEN, 100),
      third(NONE, 80),
      third(UNPAID),
      list(OPEN, 100),
      third(PAID),
      ...many((prioridade) => third(NONE, NONE, { prioridade })),
    ],
    80,
  ],
  [
    'a type 3 that was behind',
    [
      list(OPEN, 100),
      third(UNPAID),
      third(OPEN, 60),
      third(PAID),
      ...many((prioridade) => third(NONE, NONE, { prioridade })),
    ],
    100,
  ],
])('a long life with %s receives its money once', (_, bodies, reais) => {
  const moves = after(bodies).events.map((event) => (event.receivedCents ?? 0) - (event.previousReceivedCents ?? 0));
  expect(moves.filter(Boolean)).toEqual([reais * 100]);
});

test('an outdated list does not bring back a settlement that an operator took back', () => {
  const outdated = listing(1, [{ guid: 'a', status: PAID }]);
  expect(after([list(PAID, 100), report('UNSETTLED'), outdated]).shown('a').receivedCents).toBe(0);
});

test('lists that go back at once are a step back only if they keep saying so', () => {
  const memory = after([list(PAID, 100), [60, list(UNPAID, 100)]]);
  expect(found(memory)).toEqual([]);
  memory.apply(list(UNPAID, 100), DAY);
  expect(found(memory)).toEqual(['STEP_BACK 100']);
});

test('a step back stays through a long life of lists that agree with it', () => {
  const memory = after([list(PAID, 100), [DAY, third(UNPAID)], ...many((day) => [(2 + day) * DAY, list(UNPAID, 100)])]);
  expect(found(memory)).toEqual(['STEP_BACK 100']);
});

describe('the journal', () => {
  test.each([
    [
      'a UR that is revalued and leaves',
      [
        [7 * DAY, third(NONE, 80)],
        [8 * DAY, third(NONE, 90)],
        [31 * DAY, without],
      ],
      [
        ['03-08', { reduced: 20 }],
        ['03-09', { raised: 10 }],
        ['04-01', { released: 90 }],
      ],
    ],
    [
      'a short settlement, dated by its payment',
      [[12 * DAY, third(PAID, NONE, { ...paying(95), dataPagamento: '2027-03-10' })]],
      [['03-10', { received: 95, short: 5 }]],
    ],
    [
      'a payment that is dated before the step before it',
      [
        [10 * DAY, third(UNPAID)],
        [12 * DAY, third(PAID, NONE, { ...paying(101), dataPagamento: '2027-03-09' })],
      ],
      [['03-09', { received: 101, excess: 1 }]],
    ],
    [
      'a payment that is dated ahead',
      [[DAY, third(PAID, NONE, { dataPagamento: '2027-03-10' })]],
      [['03-02', { received: 100 }]],
    ],
    [
      'a settlement that is taken back',
      [
        [9 * DAY, third(PAID, NONE, paying(95))],
        [11 * DAY, report('UNSETTLED')],
      ],
      [
        ['03-10', { received: 95, short: 5 }],
        ['03-12', { received: -95, short: -5 }],
      ],
    ],
    [
      'an amount that falls to 0 and comes back',
      [
        [DAY, third(NONE, 0)],
        [2 * DAY, third(NONE, 70)],
      ],
      [
        ['03-02', { reduced: 100 }],
        ['03-03', { raised: 70 }],
      ],
    ],
  ])('of %s', (_, bodies, entries) => {
    expect(after([listed, ...bodies]).journal('a')).toEqual([['03-01', { added: 100 }], ...entries]);
  });

  test('has nothing of a UR until it is in the book or receives money', () => {
    const memory = after([without, third(NONE, 100)]);
    expect(memory.journal('a')).toEqual([]);
    memory.apply(third(PART, NONE, paying(30)), DAY);
    expect(memory.journal('a')).toEqual([['03-02', { added: 100, received: 30, released: 70 }]]);
  });

  test('dates a step by its time of change, but never ahead of its receipt', () => {
    const changed = (body, em) => ({ ...body, em });
    const memory = after([changed(listed, '2027-02-20'), changed(third(PAID), '2027-03-02')], { changedAt: ['em'] });

    expect(() => memory.apply(changed(third(PAID), '2027-03-03'))).toThrow('more than a day after');
    expect(memory.journal('a').map(([day]) => day)).toEqual(['02-20', '03-01']);
  });
});
