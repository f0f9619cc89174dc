import { randomUUID as id } from 'node:crypto';
import { PurgeQueueCommand } from '@aws-sdk/client-sqs';
import { describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { agendaListed } from '../../support/samples.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const world = await useWorld();
const { boundary, api } = world;
const contractAt = (id) => positionAt(api, { collection: 'contracts', id });
const consumerCalls = () => boundary.calls.filter((call) => call.function === 'consumer');
const lastPointer = () => boundary.calls.findLast(({ operation }) => operation === 'SendMessage').input.MessageBody;
const batchOf = (...bodies) => ({
  Records: bodies.map((body, index) => ({
    messageId: `m${index}`,
    receiptHandle: 'r',
    body,
    attributes: { ApproximateReceiveCount: '1', MessageGroupId: 'g' },
  })),
});

test('every read of the table is strongly consistent', async () => {
  const contract = id();
  for (const body of [
    contractUpdated(contract, LIFE[1], [ur('a')]),
    ursReconciled(contract, [ur('a')]),
    agendaListed(id(), [ur('a')]),
  ]) {
    await world.deliver(body);
  }
  const reads = consumerCalls().filter(({ operation }) => /GetItem|Query|Scan/.test(operation));
  expect(new Set(reads.map(({ operation }) => operation))).toEqual(new Set(['GetItem', 'BatchGetItem', 'Query']));
  expect(reads.filter(({ consistent }) => !consistent)).toEqual([]);
});

test('a type 3 makes the same calls whatever the size of its contract', async () => {
  const callsFor = async (size) => {
    const contract = id();
    await world.deliver(
      contractUpdated(
        contract,
        LIFE[1],
        Array.from({ length: size }, (_, index) => ur(`u${index}`)),
      ),
    );
    boundary.calls.length = 0;
    await world.deliver(ursReconciled(contract, [ur('u1', { status: 'Liquidada' })]));
    return consumerCalls().map(({ operation }) => operation);
  };
  const [few, many] = [await callsFor(10), await callsFor(300)];
  expect(many).toEqual(few);
  expect(few.length).toBeLessThanOrEqual(11);
});

describe('a list', () => {
  const listOf = (size, changed = 0) =>
    Array.from({ length: size }, (_, index) => ur(`u${index}`, index < changed && { valorGarantido: 1 }));
  async function callsFor(contract, urs, total) {
    boundary.calls.length = 0;
    await world.deliver(contractUpdated(contract, LIFE[1], urs, { total }));
    const calls = consumerCalls();
    return {
      puts: calls.filter(({ operation }) => operation === 'PutItem').length,
      itemsRead: calls.reduce((sum, { itemsRead = 0 }) => sum + itemsRead, 0),
    };
  }

  test('is written only where it has changed', async () => {
    const contract = id();
    await callsFor(contract, listOf(600), 1);
    // The log twice, the contract and its event, then also each UR, its event and one chunk of the book.
    expect((await callsFor(contract, listOf(600), 2)).puts).toBe(4);
    expect((await callsFor(contract, listOf(600, 7), 3)).puts).toBe(4 + 2 * 7 + 1);
  });

  test('of one UR does not read the many that have left, and is not misled by a lagging index', async () => {
    const contract = id();
    await callsFor(contract, listOf(600), 1);
    await callsFor(contract, [ur('a')], 2);
    expect((await callsFor(contract, [ur('b')], 3)).itemsRead).toBeLessThan(40);
    boundary.fault = (call) => (call.function === 'consumer' && call.input?.IndexName ? 'lag' : undefined);
    await callsFor(contract, [ur('c')], 4);
    await callsFor(contract, [ur('d')], 5);
    expect((await api.all('/contracts/{id}/urs', { id: contract })).map((one) => one.id)).toEqual(['d']);
  });
});

test('two webhooks that cross cost the same in a long life as in a short one', async () => {
  async function callsAfter(count) {
    const contract = id();
    const revalued = (guid, valorGarantido) => ursReconciled(contract, [{ guid, valorGarantido }]);
    for (let day = 0; day < count; day++)
      await world.deliver(contractUpdated(contract, LIFE[2], [ur('a', { valorLivre: day }), ur('b')]));
    boundary.fault = failing({ service: 'sqs' });
    const first = await world.send(revalued('a', 1));
    boundary.fault = () => undefined;
    await world.deliver(revalued('a', 2));
    boundary.calls.length = 0;
    await world.run('sweeper', { everything: true });
    await world.drain();
    expect((await api.get('/webhooks/{webhookId}', { webhookId: first.webhookId })).outcome).toBe('STALE');
    expect(await positionAt(api, { collection: 'contracts', id: contract, urId: 'a' })).toMatchObject({
      amountCents: 200,
    });
    return consumerCalls().map(({ operation, itemsRead }) => [operation, itemsRead]);
  }
  expect(await callsAfter(33)).toEqual(await callsAfter(1));
});

test('a UR whose due date keeps moving costs the same calls in its last month as in its second', async () => {
  const contract = id();
  const calls = [];
  for (let month = 1; month <= 12; month++) {
    boundary.calls.length = 0;
    await world.deliver(
      ursReconciled(contract, [ur('a', { dataLiquidacao: `2030-${String(month).padStart(2, '0')}-15` })]),
    );
    calls.push(consumerCalls().length);
  }
  expect(calls.at(-1)).toBe(calls[1]);
  expect((await api.get('/book', { contract, groupBy: 'month' })).groups).toMatchObject([{ key: '2030-12', urs: 1 }]);
});

test('what keeps failing backs off for about an hour, reaches the DLQ and is FAILED with its cause', async () => {
  boundary.fault = failing({ function: 'consumer', operation: 'PutItem' });
  const contract = id();
  const { webhookId } = await world.deliver(contractUpdated(contract, LIFE[1]));
  await world.pass(55 * MINUTE);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('RECEIVED');
  expect(world.metric('OldestReceivedAge').at(-1)).toBeGreaterThanOrEqual(54 * 60);
  await world.pass(20 * MINUTE);

  const error = 'retries ran out: DynamoDB failed with InternalFailure: injected';
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
    status: 'FAILED',
    failureKind: 'RETRIES_EXHAUSTED',
    error,
  });
  const delays = consumerCalls().flatMap(({ input }) => input?.VisibilityTimeout ?? []);
  expect(delays).toEqual([5, 10, 20, 40, 80, 160, 320, 640, 900, 900, 900]);
  expect(await world.queuedMessages()).toBe(0);

  boundary.fault = () => undefined;
  const { items } = await api.list('/webhooks', { failureKind: 'RETRIES_EXHAUSTED' });
  for (const failed of items) await api.post('/webhooks/{webhookId}/replay', { webhookId: failed.webhookId, body: {} });
  await world.drain();
  expect((await contractAt(contract)).status).toBe('AWAITING_SETTLEMENT');
});

