import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { failingOnce, useWorld } from '../../support/use-world.ts';

// The world's today is 31 December 2026.
const world = await useWorld();
const { api, boundary } = world;
const reason = 'On the bank statement';

const due = (guid, fields) => ur(guid, { dataLiquidacao: '2026-11-10', valorGarantido: 100, ...fields });
const post = (path, body, headers) => world.request('POST', path, { body: { reason, ...body }, headers });
const paymentsOf = async (contract, urId) =>
  (await positionAt(api, { collection: 'contracts', id: contract, urId })).payments;

async function listed(...guids) {
  const contract = id();
  await world.deliver(
    contractUpdated(
      contract,
      LIFE[2],
      guids.map((guid) => due(guid)),
    ),
  );
  return contract;
}

test('a report and its preview take about the calls of a type 3, however long the life of its contract', async () => {
  const contract = id();
  for (let day = 1; day <= 28; day++) {
    const list = contractUpdated(
      contract,
      LIFE[2],
      ['a', 'b'].map((guid) => due(guid, { valorLivre: day })),
    );
    await api.post('/imports/{provider}', {
      provider: 'veflow',
      on: `2026-11-${String(day).padStart(2, '0')}`,
      body: bytesOf(list),
      key: id(),
    });
  }
  await world.drain();
  async function callsOf(work) {
    boundary.calls.length = 0;
    await work();
    await world.drain();
    return boundary.calls.filter(({ service }) => service !== 'secretsmanager').length;
  }

  const ofType3 = await callsOf(() => world.send(ursReconciled(contract, [{ guid: 'a', status: 'Liquidada' }])));
  const ofReport = await callsOf(async () => {
    for (const query of ['?dryRun=true', ''])
      await post(`/contracts/${contract}/urs/b/report${query}`, { status: 'SETTLED', on: '2026-11-10' });
  });

  expect(await paymentsOf(contract, 'b')).toEqual([{ day: '2026-11-10', cents: 10_000, dayFrom: 'REPORT' }]);
  // Its operation takes three writes and three reads.
  expect(ofReport).toBeLessThanOrEqual(ofType3 + 5 + 6);
});

test('a report ranks after a notification whose time of change is still to come', async () => {
  await world.useProfile({ changedAt: ['em'] });
  const contract = await listed('a');
  const em = new Date(boundary.now + 3 * 3_600_000).toISOString();
  await world.deliver({ ...ursReconciled(contract, [{ guid: 'a', status: 'Liquidada' }]), em });

  for (const cents of [4000, 5000]) {
    await post(`/contracts/${contract}/urs/a/report`, {
      status: 'PARTIALLY_SETTLED',
      payments: [{ day: '2026-11-10', cents }],
    });
    await world.drain();
  }

  expect(await paymentsOf(contract, 'a')).toMatchObject([{ cents: 5000 }]);
  await world.useProfile({});
});

test('a preview has its URs in order of id, however they were read', async () => {
  const contract = await listed(...'abcdefgh');
  const reports = [...'dhbfaceg'].map((urId) => ({ contractId: contract, urId, revision: 1, status: 'SETTLED' }));
  const { changes } = await api.dryRun('/reports', { body: { reason, reports } });
  expect(changes.map(({ after }) => after.id).join('')).toBe('abcdefgh');
});

test('reports that were cut off halfway can be sent again, and each counts once', async () => {
  const contract = await listed('a', 'b', 'c');
  const reports = ['a', 'b', 'c'].map((urId) => ({
    contractId: contract,
    urId,
    revision: 1,
    status: 'SETTLED',
    on: '2026-11-10',
  }));
  const tried = (await post('/reports?dryRun=true', { reports })).json();
  expect(tried.days).toMatchObject([
    { day: '2026-11-10', addedCents: 30_000, receivedCents: 30_000 },
    { addedCents: -30_000 },
  ]);

  boundary.fault = failingOnce({ function: 'operator', operation: 'SendMessage' }, 'kill');
  await post('/reports', { reports }).catch(() => {});
  await world.run('sweeper', { everything: true });
  await world.drain();
  const { webhookIds } = (await post('/reports', { reports })).json();
  await world.drain();

  const { items } = await api.list('/webhooks', { resource: `contracts/${contract}`, actionType: 'REPORT_UR' });
  expect(items.map(({ webhookId }) => webhookId).sort()).toEqual(webhookIds.sort());
  expect(items).toMatchObject(Array(3).fill({ outcome: 'APPLIED', unreviewedRepeat: false }));
});

