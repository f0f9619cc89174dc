import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;

const HEADINGS = 'Contrato;UR;Vencimento;Valor;Recebido;Cedente;Situação';
const fileOf = (contract, ...rows) => bytesOf([HEADINGS, ...rows.map((row) => `${contract};${row}`)].join('\r\n'));
const BOOK = [
  'late;15/10/2026;100,00;;11.222.333/0001-81;',
  'part;20/11/2026;1.000,00;250,50;11.222.333/0001-81;',
  'next;10/12/2026;R$ 30,00;;11.222.333/0001-81;',
  'paid;03/11/2026;70,00;70,00;11.222.333/0001-81;Liquidada',
];
const OWED = 10_000 + 74_950 + 3000;

async function opened(contract, rows = BOOK) {
  const answer = await api.post('/imports/book', {
    on: '2026-11-30',
    reason: 'Going live',
    body: fileOf(contract, ...rows),
  });
  await world.drain();
  return answer;
}
const decemberOf = async (contract) =>
  (await world.request('GET', `/roll-forward?contract=${contract}&from=2026-12-01&to=2026-12-31`)).json().totals;

test('a preview gives the totals by merchant and stores nothing', async () => {
  const contract = id();

  expect(
    await api.dryRun('/imports/book', { on: '2026-11-30', reason: 'A preview', body: fileOf(contract, ...BOOK) }),
  ).toMatchObject({
    urs: 3,
    owedCents: OWED,
    passedOver: 1,
    merchants: [{ merchant: '11222333000181', urs: 3, owedCents: OWED }],
  });
  await world.drain();
  expect((await decemberOf(contract)).closingCents).toBe(0);
});

test('the next month opens with what the file says, whatever is later guessed, and has no purchase', async () => {
  const contract = id();
  await opened(contract);
  const settled = { dataLiquidacao: '2026-10-15', valorGarantido: 100, status: 'Liquidada' };
  const others = [
    ur('part', { dataLiquidacao: '2026-11-20', valorGarantido: 1000 }),
    ur('next', { valorGarantido: 30 }),
  ];
  await world.deliver(contractUpdated(contract, LIFE[2], [ur('late', settled), ...others]));

  expect(await decemberOf(contract)).toMatchObject({
    openingCents: OWED,
    addedCents: 0,
    receivedCents: 10_000,
    closingCents: OWED - 10_000,
  });
});

test('a list from VeFlow outranks it, though that came first', async () => {
  const contract = id();
  await world.deliver(contractUpdated(contract, LIFE[2], [ur('next', { valorGarantido: 45 })]));
  await opened(contract, BOOK.slice(2, 3));

  expect(await decemberOf(contract)).toMatchObject({ openingCents: 3000, raisedCents: 1500, closingCents: 4500 });
});

test('a type 3 finds its URs before any list has come', async () => {
  const contract = id();
  await opened(contract);
  await world.deliver(ursReconciled(contract, [{ guid: 'part', status: 'Liquidada', valorLiquidado: 1000 }]));

  expect(await decemberOf(contract)).toMatchObject({ openingCents: OWED, receivedCents: 74_950 });
});

test('the same file again changes nothing, and once it is void it can be imported anew', async () => {
  const contract = id();
  const { webhookIds } = await opened(contract);
  expect((await opened(contract, BOOK.toReversed())).webhookIds).toEqual(webhookIds);
  expect((await decemberOf(contract)).openingCents).toBe(OWED);

  await api.post('/webhooks/{webhookId}/void', { webhookId: webhookIds[0], body: { reason: 'The wrong file' } });
  await world.drain();
  expect((await decemberOf(contract)).openingCents).toBe(0);

  expect((await opened(contract)).webhookIds).not.toEqual(webhookIds);
  expect((await decemberOf(contract)).openingCents).toBe(OWED);
});

test.each([
  [[BOOK[0], 'a;31/02/2027;1,00;;;', 'b;01/02/2027;um real;;;'], /row 3.*31\/02\/2027.*row 4.*um real/is],
  [[BOOK[0], BOOK[1], BOOK[0]], /row 4.*row 2 too/is],
  [[BOOK[0], 'a;01/02/2027;1,00;;44.555.666/0001-81;'], /row 3.*Row 2 gives this contract another merchant/is],
  [[BOOK[0], 'a;01/02/2027;-1,00;;;'], /row 3.*-1,00/is],
  [[BOOK[0], ';01/02/2027;1,00;;;'], /row 3.*UR/is],
  [[BOOK[3]], /no UR that is open/],
])('bad file %# is refused with each cause, and nothing is stored', async (rows, causes) => {
  const contract = id();

  await expect(opened(contract, rows)).rejects.toMatchObject({ status: 422, message: expect.stringMatching(causes) });
  expect((await api.list('/webhooks', { resource: `contracts/${contract}` })).items).toEqual([]);
});

test('a missing column is named', async () => {
  await expect(
    api.post('/imports/book', { on: '2026-11-30', reason: 'x', body: bytesOf('Contrato;UR;Valor\nc;u;1,00') }),
  ).rejects.toThrow(/due/i);
});

test("a custodian's words for what is paid do not pass for money that is owed", async () => {
  const rows = [
    'Contrato;UR;Vencimento;Valor;Valor pago;Situação',
    'c;a;15/10/2026;10,00;4,00;',
    'c;b;15/10/2026;20,00;;Paga',
  ];
  expect(
    await api.dryRun('/imports/book', { on: '2026-11-30', reason: 'A preview', body: bytesOf(rows.join('\n')) }),
  ).toMatchObject({
    owedCents: 600,
    passedOver: 1,
  });
});

