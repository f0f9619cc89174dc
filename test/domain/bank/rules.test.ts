import { describe, expect, test } from 'vitest';
import { accountFor, checkedDays, coverOf, gapsIn, lastCheckedDay } from '../../../domain/bank/cover.ts';
import { acquirerMentionedIn, likenessOf, whoseByText } from '../../../domain/bank/kinds.ts';
import { reportsFor } from '../../../domain/bank/proposed-reports.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';
import { bankOfUrs, plainBank } from '../../support/plain-bank.ts';
import { foldReceived } from '../../support/plain-fold.ts';

const [CIELO, REDE, SMALL] = ['01027058000191', '01425787000104', '12ABC34501DE35'];
const day = (number) => `2025-10-${String(number).padStart(2, '0')}`;

const [STONE, GETNET, SHOP] = ['16501555000157', '10440482000154', '99888777'];
const TO_SHOP = 'PIX ENVIADO - LOJA - 99.888.777/0001-00 - STONE IP S.A. (0197)';

// biome-ignore format: a case to a line
test.each([
  ['RECEBIMENTO REDE VISA AT0012345678', '+', 'CARD', REDE],
  ['REDE ELO DEBITO REDECARD S A', '+', 'CARD', REDE],
  ['Cielo Vendas Crédito', '+', 'CARD', CIELO],
  ['CIEL VS CD', '+', 'CARD', CIELO],
  ['PAGAMENTO CARTAO DE DEBITO GETNET-MAESTRO', '+', 'CARD', GETNET],
  ['350834GETNET-VISA', '+', 'CARD', GETNET],
  ['CR COMPRAS VISA SIPAG_Cred._Visa', '+', 'CARD', '02038232000164'],
  ['TED 01.027.058/0001-91 REDE DE LOJAS', '+', 'CARD', CIELO],
  ['PIX CNPJ001425787000104', '+', 'CARD', REDE],
  ['TED 12.abc.345/01de-35', '+', 'CARD', SMALL],
  ['CHARGEBACK STONE', '-', 'CARD', STONE],
  ['VENDA CARTAO DE CREDITO', '+', 'CARD', null],
  ['CIELO OU STONE', '+', 'CARD', null],
  [TO_SHOP, '-', 'MERCHANT', SHOP],
  ['TED RECEBIDA 99.888.777/0002-91', '+', 'MERCHANT', SHOP],
  ['SALDO MOVIMENTAÇÃO CONTA', '+', 'ASIDE', null],
  ['SDO APLIC AUT MAIS AP', '+', 'ASIDE', null],
  ['RESGATE APLICACAO', '+', 'ASIDE', null],
  ['RESGATE FUNDO MASTER', '+', 'UNKNOWN', null],
  ['PIX 11.222.333/0001-81 STONE IP S.A.', '+', 'UNKNOWN', null],
  ['PIX ***.456.789-** PAGSEGURO', '+', 'UNKNOWN', null],
  ['PIX RECEBIDO REDE FARMA', '+', 'UNKNOWN', null],
  ['ALUGUEL MAQUINA CIELO', '-', 'UNKNOWN', null],
  ['PAREDES E CIA', '+', 'UNKNOWN', null],
  ['TARIFA SICOOB', '-', 'UNKNOWN', null],
])('%s (%s) is %s, of %s', (description, sign, kind, party) => {
  const whose = whoseByText(description, sign === '+', { acquirers: new Set([SMALL]), merchants: new Set([SHOP]) });

  expect([whose.kind, whose.acquirer ?? whose.merchant]).toEqual([kind, party]);
});

test('lines are numbered by the acquirer that 0.4.0 saw in them', () => {
  expect([TO_SHOP, 'CIEL VS CD', '350834GETNET-VISA', 'CIELO'].map(acquirerMentionedIn)).toEqual([
    STONE,
    '',
    '',
    CIELO,
  ]);
});

test.each([
  ['PIX RECEBIDO 12/10 Aporte Cotista 8841', 'APORTE COTISTA'],
  ['TED 0341 FULANO 11.222.333/0001-81', '11.222.333/0001-81'],
  ['PIX RECEBIDO 8841', null],
])('the like of %s have %s', (description, like) => {
  expect(likenessOf(description)).toBe(like);
});

