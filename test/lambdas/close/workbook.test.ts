import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { bookStore } from '../../../lambdas/book/store.ts';
import { bytesOf } from '../../support/bytes.ts';
import { closed, sumOf } from '../../support/closes.ts';
import { failing } from '../../support/use-world.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

// A made-up quarter, lived day by day. These follow one book, so their order matters.

const world = await createWorld({ fund: { name: 'FIDC Exemplo', cnpj: '11222333000181' } });
const { api } = world;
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
await on('2031-02-03', contractUpdated('b', LIFE[0], [due('far', '2031-06-16', 1600, FIRST)], { cedente: CHEMIST }));
await closed(world, '2031-01', { keep: { reason: 'For the administrator' } });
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
await on('2031-03-14', contractUpdated('c', LIFE[2], [{ guid: 'of no other month' }]));
await api.post('/statements', {
  body: bytesOf(`Data;Histórico;CNPJ;Valor
10/02/2031;UMA;${FIRST.cnpj};100,00
10/02/2031;OUTRA;${SECOND.cnpj};200,00`),
});

test('each sheet has the truth, and ties to the summary to the cent', async () => {
  const { summary, table, rowsOf, warnings } = await closed(world, '2031-02');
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
    expect(sumOf(table('Entries'), `${name} (R$)`), name).toBe(Math.abs(summary[`${name} (R$)`]));
  }
  for (const name of ['Ages', 'Merchants', 'Acquirers', 'Open URs']) {
    expect(sumOf(table(name), 'Owed (R$)'), name).toBe(summary['Closing (R$)']);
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
    [new Date('2031-02-10'), FIRST.cnpj, 'Uma', 100, 'VCC'],
    [new Date('2031-02-10'), SECOND.cnpj, 'Outra', 200.5, 'VCC'],
    [new Date('2031-02-12'), FIRST.cnpj, 'Uma', 150, 'VCC'],
  ]);
  expect(table('Open URs').map((row) => [row.UR, row.Age, row['Owed (R$)']])).toEqual([
    ['part', 'Overdue by up to 30 days', 250],
    ['march', 'Due in up to 30 days', 830],
    ['far', 'Due in 91 to 120 days', 1500],
  ]);

  expect(
    rowsOf('Bank')
      .slice(1)
      .map((row) => row.slice(0, 7)),
  ).toEqual([
    [new Date('2031-02-10'), FIRST.cnpj, 'Uma', 100, 100, 0, 'Tied'],
    [new Date('2031-02-10'), SECOND.cnpj, 'Outra', 200, 200.5, -0.5, 'Break'],
    [new Date('2031-02-12'), null, null, null, 150, null, 'Unchecked'],
  ]);
  expect(summary).toMatchObject({
    Fund: 'FIDC Exemplo',
    'Made (São Paulo)': new Date('2031-03-14T15:00:00Z'),
    'Closing that was kept (R$)': 1620.3,
    'Changed since (R$)': -50,
    'Of that, under contracts that are still registering (R$)': 1500,
    'Days with a break': 1,
    'VeFlow webhooks that failed': 1,
    Inconsistent: 1,
    Unreadable: 0,
  });
  expect(warnings).toEqual([
    expect.stringContaining('1 VeFlow webhook that failed'),
    expect.stringMatching(/discrepancies.*: 1\./),
    expect.stringMatching(/the bank and the book differ: 1\./),
    expect.stringMatching(/no statement covers: 1\./),
  ]);
});

test('it opens with the bridge from the close that was kept, which says who changed it and why', async () => {
  const ur = { collection: 'contracts', id: 'a', urId: 'january' };
  const report = { status: 'SETTLED', on: '2031-01-21', reason: 'The statement has it on the 21st' };
  expect(
    (await api.dryRun('/contracts/{id}/urs/{urId}/report', { id: ur.id, urId: ur.urId, body: report })).keptMonths,
  ).toEqual(['2031-01']);
  await api.post('/contracts/{id}/urs/{urId}/report', { id: ur.id, urId: ur.urId, body: report });
  await world.drain();

  const { names, rowsOf } = await closed(world, '2031-02');

  expect(names[0]).toBe('Bridge');
  expect(
    rowsOf('Bridge')
      .slice(1)
      .map(([what, reais, , urId, , , , why]) => [what, reais, urId, why]),
  ).toEqual([
    ['Closing that was kept (R$)', 1620.3, null, 'For the administrator'],
    [
      expect.stringMatching(/^Payments: from none to .*50.00 on 21 Jan 2031/),
      -50,
      'january',
      expect.stringContaining(report.reason),
    ],
    ['Opening (R$)', 1570.3, null, null],
  ]);
});

test('each figure of the summary has one cell, with warnings or without', async () => {
  const labelsOf = async (month) =>
    (await closed(world, month))
      .rowsOf('Summary')
      .map(([label]) => label)
      .slice(1);
  const [few, many] = [await labelsOf('2030-12'), await labelsOf('2031-02')];

  expect(many.length).toBeGreaterThan(few.length);
  expect(many.slice(0, few.length)).toEqual(few);
});