test("a custodian's headings are read, and the preview names every column and counts the rows in doubt", async () => {
  const rows = [
    'Contrato;UR;DATA_VENCIMENTO_ORIGINAL;DATA_VENCIMENTO_AJUSTADA;Valor;VALOR_NOMINAL;Recebido;DOC_CEDENTE;NOME_CEDENTE;docSacado;SITUACAO_RECEBIVEL;',
    'c;a;17/10/2026;19/10/2026;10,00;1,00;;11222333000181;Padaria;01027058000191;A vencer;',
    'c;b;17/10/2026;19/10/2026;20,00;1,00;;11222333000181;Padaria;01027058000191;Liquidado;',
    'c;c;17/10/2026;19/10/2026;30,00;1,00;30,01;;;;Vencido;',
    'd;a;17/10/2026;19/10/2026;40,00;1,00;;;;;Vencido;',
  ];
  const unused = ['DATA_VENCIMENTO_ORIGINAL', 'VALOR_NOMINAL'];

  expect(
    await api.dryRun('/imports/book', { on: '2026-11-30', reason: 'A preview', body: bytesOf(rows.join('\n')) }),
  ).toMatchObject({
    merchants: [
      { merchant: null, owedCents: 4000 },
      { merchant: '11222333000181', merchantName: 'Padaria', owedCents: 1000 },
    ],
    passedOver: 1,
    withoutAcquirer: 2,
    withoutMerchant: 1,
    overpaid: 1,
    columns: { used: rows[0].split(';').filter((heading) => heading && !unused.includes(heading)), unused },
  });
});

describe.each([
  ['beside an open one', [BOOK[2], BOOK[3]], 3000],
  ['alone in its contract', [BOOK[3]], 0],
])('a row that says settled, %s,', (_, rows, owed) => {
  const list = (contract, fields) =>
    contractUpdated(contract, LIFE[2], [
      ur('paid', { dataLiquidacao: '2026-11-03', valorGarantido: 70, ...fields }),
      ...(owed ? [ur('next', { dataLiquidacao: '2026-12-10', valorGarantido: 30 })] : []),
    ]);
  async function open(contract) {
    const file = [HEADINGS, ...rows.map((row) => `${contract};${row}`), `${id()};${BOOK[0]}`];
    await api.post('/imports/book', { on: '2026-11-30', reason: 'Going live', body: bytesOf(file.join('\n')) });
    await world.drain();
  }
  async function listed(fields) {
    const contract = id();
    await open(contract);
    await world.deliver(list(contract, fields));
    return contract;
  }
  async function report(contract, said) {
    const paid = { collection: 'contracts', id: contract, urId: 'paid' };
    await api.post('/contracts/{id}/urs/{urId}/report', {
      id: paid.id,
      urId: paid.urId,
      body: { ...said, revision: (await positionAt(api, paid)).revision, reason: 'From the bank' },
    });
    await world.drain();
  }
  const UNMOVED = { openingCents: owed, addedCents: 0, receivedCents: 0, closingCents: owed };

  test.each([[{}], [{ status: 'Liquidada' }]])('stays out of the book after a list with %j', async (fields) => {
    expect(await decemberOf(await listed(fields))).toMatchObject(UNMOVED);
  });

  test('stays out though the list came first', async () => {
    const contract = id();
    await world.deliver(list(contract));
    await open(contract);
    expect(await decemberOf(contract)).toMatchObject(UNMOVED);
  });

  test('is owed once a type 3 or a report says that it is unpaid', async () => {
    const [told, reported] = [await listed(), await listed()];
    await world.deliver(ursReconciled(told, [{ guid: 'paid', status: 'Não liquidada' }]));
    await report(reported, { status: 'OPEN' });
    for (const contract of [told, reported])
      expect(await decemberOf(contract)).toMatchObject({ receivedCents: 0, closingCents: owed + 7000 });
  });

  test.each([
    ['2026-11-30', 0],
    ['2026-12-04', 7000],
  ])('and that a type 3 settles on %s, gives December %i', async (dataPagamento, receivedCents) => {
    const contract = await listed();
    await world.deliver(ursReconciled(contract, [{ guid: 'paid', status: 'Liquidada', dataPagamento }]));
    expect(await decemberOf(contract)).toMatchObject({ receivedCents, closingCents: owed });
  });

  test('counts as received if a report settles it after the opening', async () => {
    const contract = await listed();
    await report(contract, { status: 'SETTLED', on: '2026-12-04' });
    expect(await decemberOf(contract)).toMatchObject({ receivedCents: 7000, closingCents: owed });
  });
});

test('the example list, which has no statuses, does not bring back a row that says settled', async () => {
  const list = JSON.parse(readFileSync('examples/veflow/contract-updated.json', 'utf8'));
  const [contract, [paid, open]] = [list.contrato.identificador, list.titulos.map(({ guid }) => guid)];
  await opened(contract, [`${paid};15/03/2027;1.200,03;;;Liquidado`, `${open};15/04/2027;2.000,47;;;`]);
  await world.deliver(list);

  expect(await decemberOf(contract)).toMatchObject({ openingCents: 200_047, addedCents: 0, closingCents: 200_047 });
});
