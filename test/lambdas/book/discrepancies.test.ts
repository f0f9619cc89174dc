import { randomUUID as id } from 'node:crypto';
import { Duration } from 'aws-cdk-lib';
import { expect, test } from 'vitest';
import { dismissalsOf } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { paymentEvent } from '../../support/samples.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const world = await useWorld({ retention: Duration.days(30) });
const { boundary, api } = world;
const open = async (contract) => (await api.list('/discrepancies', { contract })).items;
const later = () => world.pass(16 * MINUTE, 16 * MINUTE);
const FAR = { dataLiquidacao: '2099-03-16' };

async function accept(webhookId) {
  const answer = await api.post('/webhooks/{webhookId}/accept', {
    webhookId,
    body: { reason: 'the acquirer rejected it' },
  });
  await world.drain();
  return answer;
}

async function dismiss({ id }) {
  await api.post('/discrepancies/{id}/dismiss', { id, body: { reason: 'checked with VeFlow' } });
  await world.drain();
}

test('the gauge has the count and the amount of what has stayed open, and the sweeper reads no chunk that has nothing open', async () => {
  const contract = id();
  await world.deliver(contractUpdated(id(), LIFE[2], [ur('a', FAR)]));
  await world.deliver(
    contractUpdated(
      contract,
      LIFE[2],
      [0.1, 0.2].map((valorGarantido) => ur(id(), { valorGarantido, dataLiquidacao: '2020-03-16' })),
    ),
  );
  await world.pass(MINUTE);
  await later();
  for (const one of await open(contract)) await dismiss(one);
  boundary.calls.length = 0;
  await world.pass(MINUTE);
  expect([world.metric('Discrepancies'), world.metric('DiscrepancyReais')]).toEqual([
    [0, 2, 0],
    [0, 0.3, 0],
  ]);
  expect(boundary.calls.filter(({ itemsRead }) => itemsRead > 0)).toEqual([]);
});

test('each discrepancy is reported as new once, also while another stays open, and one that soon closes never is', async () => {
  const [first, second, crossed] = [id(), id(), id()];
  const missed = (contract) => contractUpdated(contract, LIFE[2], [ur('a', { dataLiquidacao: '2020-03-16' })]);
  await world.deliver(missed(first));
  await later();
  await later();
  for (const contract of [second, crossed]) await world.deliver(missed(contract));
  await world.pass(MINUTE);
  await world.deliver(ursReconciled(crossed, [{ guid: 'a', status: 'Liquidada' }]));
  await later();
  await later();
  expect([world.metric('Discrepancies'), world.metric('NewDiscrepancies')]).toEqual([
    [1, 1, 1, 2, 2],
    [1, 1],
  ]);
  for (const contract of [first, second]) await dismiss((await open(contract))[0]);
});

test('a page of discrepancies reads what it shows, however many there are', async () => {
  const contracts = Array.from({ length: 24 }, () => id());
  const urs = ['a', 'b'].map((guid) => ur(guid, { dataLiquidacao: '2020-03-16' }));
  for (const contract of contracts) await world.deliver(contractUpdated(contract, LIFE[2], urs));
  const subjects = (await world.everyPage('/discrepancies', { limit: 5 })).map(({ subject }) => subject);
  expect(subjects.sort()).toEqual(
    contracts.flatMap((contract) => ['a', 'b'].map((urId) => `contracts/${contract}/urs/${urId}`)).sort(),
  );
  boundary.calls.length = 0;
  await api.list('/discrepancies', {}, 1);
  expect(boundary.calls.find(({ operation }) => operation === 'BatchGetItem').itemsRead).toBe(2);
  for (const contract of contracts)
    await world.deliver(
      ursReconciled(
        contract,
        urs.map(({ guid }) => ({ guid, status: 'Liquidada' })),
      ),
    );
});

test('a dismissal is recorded, outlasts other changes and a rebuild, and does not cover a new cause', async () => {
  const contract = id();
  const said = (fields) => world.deliver(ursReconciled(contract, [{ guid: 'a', ...fields }]));
  await world.deliver(contractUpdated(contract, LIFE[2]));
  await said({ ...FAR, valorGarantido: 'n/d' });
  const [first] = await open(contract);
  await dismiss(first);
  expect(await dismissalsOf(api, first.id)).toMatchObject([
    { reason: 'checked with VeFlow', byName: expect.stringMatching(/^arn:/) },
  ]);
  await expect(dismiss(first)).rejects.toMatchObject({ status: 404 });
  await said({ prioridade: 1 });
  await api.post('/contracts/{id}/rebuild', { id: contract });
  await world.drain();
  expect(await open(contract)).toEqual([]);

  await said({ valorGarantido: 5 });
  await said({ valorGarantido: 'n/d' });
  expect(await open(contract)).toMatchObject([{ kind: 'UNREADABLE', detail: 'valorGarantido is "n/d"' }]);
});

test('a type 3 that is behind for one UR and news for another can be accepted, once', async () => {
  const contract = { collection: 'contracts', id: id() };
  await world.deliver(contractUpdated(contract.id, LIFE[2]));
  await world.deliver(ursReconciled(contract.id, [ur('a', { ...FAR, status: 'Liquidada' })]));
  await later();
  const { webhookId, outcome } = await world.deliver(
    ursReconciled(
      contract.id,
      ['a', 'b'].map((guid) => ur(guid, { ...FAR, status: 'Não liquidada' })),
    ),
  );
  expect([outcome, await open(contract.id)]).toMatchObject([
    'APPLIED',
    [{ kind: 'STEP_BACK', webhookId, amountCents: 200_047 }],
  ]);
  expect((await accept(webhookId)).trail).toMatchObject([{ action: 'ACCEPT', reason: 'the acquirer rejected it' }]);
  expect([(await api.get('/book', { contract: contract.id })).totals.receivedCents, await open(contract.id)]).toEqual([
    0,
    [],
  ]);
  await expect(accept(webhookId)).rejects.toMatchObject({ status: 409 });
});

test('a cancelled contract that comes back is reported, and once accepted its URs are in the book again', async () => {
  const contract = id();
  await world.deliver(contractUpdated(contract, 'Cancelado', [ur('a', FAR)]));
  // Acceptance does not need the webhooks that it overrules.
  await world.pass(31 * 24 * 60 * MINUTE, 31 * 24 * 60 * MINUTE);
  const { webhookId } = await world.deliver(contractUpdated(contract, LIFE[2]));
  expect(await open(contract)).toMatchObject([{ kind: 'STEP_BACK', subject: `contracts/${contract}`, webhookId }]);
  expect((await api.get('/book', { contract })).totals.urs).toBe(0);
  await accept(webhookId);
  expect([(await api.get('/book', { contract })).totals.urs, await open(contract)]).toEqual([1, []]);
});

test("a payment's late step back can be dismissed, and the next is new", async () => {
  const payment = id();
  const said = (status) =>
    world.deliver(paymentEvent(payment, 'PAYMENT_UPDATED', status), { provider: 'billing_interface' });
  const own = async () => (await open()).filter(({ subject }) => subject === `payments/${payment}`);
  await said('RECEIVED');
  await later();
  await said('PENDING');
  await dismiss((await own())[0]);
  expect(await own()).toEqual([]);
  const { webhookId } = await said('OVERDUE');
  expect(await own()).toMatchObject([{ kind: 'STEP_BACK', webhookId }]);
});