test('if one of many reports is refused, the answer names it and none is stored', async () => {
  const contract = await listed('a', 'b');
  const report = (urId, fields) => ({ contractId: contract, urId, revision: 1, status: 'SETTLED', ...fields });

  for (const [second, status, cause] of [
    [report('b', { revision: 0 }), 409, 'urs/b: it has changed since revision 0'],
    [report('b', { on: '2025-11-10' }), 422, 'urs/b: 2025-11-10 is before'],
    [report('z'), 404, 'urs/z: nothing is held'],
    [report('a', { receivedCents: 5 }), 400, 'the UR "a" twice'],
  ]) {
    const answer = await post('/reports', { reports: [report('a'), second] });
    expect([answer.status, answer.json().detail]).toEqual([status, expect.stringContaining(cause)]);
  }
  expect((await api.list('/webhooks', { resource: `contracts/${contract}` })).items).toHaveLength(1);
});

test('a report that comes again under its key is a plain repeat', async () => {
  const contract = await listed('a');
  const send = () =>
    post(`/contracts/${contract}/urs/a/report`, { status: 'SETTLED', revision: 1 }, { 'idempotency-key': contract });
  const { webhookId, operationId } = (await send()).json();
  await world.drain();

  expect((await send()).json()).toEqual({ webhookId, operationId, duplicate: true });
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({ differingRepeats: [] });
});

test('a dismissal stays in the list once its cause has gone, and pages with ids of the greatest length', async () => {
  const [contract, guids] = ['é'.repeat(256), ['ã', 'õ'].map((letter) => letter.repeat(256))];
  await world.deliver(
    contractUpdated(
      contract,
      LIFE[2],
      guids.map((guid) => due(guid)),
    ),
  );
  const mine = async (query) =>
    (await world.everyPage('/discrepancies', { limit: 1, ...query })).filter(({ subject }) => subject.length > 1000);

  const open = await mine();
  expect(open).toMatchObject(
    Array(2).fill({ kind: 'MISSED', dueDay: '2026-11-10', scheme: 'VCC', acquirer: '12ABC34501DE35' }),
  );
  for (const { id: discrepancyId } of open)
    await api.post('/discrepancies/{id}/dismiss', { id: discrepancyId, body: { reason: 'Asked VeFlow' } });
  await world.drain();
  await world.deliver(ursReconciled(contract, [{ guid: guids[0], status: 'Liquidada' }]));

  const dismissed = { amountCents: 10_000, status: null, dismissal: { reason: 'Asked VeFlow' } };
  expect(await mine({ dismissed: true })).toMatchObject([true, false].map((lapsed) => ({ ...dismissed, lapsed })));
  expect(await api.get('/discrepancies/{id}', { id: open[0].id })).toMatchObject({ ...dismissed, lapsed: true });
});

test.each([
  ['twice', (body) => JSON.stringify(JSON.stringify(body))],
  ['with a part encoded twice', (body) => ({ ...body, payment: JSON.stringify(body.payment).replace('T', '\\u0054') })],
])('a card token in a body that was encoded %s reaches no viewer', async (_, encode) => {
  const body = { event: 'PAYMENT_CREATED', payment: { id: id(), creditCardToken: 'made-up-token' } };

  const record = await world.deliver(encode(body), { provider: 'billing_interface' });

  expect(JSON.stringify(record)).toMatch(/^(?!.*made-up-token).*hidden/);
});

test('many reports on one contract rank as they are queued, so that none has the others folded again', async () => {
  const guids = Array.from({ length: 30 }, (_, index) => `u${index}`);
  const contract = await listed(...guids);

  const reports = guids.map((urId) => ({ contractId: contract, urId, revision: 1, status: 'SETTLED' }));
  const { webhookIds } = (await post('/reports', { reports })).json();
  await world.drain();

  expect(webhookIds).toEqual(webhookIds.toSorted());
  expect((await api.get('/book', { contract })).totals.receivedCents).toBe(300_000);
});
