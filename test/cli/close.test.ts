import { randomUUID as id } from 'node:crypto';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, expect, test } from 'vitest';
import { closeMonth } from '../../client/close/close.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { bytesOf } from '../support/bytes.ts';
import { createWorld } from '../support/world.ts';

// A made-up quarter, lived day by day. These follow one book, so their order matters.

const world = await createWorld();
afterAll(world.stop);

const BAKERY = { cnpj: '01222333000181', nome: '=Padaria' };
const CHEMIST = { cnpj: '44555666000172', nome: 'Farmácia\u001b[2J http://evil.example' };
const FIRST = { cnpj: '01234567000189', nome: 'Uma' };
const SECOND = { cnpj: '98765432000110', nome: 'Outra' };
const due = (guid, dataLiquidacao, valorGarantido, credenciadora) =>
  ur(guid, { dataLiquidacao, valorGarantido, credenciadora });

function on(day, body) {
  world.boundary.now = Date.parse(`${day}T15:00:00-03:00`);
  return world.deliver(body);
}
const settled = (guid, fields) => ({ guid, status: 'Liquidada', ...fields });

const kept = [
  due('january', '2031-01-20', 50, FIRST),
  due('short', '2031-02-10', 100.1, FIRST),
  due('over', '2031-02-10', 200.2, SECOND),
  due('part', '2031-02-12', 400, FIRST),
  due('march', '2031-03-14', 800, SECOND),
];
await on(
  '2031-01-06',
  contractUpdated('a', LIFE[2], [...kept, due('left', '2031-05-15', 70, SECOND)], { cedente: BAKERY }),
);
await on('2031-02-03', contractUpdated('b', LIFE[2], [due('far', '2031-06-16', 1600, FIRST)], { cedente: CHEMIST }));
await on('2031-02-04', ursReconciled('a', [settled('january', { dataPagamento: '2031-01-20' })]));
await on(
  '2031-02-10',
  ursReconciled('a', [settled('short', { valorLiquidado: 100 }), settled('over', { valorLiquidado: 200.5 })]),
);
await on('2031-02-12', ursReconciled('a', [{ guid: 'part', status: 'Liquidada parcialmente', valorLiquidado: 150 }]));
await on('2031-02-17', ursReconciled('b', [{ guid: 'far', valorGarantido: 1500 }]));
await on('2031-02-18', ursReconciled('a', [{ guid: 'march', valorGarantido: 830 }]));
await on(
  '2031-02-20',
  contractUpdated(
    'a',
    LIFE[2],
    kept.map((one) => (one.guid === 'march' ? { ...one, valorGarantido: 830 } : one)),
  ),
);
await on('2031-03-14', ursReconciled('a', [settled('march')]));
await on('2031-03-14', contractUpdated('a', 'Desconhecido'));

async function closed(api, options) {
  const { file, ...rest } = await closeMonth(api, { month: '2031-02', language: 'en', stack: 'prod', ...options });
  const { sheets } = await readXlsx(await file.bytes());
  const rowsOf = (wanted) => sheets.find(({ name }) => name === wanted).rows;
  const table = (name) => {
    const [headings, ...rows] = rowsOf(name);
    return rows.map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]])));
  };
  const summary = Object.fromEntries(sheets[0].rows.map(([label, value]) => [label, value]));
  return { ...rest, names: sheets.map(({ name }) => name), rowsOf, table, summary };
}

const sum = (rows, heading) => rows.reduce((cents, row) => cents + Math.round(row[heading] * 100), 0) / 100;

