import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { recordKey } from '../../../lambdas/webhooks/webhook-index.ts';
import { CALLER_HEADER } from '../../../local/http-api.ts';
import { bytesOf } from '../../support/bytes.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

// The world's today is 31 December 2026.
const world = await useWorld();
const { api, boundary } = world;
const reason = 'On the bank statement';
const SETTLED = { status: 'SETTLED', on: '2026-11-10' };

const progressOf = ({ operationId }) => api.get('/operations/{id}', { id: operationId });
const totalsOf = async (contract) => (await api.get('/book', { contract })).totals;
const refusedWith = (code, fields) => ({ status: 409, refusal: { code, ...fields } });

async function done(request) {
  const answer = await request;
  await world.drain();
  return answer;
}

const imported = (body, given) =>
  api.post('/imports/{provider}', { provider: 'veflow', body: bytesOf(body), ...given });
const report = (contract, said, key) =>
  api.post('/contracts/{id}/urs/{urId}/report', { id: contract, urId: 'a', body: { ...said, reason }, key });
const settling = (contractId, urIds) => ({
  reason,
  reports: urIds.map((urId) => ({ contractId, urId, revision: 1, ...SETTLED })),
});
const undo = ({ operationId }) => api.post('/operations/{id}/undo', { id: operationId, body: { reason: 'A mistake' } });
const voided = ({ webhookId }) => api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason } });

/** A contract whose URs are of R$ 100 each. */
async function listed(urIds) {
  const contract = id();
  const urs = urIds.map((guid) => ur(guid, { dataLiquidacao: '2026-11-10', valorGarantido: 100 }));
  await done(imported(contractUpdated(contract, LIFE[2], urs), { on: '2026-11-03' }));
  return contract;
}

test('the list is newest first, by kind and time, in pages of any size', async () => {
  const from = new Date(++boundary.now).toISOString();
  const contract = await listed(['a']);
  const reported = await done(report(contract, SETTLED));
  await done(undo(reported));
  await done(report(contract, SETTLED));
  await api.dryRun('/contracts/{id}/urs/{urId}/report', { id: contract, urId: 'a', body: { status: 'OPEN', reason } });
  await expect(report(id(), SETTLED)).rejects.toMatchObject({ status: 404 });

  const all = await api.all('/operations', { from });
  expect(all).toMatchObject([
    { kind: 'REPORT', total: 1, reason, undone: null, byName: expect.stringMatching(/^arn:/) },
    { kind: 'UNDO', undoes: reported.operationId },
    { operationId: reported.operationId, undone: { reason: 'A mistake', at: all[1].at } },
    { kind: 'IMPORT', reason: null },
  ]);
  for (const limit of [1, 3]) {
    const listOf = (query) => world.everyPage('/operations', { from, limit, ...query });
    expect(await listOf({})).toEqual(all);
    expect(await listOf({ kind: 'REPORT' })).toEqual([all[0], all[2]]);
    expect(await listOf({ from: all[2].at, to: all[1].at })).toEqual([all[1], all[2]]);
  }
});

test('an operation is PENDING until the book shows it, and cannot be undone until then', async () => {
  const contract = await listed(['a', 'b']);
  const operation = await api.post('/reports', { body: settling(contract, ['a', 'b']) });
  expect(await progressOf(operation)).toMatchObject({ status: 'PENDING', done: 0, total: 2 });
  await expect(undo(operation)).rejects.toMatchObject({ status: 409 });

  await world.drain();
  expect(await progressOf(operation)).toMatchObject({
    status: 'DONE',
    done: 2,
    failures: [],
    webhookIds: operation.webhookIds,
  });
  expect((await totalsOf(contract)).receivedCents).toBe(20_000);
});

test('an import that cannot be read, or whose event id has another body, is FAILED with its cause', async () => {
  const [contract, key] = [await listed(['a']), id()];
  const unread = await done(imported(ursReconciled(contract, [{ guid: 'a', status: 'Paga' }]), { key }));
  const other = await done(imported(ursReconciled(contract, [{ guid: 'a', status: 'Liquidada' }]), { key }));

  for (const [operation, cause] of [
    [unread, 'Paga'],
    [other, 'differing repeat'],
  ]) {
    expect(await progressOf(operation)).toMatchObject({
      status: 'FAILED',
      done: 0,
      failures: [{ message: expect.stringContaining(cause) }],
    });
  }
  await expect(undo(other)).rejects.toThrow('made no record');
});

