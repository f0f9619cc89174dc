import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { compare } from '../../../domain/values/lists.ts';
import { bytesOf } from '../../support/bytes.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

// The world's today is 31 December 2026.
const world = await useWorld();
const { api, boundary } = world;
const body = { reason: 'On the bank statement' };
const SETTLED = { status: 'SETTLED', on: '2026-11-10' };

const list = (contract) =>
  contractUpdated(
    contract,
    LIFE[2],
    ['a', 'b'].map((guid) => ur(guid, { dataLiquidacao: '2026-11-10', valorGarantido: 100 })),
  );
const said = (contract, status) => ursReconciled(contract, [{ guid: 'a', status }]);
const reportsOn = (contractId) => ({
  ...body,
  reports: ['a', 'b'].map((urId) => ({ contractId, urId, revision: 1, ...SETTLED })),
});

const delivered = async (sent) => (await world.deliver(sent)).webhookId;

async function settled(contract) {
  for (const sent of [list(contract), said(contract, 'Liquidada')])
    await api.post('/imports/{provider}', { provider: 'veflow', on: '2026-11-10', body: bytesOf(sent) });
}

async function steppedBack(contract) {
  await settled(contract);
  return delivered(said(contract, 'Não liquidada'));
}

/** Each readies a new contract, and gives a request's path and body. The number is the cents that are then received. */
const OPERATIONS = [
  [
    "a UR's report",
    10_000,
    async (contract) => {
      await delivered(list(contract));
      return [`/contracts/${contract}/urs/a/report`, { ...body, ...SETTLED, revision: 1 }];
    },
  ],
  [
    'many reports',
    20_000,
    async (contract) => {
      await delivered(list(contract));
      return ['/reports', reportsOn(contract)];
    },
  ],
  [
    'an import',
    10_000,
    async (contract) => {
      await delivered(list(contract));
      return ['/imports/veflow', said(contract, 'Liquidada')];
    },
  ],
  [
    "a repeat's import",
    10_000,
    async (contract) => {
      await world.send(list(contract), { key: `${contract}-first` });
      const { webhookId, differingRepeats } = await world.deliver(said(contract, 'Liquidada'), {
        key: `${contract}-first`,
      });
      return [`/webhooks/${webhookId}/repeats/${differingRepeats[0].digest}/import`, body];
    },
  ],
  [
    'an opening',
    2500,
    async (contract) => [
      '/imports/book?on=2026-11-30&reason=x',
      `Contrato;UR;Vencimento;Valor;Recebido\n${contract};a;10/11/2026;100,00;25,00\n${contract}-2;a;10/12/2026;30,00;`,
    ],
  ],
  ["a webhook's accept", 0, async (contract) => [`/webhooks/${await steppedBack(contract)}/accept`, body]],
  [
    "a discrepancy's accept",
    0,
    async (contract) => {
      await steppedBack(contract);
      const [stepBack] = await api.all('/discrepancies', { contract, kind: 'STEP_BACK' });
      return [`/discrepancies/${stepBack.id}/accept`, body];
    },
  ],
  [
    'a void',
    0,
    async (contract) => {
      await world.send(list(contract));
      return [`/webhooks/${await delivered(said(contract, 'Liquidada'))}/void`, body];
    },
  ],
  ['a replay', 0, async (contract) => [`/webhooks/${await delivered(list(contract))}/replay`, body]],
  [
    'an undo',
    0,
    async (contract) => {
      await delivered(list(contract));
      const { operationId } = await api.post('/reports', { body: reportsOn(contract) });
      await world.drain();
      return [`/operations/${operationId}/undo`, body];
    },
  ],
];

const without = (names, value) =>
  JSON.parse(JSON.stringify(value, (name, field) => (names.includes(name) ? undefined : field)));

async function ledgerOf(contract, from) {
  const records = [];
  for (const resource of [contract, `${contract}-2`])
    records.push(...(await api.all('/webhooks', { resource: `contracts/${resource}` })));
  const operations = [];
  for (const { operationId } of await api.all('/operations', { from }))
    operations.push(await api.get('/operations/{id}', { id: operationId }));
  return {
    book: (await api.get('/book', { contract })).totals,
    // Of an undo's voids, whichever is processed first takes out all that are written by then.
    urs: without(['webhookId'], await api.all('/contracts/{id}/urs', { id: contract })),
    records: without(['externalEventId', 'repeat', 'outcome'], records),
    trails: without(
      ['repeat'],
      (await world.webhooks.summaries(records))
        .toSorted((a, b) => compare(a.webhookId, b.webhookId))
        .map(({ trail }) => trail),
    ),
    operations,
  };
}