test('a stray dead letter fails neither a processed record nor a fresh replay', async () => {
  const { webhookId } = await world.deliver(contractUpdated(id(), LIFE[1]));
  const stray = batchOf(lastPointer());
  await world.run('dead-letter', stray);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.run('dead-letter', stray);
  await world.drain();
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
    status: 'PROCESSED',
    outcome: 'UNCHANGED',
  });
});

test('an unreadable message stops neither the consumer nor the dead-letter handler', async () => {
  const { webhookId } = await world.send(contractUpdated(id(), LIFE[1]));
  const batch = batchOf('not json', '{"kind":"other"}', lastPointer());
  for (const name of ['dead-letter', 'consumer'])
    expect((await world.run(name, batch)).result).toEqual({ batchItemFailures: [] });
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
  await world.drain();
});

test('a webhook that kills the consumer every time ends FAILED', async () => {
  boundary.fault = failing({ function: 'consumer', operation: 'PutItem' }, 'kill');
  const { webhookId } = await world.deliver(contractUpdated(id(), LIFE[1]));
  world.paused.add('sweeper');
  await world.pass(240 * MINUTE, 20 * MINUTE);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).error).toContain('no attempt could record its cause');
});

test('a dead-letter handler that keeps failing says so itself', async () => {
  await world.send(contractUpdated(id(), LIFE[1]));
  boundary.fault = failing({ function: 'dead-letter' });
  await world.run('dead-letter', batchOf(lastPointer()));
  expect(world.metric('FailedDeadLetters')).toEqual([1]);
  await world.drain();
});

test('the sweeper does not multiply a backlog', async () => {
  world.paused.add('consumer');
  for (let count = 0; count < 20; count++) await world.send(contractUpdated(id(), LIFE[1]));
  await world.pass(90 * MINUTE);
  expect(await world.queuedMessages()).toBe(20);
  world.paused.clear();
  await world.drain();
});

test('a pointer that is lost outright is replaced by the sweeper', async () => {
  const { webhookId } = await world.send(contractUpdated(id(), LIFE[1]));
  world.paused.add('consumer');
  await world.pass(2 * MINUTE);
  await world.sqs.send(new PurgeQueueCommand({ QueueUrl: world.settings.QUEUE_URL }));
  world.paused.clear();
  await world.pass(130 * MINUTE, 10 * MINUTE);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
});

test('a webhook queued under an older profile moves to the group of its real resource', async () => {
  const [assumed, real] = [id(), id()];
  const { webhookId } = await world.send(contractUpdated(assumed, LIFE[1], [], { codigo: real }));
  await world.useProfile({ contractId: ['contrato.codigo'] });
  await world.drain();
  const groups = boundary.calls.flatMap(({ input }) => input?.MessageGroupId ?? []);
  expect(new Set(groups).size).toBe(2);
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
    resource: `contracts/${real}`,
    outcome: 'APPLIED',
  });
  await world.deploy();
});