test('a request that is cut off for good ends FAILED, and what it did make can be undone', async () => {
  const contract = await listed(['a', 'b']);
  let records = 0;
  boundary.fault = ({ input }) => (input?.Item?.sk.S === 'RECORD' && ++records === 2 ? 'kill' : undefined);
  await world.request('POST', '/reports', { body: settling(contract, ['a', 'b']) });
  const [operation] = (await api.list('/operations', {}, 1)).items;
  expect((await progressOf(operation)).status).toBe('PENDING');

  await world.pass(3 * MINUTE);
  expect(await progressOf(operation)).toMatchObject({
    status: 'FAILED',
    done: 1,
    failures: [{ message: expect.stringContaining('cut off') }],
  });
  expect((await totalsOf(contract)).receivedCents).toBe(10_000);
  await done(undo(operation));
  expect((await totalsOf(contract)).receivedCents).toBe(0);
});

test("a key is refused with another request, and is no other caller's", async () => {
  const [contract, key] = [await listed(['a', 'b']), id()];
  const body = settling(contract, ['a']);
  const first = await done(api.post('/reports', { body, key }));
  expect(await api.post('/reports', { body, key })).toEqual(first);
  await expect(api.post('/reports', { body: settling(contract, ['b']), key })).rejects.toMatchObject({ status: 422 });

  const headers = { 'idempotency-key': key, [CALLER_HEADER]: 'arn:aws:iam::000000000000:user/other' };
  const others = (
    await done(world.request('POST', '/reports', { body: settling(contract, ['a', 'b']), headers }))
  ).json();
  expect(others.operationId).not.toBe(first.operationId);

  // It found the report on a there already, which is not its own to undo.
  await done(undo(others));
  expect(await api.all('/contracts/{id}/urs', { id: contract })).toMatchObject([
    { receivedCents: 10_000 },
    { receivedCents: 0 },
  ]);
});

test.each([
  ['applied', world.drain],
  ['still queued', () => {}],
])('a report is not voided under a later one that is %s', async (_, wait) => {
  const contract = await listed(['a']);
  const first = await done(report(contract, { status: 'PARTIALLY_SETTLED', receivedCents: 3000, on: '2026-11-10' }));
  const later = await report(contract, { status: 'CANCELLED', on: '2026-12-15' });
  await wait();
  for (const takeBack of [voided, undo])
    await expect(takeBack(first)).rejects.toMatchObject(refusedWith('LATER_REPORT', { webhookId: later.webhookId }));

  await world.drain();
  for (const one of [later, first]) await done(voided(one));
  expect(await totalsOf(contract)).toMatchObject({ receivedCents: 0, overdueCents: 10_000 });
});

test('a confirmation that is sent again after its void is refused, with its key or without', async () => {
  const [contract, key] = [await listed(['a', 'b']), id()];
  const many = (given) => api.post('/reports', { body: settling(contract, ['b']), ...given });
  for (const send of [() => report(contract, SETTLED, key), () => many({ key })]) {
    await done(undo(await done(send())));
    await expect(send()).rejects.toMatchObject(refusedWith('VOIDED'));
  }
  await expect(many()).rejects.toMatchObject({ status: 409, refused: [{ code: 'REPORT_VOIDED' }] });
  expect((await totalsOf(contract)).receivedCents).toBe(0);
});

