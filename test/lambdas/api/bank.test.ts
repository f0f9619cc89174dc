import { Duration } from 'aws-cdk-lib';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

// The world's today is 31 December 2026. Each test has a week of its own.
const world = await useWorld({ retention: Duration.days(30) });
const { api, boundary } = world;
const upload = (body, details) => api.post('/statements', { ...details, body });
const act = (path, id, reason) => api.post(path, { id, body: { reason } });
const assign = (lineId, acquirer) => api.post('/bank/assignments', { body: { lineId, acquirer, reason } });
const reason = 'Checked with the bank';
const SMALL = '12ABC34501DE35';

const csv = (...lines) => bytesOf(['Data;Histórico;Valor', ...lines.map((line) => line.join(';'))].join('\n'));
const week = (monday) => ({
  from: monday,
  to: monday.replace(/\d\d$/, (day) => String(Number(day) + 4).padStart(2, '0')),
});

async function listed(contract, urs) {
  const titulos = urs.map(([guid, dataLiquidacao, valorGarantido]) => ur(guid, { dataLiquidacao, valorGarantido }));
  await api.post('/imports/{provider}', {
    provider: 'veflow',
    on: '2026-08-03',
    body: bytesOf(contractUpdated(contract, LIFE[2], titulos)),
    key: contract,
  });
  await world.drain();
}

test('a statement says who gave it, keeps its file, and counts until it is taken back', async () => {
  const file = csv(['03/08/2026', 'CIELO', '10,00'], ['04/08/2026', 'TARIFA', '-1,50']);
  const statement = await upload(file, { reason });
  const wider = await upload(file, week('2026-08-03'));

  expect(statement).toMatchObject({
    account: 'main',
    to: '2026-08-04',
    newLines: 2,
    debitCents: 150,
    columns: { used: ['Data', 'Histórico', 'Valor'], unused: [] },
    reason,
    byName: expect.stringMatching(/^arn:/),
  });
  expect(wider).toMatchObject({ to: '2026-08-07', newLines: 0 });
  expect(await upload(file)).toEqual(statement);
  await expect(upload(file, { account: 'other' })).rejects.toThrow('counts for the account main already');
  expect(Buffer.from(await api.bytes('/statements/{id}/file', { id: statement.statementId }))).toEqual(file);
  expect(await world.everyPage('/bank/lines', { ...week('2026-08-03'), limit: 1 })).toMatchObject([
    { cents: 1000 },
    { cents: -150, counts: false },
  ]);

  for (const { statementId } of [statement, wider, wider])
    await act('/statements/{id}/void', statementId, 'The wrong account');
  expect(await api.all('/bank/lines', week('2026-08-03'))).toEqual([]);
  expect(await api.all('/statements')).toMatchObject(Array(2).fill({ voided: { reason: 'The wrong account' } }));
});

test('an upload that dies after its lines has stored nothing that counts', async () => {
  const file = csv(['10/08/2026', 'CIELO', '10,00']);
  boundary.fault = ({ input }) => (input?.Item?.sk.S.startsWith('statement#') ? 'kill' : undefined);
  await upload(file).catch(() => {});
  boundary.fault = () => undefined;
  expect(await api.all('/bank/lines', week('2026-08-10'))).toEqual([]);

  expect(await upload(file)).toMatchObject({ newLines: 1 });
  expect(await api.all('/bank/lines', week('2026-08-10'))).toHaveLength(1);
});

test('uploads of one file at once make one statement, and it can come again once that is taken back', async () => {
  const file = csv(['24/08/2026', 'CIELO', '10,00']);
  const ids = new Set((await Promise.all([upload(file), upload(file), upload(file)])).map((one) => one.statementId));
  expect(ids.size).toBe(1);

  await act('/statements/{id}/void', [...ids][0], reason);
  await upload(file);
  expect((await api.all('/statements')).filter(({ from }) => from === '2026-08-24')).toMatchObject([
    { voided: { reason } },
    { voided: null },
  ]);
});

test.each(['/statements?', '/imports/book?on=2026-11-30&reason=Opening&'])(
  '%s refuses a file that the gateway has damaged',
  async (path) => {
    const text = 'Data;Histórico;Valor\n25/08/2026;CRÉDITO;1,00\n';
    const send = async (type, encoding) =>
      (
        await world.request('POST', `${path}dryRun=true`, {
          headers: { 'content-type': type },
          body: Buffer.from(text, encoding),
        })
      ).json().faults?.[0].code;

    expect(await send('text/csv', 'latin1')).toBe('SENT_AS_TEXT');
    expect(await send('text/csv', 'utf8')).not.toBe('SENT_AS_TEXT');
    expect(await send('application/octet-stream', 'latin1')).not.toBe('SENT_AS_TEXT');
  },
);