test.each([
  ['its lines', {}, {}, [6, 8]],
  ['the period that it states', { period: { from: day(1), to: day(10) } }, {}, [1, 10]],
  ['its lines, if they are outside that', { period: { from: day(7), to: day(10) } }, {}, [6, 8]],
  ['what the operator says', { period: { from: day(1), to: day(10) } }, { from: day(3), to: day(12) }, [3, 12]],
  ['no day that had not ended when it was made', { madeOn: day(8) }, {}, [6, 7]],
  ['or uploaded', {}, { to: day(31) }, [6, 19]],
])('a statement covers %s', (_, file, given, [from, to]) => {
  const lines = [8, 6].map((number) => ({ day: day(number) }));

  expect(coverOf({ lines, ...file }, given, day(20))).toEqual({ from: day(from), to: day(to) });
});

test('a day is checked only if every account in use has it, and an account that has gone quiet is not waited for', () => {
  const isChecked = checkedDays([
    { account: 'main', from: '2025-08-01', to: '2025-10-31' },
    { account: 'escrow', from: '2025-08-10', to: '2025-08-31' },
  ]);

  const days = ['07-31', '08-05', '08-31', '09-01', '10-01', '10-02', '11-01'];
  expect(days.filter((one) => isChecked(`2025-${one}`))).toEqual(['08-05', '08-31', '10-02']);
});

test.each([
  [undefined, {}, 'main'],
  ['1', { main: null }, 'main'],
  [undefined, { main: '1' }, 'main'],
  ['2', { main: '1' }, undefined],
  ['432100123456', { main: '123456', escrow: '2' }, 'main'],
  ['123456', { main: '2', escrow: '4321123456' }, 'escrow'],
  ['123456', { main: '1123456', escrow: '123456' }, 'escrow'],
  ['123456', { main: '1111123456', escrow: '2222123456' }, undefined],
  ['2', { main: '1', escrow: '2' }, 'escrow'],
  [undefined, { main: '1', escrow: '2' }, undefined],
])('a file with the number %s, beside %j, goes to %s', (accountNumber, accounts, expected) => {
  const statements = Object.entries(accounts).map(([account, number]) => ({ account, accountNumber: number }));

  const account = () => accountFor({ accountNumber }, statements);
  if (expected) expect(account()).toBe(expected);
  else expect(account).toThrow('not clear which account');
});

test('a known number is refused under another name, and a refusal shows both numbers', () => {
  const statements = [{ account: 'main', accountNumber: '123456' }];

  expect(() => accountFor({ accountNumber: '4321123456' }, statements, 'itaú')).toThrow(
    /4321123456.*main \(123456\).*twice/,
  );
  expect(() => accountFor({ accountNumber: '999990' }, statements)).toThrow(/999990.*main \(123456\)/);
  expect(accountFor({ accountNumber: '999990' }, statements, 'escrow')).toBe('escrow');
});

test.each([
  ['2025-11-20', {}, '2025-10-31'],
  ['2025-11-11', {}, '2025-10-31'],
  ['2025-11-10', {}, '2025-11-10'],
  ['2025-11-20', { to: '2025-11-20' }, '2025-11-20'],
])("October's file with two lines of %s, given %j, covers through %s", (last, given, to) => {
  const lines = ['2025-10-01', '2025-10-31', last, last].map((day) => ({ day }));

  expect(coverOf({ lines, period: { from: last, to: last } }, given, '2025-12-01')).toEqual({ from: '2025-10-01', to });
});

test.each([{ from: day(9) }, { to: day(5) }, { from: day(7), to: day(7) }])(
  '%j is refused if it holds no line',
  (given) => {
    expect(() => coverOf({ lines: [{ day: day(6) }, { day: day(8) }] }, given, day(20))).toThrow(
      `${day(6)} – ${day(8)}`,
    );
  },
);

test('the last checked day is the one before the first gap, and a weekend is no gap', () => {
  const covering = (...spans) =>
    spans.map(([from, to]) => ({ account: 'main', from: `2026-${from}`, to: `2026-${to}` }));
  const apart = covering(['11-01', '11-25'], ['12-27', '12-30']);
  const weeks = covering(['11-09', '11-13'], ['11-16', '11-19']);

  expect(lastCheckedDay(apart)).toBe('2026-11-25');
  expect([gapsIn(apart)[0], gapsIn(apart).at(-1), gapsIn(apart).length]).toEqual(['2026-11-26', '2026-12-24', 21]);
  expect([lastCheckedDay(weeks), gapsIn(weeks), lastCheckedDay([])]).toEqual(['2026-11-19', [], null]);
});

