import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { paymentEvent } from '../../support/samples.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

// The world's today is 31 December 2026.
const world = await useWorld();
const { api, boundary } = world;
const reason = 'On the bank statement';

const due = (guid) => ur(guid, { dataLiquidacao: '2026-11-10', valorGarantido: 100 });
const importOn = async (on, body) => {
  const { webhookId } = await api.post('/imports/{provider}', {
    provider: 'veflow',
    on,
    reason,
    body: bytesOf(body),
    key: id(),
  });
  await world.drain();
  return api.get('/webhooks/{webhookId}', { webhookId });
};

async function listedInNovember(...guids) {
  const contract = id();
  await importOn('2026-11-03', contractUpdated(contract, LIFE[2], guids.map(due)));
  return {
    contract,
    urOf: (urId) => ({ collection: 'contracts', id: contract, urId }),
    said: (status, ...some) =>
      ursReconciled(
        contract,
        some.map((guid) => ({ guid, status })),
      ),
    received: async () => (await api.get('/book', { contract })).totals.receivedCents,
    open: async (query) => (await api.list('/discrepancies', { contract, ...query })).items,
  };
}

test('a dry run shows the change and writes nothing, and one that would fail gives the cause', async () => {
  const { contract, urOf, said } = await listedInNovember('a');
  const settled = await world.deliver(said('Liquidada', 'a'));
  boundary.calls.length = 0;
  const moved = ({ changes }) =>
    changes.map(({ before, after }) => [after.id, before?.receivedCents, after.receivedCents]);
  expect(
    moved(
      await api.dryRun('/contracts/{id}/urs/{urId}/report', {
        id: urOf('a').id,
        urId: urOf('a').urId,
        body: { status: 'SETTLED', receivedCents: 9950, reason },
      }),
    ),
  ).toEqual([['a', 10_000, 9950]]);
  expect(
    moved(await api.dryRun('/webhooks/{webhookId}/void', { webhookId: settled.webhookId, body: { reason } })),
  ).toEqual([['a', 10_000, 0]]);
  const typo = ursReconciled(contract, [{ guid: 'typo', status: 'Liquidada', valorLiquidado: 5 }]);
  expect(
    moved(await api.dryRun('/imports/{provider}', { provider: 'veflow', body: bytesOf(typo), key: id() })),
  ).toEqual([['typo', undefined, 500]]);
  expect(
    await api.dryRun('/imports/{provider}', { provider: 'veflow', body: bytesOf(typo), key: settled.externalEventId }),
  ).toEqual({
    changes: [],
    days: [],
    keptMonths: [],
    discrepancies: [],
  });
  await expect(
    api.dryRun('/imports/{provider}', { provider: 'veflow', body: bytesOf(said('Paga', 'a')), key: id() }),
  ).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining('Paga'),
  });
  expect(boundary.calls.filter(({ operation }) => !/Get|Query|List/.test(operation))).toEqual([]);
});

test('a report leaves a trail, survives a replay under any profile, and cannot be sent by a sender', async () => {
  const { contract, urOf, received, open } = await listedInNovember('a');
  const { webhookId } = await api.post('/contracts/{id}/urs/{urId}/report', {
    id: urOf('a').id,
    urId: urOf('a').urId,
    body: {
      status: 'SETTLED',
      receivedCents: 9950,
      on: '2026-11-10',
      reason,
    },
  });
  await world.drain();
  await world.useProfile({ urReceived: ['outro'], contractId: ['contrato.numero', 'contrato.identificador'] });
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  await world.useProfile({});
  expect([await received(), await open()]).toEqual([9950, []]);
  const record = await api.get('/webhooks/{webhookId}', { webhookId });
  expect(record).toMatchObject({
    actionType: 'REPORT_UR',
    resource: `contracts/${contract}`,
    firstReceivedAt: record.createdAt,
    trail: [
      { action: 'REPORT', reason },
      { action: 'REPLAY', previousOutcome: 'APPLIED' },
    ],
  });
  expect((await world.deliver({ ...record.payload, isReport: true })).status).toBe('FAILED');
});

test.each([
  [{ status: 'SETTLED', on: '2026-11-10', payments: [] }, 'payments: cannot go with'],
  [{ status: 'SETTLED', payments: [{ day: '2026-02-30', cents: 5 }] }, 'payments.0.day'],
  [{ status: 'SETTLED', receivedCents: 99.5 }, 'receivedCents'],
  [{ status: 'SETTLED', on: '2027-01-01' }, 'on: is later than today'],
  [{ status: 'Liquidada' }, 'status'],
])('a report of %j is refused', async (report, cause) => {
  await expect(
    api.post('/contracts/{id}/urs/{urId}/report', { id: 'c', urId: 'a', body: { ...report, reason } }),
  ).rejects.toThrow(cause);
});

test('imports that are given one day rank in the order in which they were made', async () => {
  const { contract, urOf } = await listedInNovember('a');
  for (const valorGarantido of [70, 80, 90])
    await importOn('2026-11-05', ursReconciled(contract, [{ guid: 'a', valorGarantido }]));
  await importOn('2026-11-04', ursReconciled(contract, [{ guid: 'a', valorGarantido: 10 }]));
  expect((await positionAt(api, urOf('a'))).amountCents).toBe(9000);
});