test('a refused file names its row, as text and as fields', async () => {
  await expect(upload(csv(['17/08/2026', 'CIELO', 'dez']))).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining('Row 2'),
    faults: [{ code: 'NOT_AN_AMOUNT', row: 2, value: 'dez' }],
  });
});

test('a break shows its lines and what they may have paid, and its explanation holds only for its difference', async () => {
  const days = week('2026-09-14');
  await listed('explained', [
    ['a', '2026-09-14', 100],
    ['b', '2026-09-15', 30],
  ]);
  await upload(csv(['14/09/2026', 'TED 12.ABC.345/01DE-35', '99,50']), days);
  const [{ breakId }] = (await api.list('/bank/breaks', days)).items;

  expect(await api.get('/bank/breaks/{id}', { id: breakId })).toMatchObject({
    acquirer: SMALL,
    lines: [{ cents: 9950 }],
    payments: [],
    unpaid: [
      { urId: 'a', cents: 10_000 },
      { urId: 'b', cents: 3000 },
    ],
    proposals: [],
  });
  const states = async () => (await api.list('/bank/days', days)).items.map(({ state }) => state);
  await act('/bank/breaks/{id}/explain', breakId, reason);
  expect(await states()).toEqual(['EXPLAINED']);
  await act('/bank/breaks/{id}/reopen', breakId, 'It was no fee');
  expect(await states()).toEqual(['BREAK']);

  await act('/bank/breaks/{id}/explain', breakId, reason);
  await world.deliver(ursReconciled('explained', [{ guid: 'a', status: 'Liquidada', dataPagamento: '2026-09-14' }]));
  expect((await api.list('/bank/breaks', days)).items).toMatchObject([{ bookCents: 10_000, explanation: null }]);
  await expect(act('/bank/breaks/{id}/explain', breakId, reason)).rejects.toMatchObject({ status: 404 });
});

test('a proposal is not offered while the book is behind its UR', async () => {
  const days = week('2026-10-05');
  await listed('behind', [['a', '2026-10-05', 77]]);
  await upload(csv(['05/10/2026', 'VENDA CARTAO', '77,00']), days);
  const proposals = async () => (await api.list('/bank/breaks', days)).items[0].proposals;
  expect(await proposals()).toMatchObject([{ isClear: true, reports: [{ urId: 'a', revision: 1, on: '2026-10-05' }] }]);

  boundary.fault = ({ input }) => (input?.Item?.pk.S.startsWith('book#') ? 'error' : undefined);
  await world.deliver(ursReconciled('behind', [{ guid: 'a', valorGarantido: 70 }]));

  expect(await proposals()).toEqual([]);
  expect((await api.list('/bank/breaks', days)).webhooks.waiting).toBe(1);
});

test('an assignment needs a line that is there and a CNPJ, can be taken back, and retention leaves the bank alone', async () => {
  const days = week('2026-11-09');
  const { statementId } = await upload(csv(['09/11/2026', 'PIX', '5,00']), days);
  const [{ lineId }] = await api.all('/bank/lines', days);
  await expect(assign(`${lineId}x`, null)).rejects.toMatchObject({ status: 404 });
  await expect(assign(lineId, 'Cielo')).rejects.toMatchObject({ status: 400 });
  const { assignmentId } = await assign(lineId, '01.027.058/0001-91');

  await world.pass(40 * 24 * 60 * MINUTE, 40 * 24 * 60 * MINUTE);

  expect([
    await api.all('/bank/lines', days),
    (await api.bytes('/statements/{id}/file', { id: statementId })).length > 0,
  ]).toMatchObject([[{ acquirer: '01027058000191' }], true]);
  await act('/bank/assignments/{id}/void', assignmentId, reason);
  expect(await api.all('/bank/lines', days)).toMatchObject([{ acquirer: null, counts: true }]);
});

test("another file of an account's credits is refused under a new name, though it has no number", async () => {
  const credits = ['10,01', '20,02', '30,03'].map((amount) => ['16/11/2026', 'CIELO', amount]);
  await upload(csv(...credits));

  const later = csv(...credits, ['17/11/2026', 'CIELO', '40,04']);
  await expect(upload(later, { account: 'itau' })).rejects.toThrow('The account main has these credits already');
  expect(await upload(later)).toMatchObject({ account: 'main', newLines: 1 });
});