/** A UR is `[id, due day, reais, ...news]`, news is `[day, fields]`, and a line is `[day, reais, text]`. */
function bankOf(urs, lines, records) {
  const at = (number) => Date.parse(`${day(1)}T15:00Z`) + (number - 1) * 86_400_000;
  const titulos = urs.map(([guid, due, valorGarantido]) => {
    return {
      guid,
      dataLiquidacao: day(due),
      valorGarantido,
      credenciadora: { cnpj: CIELO },
      arranjo: { sigla: guid[0] },
    };
  });
  const news = urs.flatMap(([guid, , , ...all], index) =>
    all.map(([on, fields]) => ({
      at: at(on) + index,
      body: ursReconciled('c', [{ guid, status: 'Liquidada', ...fields }]),
    })),
  );
  const c = foldReceived(createReaders(), [{ at: at(-20), body: contractUpdated('c', LIFE[2], titulos) }, ...news]);
  const given = lines.map(([on, reais, description = 'CIELO']) => ({ day: day(on), cents: reais * 100, description }));
  return plainBank({ c }, [{ from: day(6), to: day(10), lines: given }], records);
}

describe('a proposal', () => {
  const part = (valorLiquidado) => ({ status: 'Liquidada parcialmente', valorLiquidado });

  // biome-ignore format: a case to a line
  test.each([
    ['pays all that share a due day and a scheme', [['v1', 6, 10], ['v2', 6, 20], ['v3', 6, 40], ['m', 6, 5]], [[6, 70]], ['PAID v1,v2,v3 clear']],
    ['pays no UR that is due more than five banking days later', [['a', 14, 10], ['b', 13, 20]], [[6, 10], [6, 20, 'VENDA CARTAO']], ['PAID b']],
    ['is not clear beside an unknown credit', [['a', 6, 10]], [[6, 10], [6, 3, 'PIX']], ['PAID a']],
    ['is not clear if an equal UR may be the one', [['a', 6, 10, [13]], ['b', 6, 10]], [[6, 10]], ['MOVED a']],
    ['is not clear if it moves a guess to after its news', [['a', 3, 10, [3]]], [[6, 10]], ['MOVED a']],
    ['makes no three from different days', [['a', 2, 10], ['b', 3, 20], ['c', 6, 40]], [[6, 70]], []],
    ['has no tolerance', [['a', 6, 10]], [[6, 10.01]], []],
    ['moves a guess from an unchecked day', [['a', 10, 10, [13]]], [[10, 10]], ['MOVED a clear']],
    ['is not clear if it takes a stated day from one', [['a', 9, 10, [13, { dataPagamento: day(13) }]]], [[10, 10]], ['MOVED a']],
    ['takes out what the bank does not have', [['a', 6, 10, [6]], ['b', 6, 20, [6]]], [[6, 20]], ['NOT_PAID a']],
    ['is one of five at most', Array.from({ length: 7 }, (_, n) => [`u${n}`, 6, 10]), [[6, 10]], [0, 1, 2, 3, 4].map((n) => `PAID u${n}`)],
  ])('%s', (_, urs, lines, expected) => {
    const proposals = bankOf(urs, lines).breaks.flatMap((one) => one.proposals);

    expect(proposals.map((one) => `${one.kind} ${one.members.map(({ ur }) => ur.urId)}${one.isClear ? ' clear' : ''}`)).toEqual(expected);
  });

  // biome-ignore format: a case to a line
  test.each([
    ['the rest, after a part', [[6, part(25)]], [[6, 25], [8, 75]], { status: 'SETTLED', receivedCents: 10_000, on: day(8) }],
    ['the rest, before a part', [[8, part(25)]], [[6, 75], [8, 25]], { status: 'SETTLED', payments: [{ day: day(6), cents: 7500 }, { day: day(8), cents: 2500 }] }],
    ['a first payment to move', [[7, part(25)], [9]], [[6, 25], [9, 75]], { status: 'SETTLED', payments: [{ day: day(6), cents: 2500 }, { day: day(9), cents: 7500 }] }],
    ['a last payment to take out', [[6, part(25)], [9]], [[6, 25]], { status: 'PARTIALLY_SETTLED', payments: [{ day: day(6), cents: 2500 }] }],
  ])('gives the report for %s', (_, news, lines, report) => {
    const [{ day: on, proposals }] = bankOf([['a', 6, 100, ...news]], lines).breaks;

    expect(reportsFor(proposals[0], on)).toEqual([{ contractId: 'c', urId: 'a', ...report }]);
  });
});