test('a step back is accepted for one subject, an accept that would change nothing is refused, and both last', async () => {
  const { contract, said, received, open } = await listedInNovember('a', 'b', 'c');
  await importOn('2026-11-10', said('Liquidada', 'a', 'b', 'c'));
  const back = await importOn('2026-11-12', said('Não liquidada', 'a', 'b', 'c'));
  const of = async (guid) => (await open({ subject: `contracts/${contract}/urs/${guid}` }))[0];
  const [a, b] = [await of('a'), await of('b')];
  expect(a).toMatchObject({ kind: 'STEP_BACK', status: 'SETTLED', statedStatus: 'UNSETTLED', amountCents: 10_000 });

  await api.post('/discrepancies/{id}/dismiss', { id: b.id, body: { reason: 'It is false' } });
  const { updatedAt: acceptedAt } = await api.post('/discrepancies/{id}/accept', { id: a.id, body: { reason } });
  await api.post('/contracts/{id}/rebuild', { id: contract });
  await world.drain();
  expect([await received(), (await open()).map(({ subject }) => subject.at(-1))]).toEqual([20_000, ['c']]);
  await expect(api.post('/discrepancies/{id}/accept', { id: b.id, body: { reason } })).rejects.toMatchObject({
    status: 409,
  });
  expect((await api.get('/discrepancies/{id}', { id: b.id })).dismissal.reason).toBe('It is false');
  expect(await api.get('/webhooks/{webhookId}', { webhookId: back.webhookId })).toMatchObject({
    accepted: false,
    acceptedFor: [a.subject],
  });
  const reversal = (await world.everyPage('/journal', { contract, urId: 'a' })).at(-1);
  expect(reversal).toMatchObject({ day: '2026-11-12', receivedCents: -10_000 });
  expect(Date.parse(reversal.recordedAt) - Date.parse(acceptedAt)).toBeLessThan(10);
  expect(reversal.recordedAt > back.createdAt).toBe(true);

  const again = await world.deliver(said('Liquidada', 'b', 'c'));
  expect(await api.dryRun('/webhooks/{webhookId}/accept', { webhookId: again.webhookId, body: { reason } })).toEqual({
    changes: [],
    days: [],
    keptMonths: [],
    discrepancies: [],
  });
  await expect(
    api.post('/webhooks/{webhookId}/accept', { webhookId: again.webhookId, body: { reason } }),
  ).rejects.toMatchObject({
    status: 409,
    message: expect.stringContaining('nothing'),
  });
});

test("accepting a contract's step back moves no UR's status", async () => {
  const { contract, urOf, said, open } = await listedInNovember('a');
  await importOn('2026-11-10', said('Liquidada', 'a'));
  await importOn('2026-11-11', contractUpdated(contract, LIFE[3]));
  await importOn('2026-11-13', contractUpdated(contract, LIFE[2], [{ ...due('a'), status: 'Em aberto' }]));
  await api.post('/discrepancies/{id}/accept', { id: (await open())[0].id, body: { reason } });
  await world.drain();
  expect([
    await positionAt(api, { collection: 'contracts', id: contract }),
    await positionAt(api, urOf('a')),
  ]).toMatchObject([{ status: 'SETTLING' }, { status: 'SETTLED' }]);
});

test('a void is for good, and only for a contract or an agenda', async () => {
  const { said, received } = await listedInNovember('a');
  const { webhookId } = await world.deliver(said('Liquidada', 'a'));
  for (const act of ['void', 'replay']) {
    await api.post(`/webhooks/{webhookId}/${act}`, { webhookId, body: { reason } });
    await world.drain();
    expect(await received()).toBe(0);
  }
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({ voided: true, status: 'PROCESSED' });
  const payment = await world.deliver(paymentEvent(id(), 'PAYMENT_CREATED', 'PENDING'), {
    provider: 'billing_interface',
  });
  for (const refused of [webhookId, payment.webhookId])
    await expect(
      api.post('/webhooks/{webhookId}/void', { webhookId: refused, body: { reason } }),
    ).rejects.toMatchObject({ status: 409 });
});

test("the restatements explain how a closed month's closing has changed since", async () => {
  const { contract, urOf, said } = await listedInNovember('a', 'b');
  const mistake = await importOn('2026-11-10', said('Liquidada', 'b'));
  const closing = async () =>
    (await world.request('GET', `/roll-forward?contract=${contract}&to=2026-11-30`)).json().totals.closingCents;
  expect(await closing()).toBe(10_000);

  boundary.now += 24 * 60 * MINUTE;
  await api.post('/contracts/{id}/urs/{urId}/report', {
    id: urOf('a').id,
    urId: urOf('a').urId,
    body: { status: 'SETTLED', receivedCents: 7500, on: '2026-11-10', reason },
  });
  await world.drain();
  await api.post('/webhooks/{webhookId}/void', { webhookId: mistake.webhookId, body: { reason } });
  await world.deliver(said('Não liquidada', 'b'));
  await world.deliver(said('Liquidada', 'b'));
  expect(
    await world.everyPage('/restatements', { contract, since: '2027-01-01', before: '2026-12', limit: 1 }),
  ).toMatchObject([
    { cause: 'LATE', urId: 'a', month: '2026-11', receivedCents: 7500, shortCents: 2500, owedCents: -10_000 },
    {
      cause: 'VOID',
      urId: 'b',
      month: '2026-11',
      receivedCents: -10_000,
      owedCents: 10_000,
      webhookId: mistake.webhookId,
    },
  ]);
  expect(await closing()).toBe(10_000);
});