test('in Portuguese it has the same figures', async () => {
  const { names, name, summary, table } = await closed(world, '2031-02', { language: 'pt' });
  expect(name).toBe('fechamento_2031-02_gerado-2031-03-14.xlsx');
  expect(names).toEqual([
    'Ponte',
    'Resumo',
    'Prazos',
    'Cedentes',
    'Credenciadoras',
    'Caixa',
    'Banco',
    'Débitos',
    'Estoque',
    'Lançamentos',
  ]);
  expect(summary['Saldo final (R$)']).toBe(2580);
  expect(table('Estoque')[0]).toMatchObject({
    Situação: 'Vencida',
    Status: 'Liquidada parcialmente',
    'Saldo (R$)': 250,
  });
});

test('a month that is not over is refused, and one before the book began is empty', async () => {
  await expect(closed(world, '2031-03')).rejects.toThrow('is not over');
  expect((await closed(world, '2030-12')).summary['Closing (R$)']).toBe(0);
});

test('a draft is in no list, and is gone after an hour', async () => {
  const { closeId } = await closed(world, '2031-02');
  expect((await api.all('/closes')).map(({ month }) => month)).toEqual(['2031-01']);

  world.boundary.now += 3_600_001;
  await closed(world, '2031-02');

  await expect(api.get('/closes/{id}', { id: closeId })).rejects.toMatchObject({ status: 404 });
});

test.each([
  ['an error', 'error', 'S3'],
  ['a function that is killed in every try', 'kill', 'not made in time'],
])('after %s, a close says why, nothing is compared with it, and it can be asked for again', async (_, fault, why) => {
  const kept = async () => (await api.all('/closes')).filter(({ status }) => status === 'DONE').length;
  const before = await kept();
  const { closeId } = await api.post('/closes', { body: { month: '2031-02', language: 'en' } });
  world.boundary.fault = failing({ function: 'closer', operation: 'PutObject' }, fault);
  await world.drain();
  await world.pass(51 * MINUTE, 17 * MINUTE);
  world.boundary.fault = () => undefined;

  expect(await world.queuedMessages()).toBe(0);
  const failed = { status: 'FAILED', error: expect.stringContaining(why), closingCents: null, sha256: null };
  expect(await api.get('/closes/{id}', { id: closeId })).toMatchObject(failed);
  await expect(api.bytes('/closes/{id}/workbook', { id: closeId })).rejects.toMatchObject({ status: 409 });
  await expect(api.get('/closes/{id}/changes', { id: closeId })).rejects.toMatchObject({ status: 409 });
  expect(await kept()).toBe(before);
  expect(await closed(world, '2031-02', { keep: {} })).toMatchObject({ status: 'DONE', closingCents: 258_000 });
});

test('a close that is killed once is made on the next try, even if that takes 14 minutes', async () => {
  const { closeId } = await api.post('/closes', { body: { month: '2031-02', language: 'en' } });
  world.boundary.fault = failing({ function: 'closer', operation: 'PutObject' }, 'kill');
  await world.drain();
  await world.pass(15 * MINUTE, 15 * MINUTE);
  expect(await api.get('/closes/{id}', { id: closeId })).toMatchObject({ status: 'PENDING' });

  let delay = 14 * MINUTE;
  world.boundary.fault = (call) => {
    if (call.function !== 'closer' || call.operation !== 'PutObject') return;
    world.boundary.now += delay;
    delay = 0;
  };
  await world.pass(MINUTE + 1000, MINUTE + 1000);
  world.boundary.fault = () => undefined;

  expect(await api.get('/closes/{id}', { id: closeId })).toMatchObject({ status: 'DONE', closingCents: 258_000 });
});

test('an extract that is killed in every try fails, and is tried no more', async () => {
  const { extractId } = await api.post('/extracts/urs', {});
  world.boundary.fault = failing({ function: 'closer', operation: 'PutObject' }, 'kill');
  await world.drain();
  await world.pass(51 * MINUTE, 17 * MINUTE);
  world.boundary.fault = () => undefined;

  expect(await api.get('/extracts/{id}', { id: extractId })).toMatchObject({ status: 'FAILED' });
  expect(await world.queuedMessages()).toBe(0);
});

test('a close that has been shown as failed is not kept after all', async () => {
  const { closeId } = await api.post('/closes', { body: { month: '2031-02', language: 'en' } });
  world.boundary.now += 34 * MINUTE;
  world.boundary.fault = ({ operation }) => {
    if (operation === 'PutObject') world.boundary.now += 60_000;
  };
  await world.drain();
  world.boundary.fault = () => undefined;

  expect(await api.get('/closes/{id}', { id: closeId })).toMatchObject({ status: 'FAILED' });
});

test('a UR that 0.4.0 left in two chunks, by dying in a split, counts once after the rebuild that an upgrade makes', async () => {
  const book = bookStore(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS));
  const [chunk] = await book.ofMonth('b', '2031-06');
  await book.save({ ...chunk, number: 1, stamp: undefined });
  await world.api.post('/contracts/{id}/rebuild', { id: 'b', body: { reason: 'a test' } });
  await world.drain();

  expect(await closed(world, '2031-02')).toMatchObject({ closingCents: 258_000 });
});
