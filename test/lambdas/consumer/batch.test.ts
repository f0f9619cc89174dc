import { randomUUID as id } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { agendaListed, paymentEvent } from '../../support/samples.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const world = await useWorld();
const { boundary, api } = world;
const BILLING = { provider: 'billing_interface' };
const consumerCalls = () => boundary.calls.filter((call) => call.function === 'consumer');
const statusOf = async ({ webhookId }) =>
  (await api.get('/webhooks/{webhookId}', { webhookId, payload: false })).status;
const many = (count) => Array.from({ length: count }, (_, index) => ur(`u${index}`));

test('a refund waits for its payment, and neither is released while the batch is still at work', async () => {
  const payment = id();
  await world.send({ ...paymentEvent(payment, 'PAYMENT_RECEIVED', 'RECEIVED'), nota: 'x'.repeat(20_000) }, BILLING);
  await world.send(paymentEvent(payment, 'PAYMENT_REFUNDED', 'REFUNDED'), BILLING);
  await world.send(contractUpdated(id(), LIFE[1], many(30)));
  boundary.fault = failing({ operation: 'GetObject' });
  await world.drain();
  expect(
    consumerCalls()
      .slice(-2)
      .map(({ operation }) => operation),
  ).toEqual(Array(2).fill('ChangeMessageVisibility'));
  boundary.fault = () => undefined;
  await world.pass(MINUTE);
  expect((await world.events(`payments/${payment}`)).map(({ type }) => type)).toEqual([
    'payment.paid',
    'payment.updated',
  ]);
});

test.each(['error', 'kill'])(
  'messages that only waited behind one that meets %s every time do not end FAILED',
  async (fault) => {
    const contract = id();
    const sent = [await world.send(contractUpdated(contract, LIFE[0], [], { nota: 'x'.repeat(20_000) }))];
    for (const step of [1, 2, 3]) sent.push(await world.send(contractUpdated(contract, LIFE[step])));
    boundary.fault = failing({ function: 'consumer', operation: 'GetObject' }, fault);
    world.paused.add('sweeper');
    await world.pass(300 * MINUTE, 20 * MINUTE);
    expect(await Promise.all(sent.map(statusOf))).toEqual(['FAILED', 'PROCESSED', 'PROCESSED', 'PROCESSED']);
    const statuses = (await world.events(`contracts/${contract}`)).map(({ data }) => data.status);
    expect(statuses).toEqual(['AWAITING_SETTLEMENT', 'SETTLING', 'SETTLED']);
  },
);

test("a settlement does not wait for another resource's large list", async () => {
  await world.send(agendaListed(id(), many(500)));
  const { webhookId } = await world.send(ursReconciled(id(), [ur('a', { status: 'Liquidada' })]));
  await world.drain();
  expect(world.logs().find(({ message }) => message === 'webhook processed').webhookId).toBe(webhookId);
});

describe('out of time', () => {
  const slowPuts = (ms) => {
    boundary.latencyMs = ({ operation, input }) =>
      operation === 'PutItem' && input.Item.sk.S.startsWith('ur#') ? ms : 0;
  };
  const delays = () => consumerCalls().flatMap(({ input }) => input?.VisibilityTimeout ?? []);

  test('a long list stops between steps, comes back at once, and writes nothing twice', async () => {
    const contract = { collection: 'contracts', id: id() };
    const sent = await world.send(contractUpdated(contract.id, LIFE[1], many(500)));
    slowPuts(420);
    await world.pass(10_000, 2000);
    expect([await statusOf(sent), delays()]).toEqual(['PROCESSED', [1]]);
    expect(consumerCalls().filter(({ input }) => input?.Item?.sk.S.startsWith('ur#'))).toHaveLength(500);
    expect((await api.get('/book', { contract: contract.id })).totals.urs).toBe(500);
  });

  test.each([
    [
      'a webhook',
      (contract) => world.send(contractUpdated(contract.id, LIFE[2])),
      (contract) => positionAt(api, contract),
      'SETTLING',
    ],
    [
      'a rebuild',
      (contract) => api.post('/contracts/{id}/rebuild', { id: contract.id }),
      (contract) => api.get('/contracts/{id}/rebuild', { id: contract.id }),
      'DONE',
    ],
  ])('%s that comes late in a batch is not begun, and comes back at once', async (_, ask, read, status) => {
    const contract = { collection: 'contracts', id: id() };
    await world.send(ursReconciled(contract.id, [ur('a')]));
    await ask(contract);
    boundary.latencyMs = ({ function: name, input }) =>
      name === 'consumer' && input?.UpdateExpression?.includes('#outcome') ? 165_000 : 0;
    await world.drain();
    expect(delays()).toEqual([1]);
    await world.pass(2000);
    expect([(await read(contract)).status, world.metric('FailedRebuilds')]).toEqual([status, []]);
  });
});

describe('two consumers on one contract', () => {
  const listed =
    (...urs) =>
    (contract) =>
      contractUpdated(contract, LIFE[1], urs);
  const said = (guid, fields) => (contract) => ursReconciled(contract, [{ guid, ...fields }]);
  const worth = (guid, valorGarantido, fields) => ur(guid, { valorGarantido, ...fields });

  test.each([
    ['a type 3 and the first list', [], [said('u9', { valorGarantido: 9 }), listed(worth('u1', 1))], { u1: 100 }],
    [
      'a type 3 and a list that repeats the last',
      [listed(worth('a', 1))],
      [said('a', { valorGarantido: 8 }), listed(worth('a', 1))],
      { a: 100 },
    ],
    ['two lists', [listed(worth('a', 1))], [listed(worth('a', 2), worth('b', 2)), listed(worth('a', 1))], { a: 100 }],
    [
      'two moves between months',
      [listed(worth('a', 1))],
      [said('a', { dataLiquidacao: '2027-05-03' }), said('a', { dataLiquidacao: '2027-06-01', valorGarantido: 3 })],
      { a: 300 },
    ],
  ])('come out right for %s, wherever either is paused for the other', async (_, before, pair, expected) => {
    for (const paused of [0, 1]) {
      for (let turn = 0, reached = true; reached; turn++) {
        const contract = { collection: 'contracts', id: id() };
        for (const make of before) await world.deliver(make(contract.id));
        const sent = [];
        for (const make of pair) sent.push(await world.send(make(contract.id)));
        const { Records, done } = await world.takeBatch();
        const consume = (index) => world.run('consumer', { Records: [Records[index]] });

        let calls = 0;
        boundary.hold = () => calls++ === turn && consume(1 - paused);
        await consume(paused);
        boundary.hold = () => undefined;
        reached = calls > turn;
        if (!reached) await consume(1 - paused);
        await done();

        const where = `message ${paused}, call ${turn}`;
        expect(await Promise.all(sent.map(statusOf)), where).toEqual(['PROCESSED', 'PROCESSED']);
        const live = await api.all('/contracts/{id}/urs', { id: contract.id });
        expect(Object.fromEntries(live.map((one) => [one.id, one.amountCents])), where).toEqual(expected);
        const { totals } = await api.get('/book', { contract: contract.id, today: '2027-01-01' });
        expect([totals.urs, totals.upcomingCents], where).toEqual([1, Object.values(expected)[0]]);
      }
    }
  });
});