test("an undo's preview is what it then does", async () => {
  const contract = await listed(['a', 'b', 'c']);
  const read = () => api.all('/contracts/{id}/urs', { id: contract });
  const journal = await api.all('/journal', { contract });
  const operation = await done(api.post('/reports', { body: settling(contract, ['a', 'b']) }));
  const before = await read();

  const { changes, days } = await api.dryRun('/operations/{id}/undo', { id: operation.operationId, body: { reason } });
  expect(await read()).toEqual(before);
  await done(undo(operation));

  const shown = ({ webhookId: _, updatedAt: __, ...position }) => position;
  expect(changes.map((change) => change.before)).toEqual(before.slice(0, 2));
  expect(changes.map(({ after }) => shown(after))).toEqual((await read()).slice(0, 2).map(shown));
  expect(days).toMatchObject([{ day: '2026-11-10', receivedCents: -20_000 }]);
  expect(await api.all('/journal', { contract })).toEqual(journal);
  await expect(undo(operation)).rejects.toMatchObject({ status: 409 });
});

test('an undo of 200 reports on one contract reads about ten times what one of 20 does', async () => {
  async function readsToUndo(length) {
    const urIds = Array.from({ length }, (_, index) => `u${index}`);
    const contract = await listed(urIds);
    const operation = await done(api.post('/reports', { body: settling(contract, urIds) }));
    const start = boundary.calls.length;
    await done(undo(operation));
    const reads = boundary.calls.slice(start).reduce((sum, { itemsRead = 1 }) => sum + itemsRead, 0);
    expect(await totalsOf(contract)).toMatchObject({ receivedCents: 0, overdueCents: length * 10_000 });
    return reads;
  }
  expect(await readsToUndo(200)).toBeLessThan(12 * (await readsToUndo(20)));
});

test('a report that has just been given an earlier rank leaves the book when it is voided', async () => {
  const contract = await listed(['a']);
  const send = (key) =>
    world.request('POST', '/reports', { body: settling(contract, ['a']), headers: { 'idempotency-key': key } });
  boundary.fault = ({ input }) => (input?.Item?.sk.S === 'RECORD' ? 'kill' : undefined);
  await send(contract);
  boundary.fault = () => undefined;
  const [webhookId] = (await done(send(id()))).json().webhookIds;

  await send(contract);
  await done(voided({ webhookId }));
  expect((await totalsOf(contract)).receivedCents).toBe(0);
});

const opened = (...rows) =>
  done(
    api.post('/imports/book', {
      on: '2026-11-30',
      reason,
      body: bytesOf(['Contrato;UR;Vencimento;Valor', ...rows].join('\n')),
    }),
  );
const row = (contract, reais) => `${contract};a;10/11/2026;${reais},00`;

test('a corrected opening waits for the undo of the wrong one, and then has every contract', async () => {
  const [shared, mended] = [id(), id()];
  const wrong = await opened(row(shared, 10), row(mended, 99));
  const corrected = () => opened(row(shared, 10), row(mended, 20));
  await expect(corrected()).rejects.toMatchObject(
    refusedWith('OTHER_OPENING', { subject: `contracts/${mended}`, operationId: wrong.operationId }),
  );

  await done(undo(wrong));
  await corrected();
  expect([await totalsOf(shared), await totalsOf(mended)]).toMatchObject([
    { overdueCents: 1000 },
    { overdueCents: 2000 },
  ]);
});

test('an opening that 0.4.0 named by its rows is found', async () => {
  const contract = id();
  boundary.fault = failing({ service: 'sqs' });
  const [webhookId] = (await opened(row(contract, 10))).webhookIds;
  const table = openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS);
  const key = recordKey(await world.webhooks.find(webhookId));
  const item = await table.get(key);
  const externalEventId = `opening:${Buffer.from(item.bodyDigest, 'hex').toString('base64url')}:1`;
  const trail = item.trail.map(({ operationId: _, ...entry }) => entry);
  await table.delete(key);
  await table.put({ ...item, ...recordKey({ ...item, externalEventId }), externalEventId, trail });
  boundary.fault = () => undefined;
  await world.pass(3 * MINUTE);

  expect((await opened(row(contract, 10))).webhookIds).toEqual([webhookId]);
  await expect(opened(row(contract, 20))).rejects.toThrow(`Void webhook ${webhookId} first`);
  expect((await totalsOf(contract)).overdueCents).toBe(1000);
  await done(voided({ webhookId }));
  await opened(row(contract, 20));
  expect((await totalsOf(contract)).overdueCents).toBe(2000);
});