test('each sheet has the truth, and ties to the summary to the cent', async () => {
  const { summary, table, rowsOf, warnings } = await closed(world.api);
  const movements = {
    Added: 1600,
    Raised: 30,
    Reduced: -100,
    Received: -450.5,
    Short: -0.1,
    Released: -70,
    Excess: 0.3,
  };
  const roll = { Opening: 1570.3, ...movements, Closing: 2580, Upcoming: 2330, Overdue: 250 };
  for (const [name, reais] of Object.entries(roll)) expect(summary[`${name} (R$)`], name).toBe(reais);
  for (const name of Object.keys(movements)) {
    expect(sum(table('Entries'), `${name} (R$)`), name).toBe(Math.abs(summary[`${name} (R$)`]));
  }
  for (const name of ['Ages', 'Merchants', 'Acquirers', 'Open URs']) {
    expect(sum(table(name), 'Owed (R$)'), name).toBe(summary['Closing (R$)']);
  }

  expect(rowsOf('Ages').filter(([, owed]) => owed > 0)).toEqual([
    ['Due in up to 30 days', 830, 830 / 2580],
    ['Due in 91 to 120 days', 1500, 1500 / 2580],
    ['Overdue by up to 30 days', 250, 250 / 2580],
  ]);
  expect(rowsOf('Merchants').slice(1)).toEqual([
    [CHEMIST.cnpj, 'Farmácia\\u001b[2J http://evil.example', 1500, 0, 1500, 1500 / 2580],
    [BAKERY.cnpj, '=Padaria', 830, 250, 1080, 1080 / 2580],
  ]);
  expect(rowsOf('Acquirers').slice(1)).toEqual([
    [FIRST.cnpj, 'Uma', 1500, 250, 1750, 1750 / 2580],
    [SECOND.cnpj, 'Outra', 830, 0, 830, 830 / 2580],
  ]);
  expect(rowsOf('Cash').slice(1)).toEqual([
    [new Date('2031-02-10'), FIRST.cnpj, 'Uma', 100],
    [new Date('2031-02-10'), SECOND.cnpj, 'Outra', 200.5],
    [new Date('2031-02-12'), FIRST.cnpj, 'Uma', 150],
  ]);
  expect(table('Open URs').map((row) => [row.UR, row.Age, row['Owed (R$)']])).toEqual([
    ['part', 'Overdue by up to 30 days', 250],
    ['march', 'Due in up to 30 days', 830],
    ['far', 'Due in 91 to 120 days', 1500],
  ]);

  expect(table('Restatements')).toMatchObject([
    { Cause: 'Late entry', Month: '2031-01', UR: 'january', 'Effect on owed (R$)': -50 },
  ]);
  expect(summary).toMatchObject({
    Stack: 'prod',
    'Made (São Paulo)': new Date('2031-03-14T15:00:00Z'),
    'Opening, as known when the month began (R$)': 1620.3,
    'Restated since then (R$)': -50,
    'VeFlow webhooks that failed': 1,
    Inconsistent: 1,
  });
  expect(warnings).toEqual([
    expect.stringContaining('1 VeFlow webhook that failed'),
    expect.stringContaining('discrepancies'),
  ]);
});

test('in Portuguese it has the same figures', async () => {
  const { names, name, summary, table } = await closed(world.api, { language: 'pt' });
  expect(name).toBe('fechamento_2031-02_gerado-2031-03-14.xlsx');
  expect(names).toEqual([
    'Resumo',
    'Prazos',
    'Cedentes',
    'Credenciadoras',
    'Caixa',
    'Estoque',
    'Lançamentos',
    'Ajustes retroativos',
  ]);
  expect(summary['Saldo final (R$)']).toBe(2580);
  expect(table('Estoque')[0]).toMatchObject({
    Situação: 'Vencida',
    Status: 'Liquidada parcialmente',
    'Saldo (R$)': 250,
  });
});

test('a month that is not over is refused, and one before the book began is empty', async () => {
  await expect(closed(world.api, { month: '2031-03' })).rejects.toThrow('2031-03 is not over');
  expect((await closed(world.api, { month: '2030-12' })).summary['Closing (R$)']).toBe(0);
});

/** The API, with a new contract dated `day` just before each of the first `times` reads of a list. */
function moving(list, day, times) {
  async function* each(path, query) {
    if (path === list && times-- > 0) {
      const urs = [due('new', '2031-06-16', 1, SECOND), { ...due('paid', day, 2, SECOND), status: 'Liquidada' }];
      await world.api.import('veflow', bytesOf(contractUpdated(id(), LIFE[2], urs)), id(), { on: day });
      await world.drain();
    }
    yield* world.api.each(path, query);
  }
  return { ...world.api, each };
}

test.each([
  ['/urs', '2031-02-25'],
  ['/journal', '2031-02-25'],
  ['/restatements', '2031-01-25'],
])('a book that moves before %s is read is read again', async (list, day) => {
  const { summary, table } = await closed(moving(list, day, 1));
  expect(sum(table('Open URs'), 'Owed (R$)')).toBe(summary['Closing (R$)']);
  expect(sum(table('Cash'), 'Received (R$)')).toBe(-summary['Received (R$)']);
  expect(summary['Opening, as known when the month began (R$)']).toBe(1620.3);
});

test('a book that keeps moving gives no file', async () => {
  await expect(closed(moving('/urs', '2031-02-25', Infinity))).rejects.toThrow('no file was written');
});