test("a line's own assignment wins, then the latest text, then its description", () => {
  const lines = [
    [6, 1, 'Resgate  Aplicação CIELO'],
    [6, 2, 'RESGATE APLICACAO'],
    [6, -3, 'TARIFA'],
    [6, -4, 'CIELO ESTORNO'],
    [6, 5, 'PIX'],
  ];
  const assignments = [
    { contains: 'resgate', kind: 'CARD', acquirer: REDE },
    { lineId: `${day(6)}.200.0.main`, description: null, kind: 'CARD', acquirer: SMALL },
    { contains: 'RESGATEAPLICAÇÃO', kind: 'ASIDE', acquirer: null },
  ];

  const shown = bankOf([['a', 20, 1]], lines, { assignments }).lines.map(({ cents, acquirer, counts }) => [
    cents,
    [acquirer, counts],
  ]);

  expect(Object.fromEntries(shown)).toEqual({
    100: [null, false],
    200: [SMALL, true],
    '-300': [null, false],
    '-400': [CIELO, true],
    500: [null, true],
  });
});

test("an assigned line keeps its id when a fuller statement adds an acquirer's of the same amount", () => {
  const assignments = [{ lineId: `${day(6)}.-300.0.main`, description: null, kind: 'ASIDE', acquirer: null }];
  const countedOf = (...texts) => {
    const lines = texts.map((text) => [6, -3, text]);
    return bankOf([['a', 20, 1]], lines, { assignments }).lines.map(({ description, counts }) => [description, counts]);
  };

  expect(countedOf('TARIFA')).toEqual([['TARIFA', false]]);
  expect(Object.fromEntries(countedOf('TARIFA', 'CIELO ESTORNO'))).toEqual({ TARIFA: false, 'CIELO ESTORNO': true });
});

test('an assignment follows its description when a fuller statement gives the line another number', () => {
  const assignments = [{ lineId: `${day(6)}.300.0.main`, description: 'PIX ZULMIRA', kind: 'ASIDE', acquirer: null }];

  const { lines } = bankOf(
    [['a', 20, 1]],
    [
      [6, 3, 'PIX ZULMIRA'],
      [6, 3, 'PIX ANA'],
    ],
    { assignments },
  );

  expect(lines.map(({ description, kind, like }) => [description, kind, like])).toEqual([
    ['PIX ANA', 'UNKNOWN', 'PIX ANA'],
    ['PIX ZULMIRA', 'ASIDE', null],
  ]);
});

describe('an equal amount is not enough', () => {
  const shown = ({ breaks }) =>
    breaks.map(({ kind, bankCents, bookCents, proposals }) => [
      kind,
      (bankCents - bookCents) / 100,
      ...proposals.map((one) => `${one.kind}${one.isClear ? ' clear' : ''}`),
    ]);
  const unpaid = { status: 'Não liquidada' };

  // biome-ignore format: a case to a line
  test.each([
    ['a redemption does not stand for a payment that never came', [['a', 6, 700, [6]]], [[6, 700, 'RESGATE APLICACAO']], [['CARD', -700, 'NOT_PAID']]],
    ["an investor's Pix settles nothing", [['a', 6, 1000, [7, unpaid], [8, unpaid]]], [[9, 1000, 'PIX RECEBIDO APORTE COTISTA']], [['UNKNOWN', 1000]]],
    ["nor does a shop's", [['a', 6, 1000]], [[6, 1000, 'PIX RECEBIDO 11.222.333/0001-81 CIELO']], [['UNKNOWN', 1000]]],
    ['a UR that was called unpaid needs a look', [['a', 6, 1000, [7, unpaid]]], [[9, 1000]], [['CARD', 1000, 'PAID']]],
    ["a Pix to a shop is not netted against the shop's bank", [['a', 6, 600], ['b', 6, 400]], [[6, 1000], [6, -400, TO_SHOP.replace('STONE', 'CIELO')]], [['CARD', 1000, 'PAID clear']]],
  ])('%s', (_, urs, lines, expected) => {
expect(shown(bankOf(urs, lines))).toEqual(expected);
});

  test('what an opening says was received is not moved to a new part payment', () => {
    const [ur] = bankOf([['a', 6, 1000, [7, { status: 'Liquidada parcialmente', valorLiquidado: 500 }]]], []).urs;
    const opened = { ...ur, payments: [{ day: day(7), cents: 50_000, dayFrom: 'OPENING' }] };
    const lines = [{ day: day(6), cents: 50_000, description: 'CIELO' }];

    expect(shown(bankOfUrs([opened], [{ from: day(6), to: day(10), lines }]))).toEqual([['CARD', 500, 'PAID']]);
  });
});