const isWrite = (call) => call.function === 'operator' && !/Get|Query|List/.test(call.operation);

/** Sends a request until it is answered, and gives what is then stored, with its ids and times made alike. */
async function run(prepare, read, { write, fault } = {}) {
  const [name, from] = [id(), new Date(++boundary.now).toISOString()];
  const [path, sent] = await prepare(name);
  const send = () => world.request('POST', path, { body: sent, headers: { 'idempotency-key': name } });
  let writes = 0;
  boundary.fault = (call) => (isWrite(call) && ++writes === write ? fault : undefined);
  let answer = await send();
  boundary.fault = () => undefined;
  if (fault) {
    expect(answer.status).toBe(500);
    // To die after one write leaves what dying before the next does, so each state is met with the consumer and without.
    if (fault === 'kill-after') await world.drain();
    answer = await send();
  }
  expect(answer.status, `${fault} at write ${write}: ${answer.bytes}`).toBeLessThan(300);
  await world.drain();

  const ids = [name];
  const numbered = (uuid) => `id ${ids.includes(uuid) ? ids.indexOf(uuid) : ids.push(uuid) - 1}`;
  const text = JSON.stringify(await read(name, from, answer.json()))
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, numbered)
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'a time');
  return { writes, stored: JSON.parse(text) };
}

/** Gives what one clean run stores, once each killed run has stored the same. */
async function sameWhereverKilled(prepare, read) {
  const { writes, stored } = await run(prepare, read);
  expect(writes).toBeGreaterThan(1);
  for (let write = 1; write <= writes; write++) {
    for (const fault of ['kill', 'kill-after']) {
      expect((await run(prepare, read, { write, fault })).stored, `${fault} at write ${write}`).toEqual(stored);
    }
  }
  return stored;
}

test('a close that is killed at any write, and sent again, is kept once', async () => {
  const stored = await sameWhereverKilled(
    async (reason) => ['/closes', { month: '2026-10', language: 'en', reason }],
    async (name, _, { closeId }) =>
      (await api.all('/closes'))
        .filter(({ reason }) => reason === name)
        .map((close) => [close.closeId === closeId, close.status]),
  );
  expect(stored).toEqual([[true, 'DONE']]);
});

test('a close that cannot be queued stays PENDING until it is sent again, or until it times out', async () => {
  const send = (reason) =>
    world.request('POST', '/closes', { body: { month: '2026-10', reason }, headers: { 'idempotency-key': reason } });
  const statuses = async () => (await api.all('/closes')).slice(-2).map(({ status }) => status);
  boundary.fault = failing({ service: 'sqs' });
  for (const reason of ['sent again', 'given up']) expect((await send(reason)).status).toBe(503);
  boundary.fault = () => undefined;
  expect(await statuses()).toEqual(['PENDING', 'PENDING']);

  await send('sent again');
  await world.drain();
  expect(await statuses()).toEqual(['DONE', 'PENDING']);
  boundary.now += 120 * MINUTE;
  expect(await statuses()).toEqual(['DONE', 'FAILED']);
});

test('an assignment that is killed at any write, and sent again, is made once', async () => {
  const stored = await sameWhereverKilled(
    async (reason) => ['/bank/assignments', { contains: 'TED', acquirer: null, reason }],
    async (name, _, answer) => [
      answer,
      ...(await api.all('/bank/assignments')).filter(({ reason }) => reason === name),
    ],
  );
  expect(stored).toEqual([stored[0], stored[0]]);
});

test('a statement that is killed at any write, and sent again, counts once', async () => {
  const own = async (path, name) => (await api.all(path)).filter(({ account }) => account === name);
  const stored = await sameWhereverKilled(
    async (name) => [`/statements?account=${name}`, `Data;Histórico;Valor\n03/08/2026;CIELO ${name};10,00`],
    async (name) => without(['sha256', 'lineId'], [await own('/statements', name), await own('/bank/lines', name)]),
  );
  expect(stored).toMatchObject([[{ newLines: 1 }], [{ cents: 1000 }]]);
});

test.each(OPERATIONS)(
  '%s that is killed at any write, and sent again, equals one clean run',
  async (_, receivedCents, prepare) => {
    const { book, operations } = await sameWhereverKilled(prepare, ledgerOf);
    expect(book.receivedCents).toBe(receivedCents);
    expect(operations[0].status).toBe('DONE');
  },
);
