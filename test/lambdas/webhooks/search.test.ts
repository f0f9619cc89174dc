import { BatchWriteItemCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { withQuery } from '../../../client/operator-client.ts';
import { contractUpdated, LIFE, paymentEvent, ursReconciled } from '../../../domain/senders/samples.ts';
import { shardKey } from '../../../lambdas/aws/layout.ts';
import { seeded } from '../../support/random.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { boundary, api } = world;

const random = seeded(1);
const records = [];
for (let count = 0; count < 150; count++) {
  const contract = random.pick(['c1', 'c/2']);
  const body = random.pick([
    contractUpdated(contract, LIFE[1]),
    contractUpdated(contract, 'Desconhecido'),
    ursReconciled(contract, []),
    paymentEvent('p', 'PAYMENT_RECEIVED', 'RECEIVED'),
  ]);
  if (count === 135) world.paused.add('consumer');
  boundary.now += random.below(3_600_000);
  const record = await world.deliver(body, { provider: body.event ? 'billing_interface' : 'veflow' });
  records.unshift(
    record.status === 'FAILED' && random.chance(0.3)
      ? await api.post('/webhooks/{webhookId}/dismiss', { webhookId: record.webhookId, body: { reason: 'a test' } })
      : record,
  );
}

async function pages(query) {
  const all = [];
  while (all.at(-1)?.nextCursor !== null) {
    const cursor = all.at(-1)?.nextCursor;
    all.push((await world.request('GET', withQuery('/webhooks', { ...query, cursor }))).json());
  }
  return all;
}

const found = async (query) => (await pages(query)).flatMap(({ items }) => items.map(({ webhookId }) => webhookId));

test('any filters, with any page size, give exactly the matching records, newest first', async () => {
  const time = fc.constantFrom(...records.map(({ createdAt }) => createdAt));
  const values = {
    provider: fc.constantFrom('veflow', 'billing_interface'),
    eventType: fc.constantFrom('2', '3', 'PAYMENT_RECEIVED'),
    actionType: fc.constantFrom('UPDATE_CONTRACT', 'PAYMENT_PAID'),
    status: fc.constantFrom('RECEIVED', 'PROCESSED', 'FAILED'),
    outcome: fc.constantFrom('APPLIED', 'UNCHANGED'),
    failureKind: fc.constant('INVALID_PAYLOAD'),
    dismissed: fc.boolean(),
    resource: fc.constantFrom('contracts/c1', 'contracts/~Yy8y'),
    from: time,
    to: time,
  };
  const filters = fc
    .subarray(Object.keys(values), { maxLength: 3 })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, values[name]]))));
  const property = fc.asyncProperty(filters, fc.constantFrom(7, 30, 1000), async ({ from, to, ...exact }, limit) => {
    fc.pre(!(from > to));
    const matching = records.filter((record) => {
      const { externalProvider: provider, externalEventType: eventType, dismissal, createdAt } = record;
      const fields = { ...record, provider, eventType, dismissed: dismissal !== null };
      return (
        !(createdAt < from || createdAt > to) && Object.entries(exact).every(([name, value]) => fields[name] === value)
      );
    });
    expect(await found({ ...exact, from, to, limit })).toEqual(matching.map(({ webhookId }) => webhookId));
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
});

test('an event type is found in either case', async () => {
  const payments = records.filter(({ externalProvider }) => externalProvider === 'billing_interface');
  expect(await found({ eventType: 'payment_received' })).toEqual(payments.map(({ webhookId }) => webhookId));
});

test('a date is a whole day in São Paulo', async () => {
  const dayOf = ({ createdAt }) => new Date(Date.parse(createdAt) - 3 * 3_600_000).toISOString().slice(0, 10);
  const day = dayOf(records[75]);
  expect(await found({ from: day, to: day })).toEqual(
    records.filter((record) => dayOf(record) === day).map(({ webhookId }) => webhookId),
  );
});

test('a page costs the same handful of requests after 100,000 more records', async () => {
  const { externalProvider: provider, externalEventId } = records[40];
  const queries = [{ status: 'FAILED' }, { provider, externalEventId }, { resource: 'contracts/c1' }, { limit: 20 }];
  const costs = async () => {
    const all = [];
    for (const query of queries) {
      const before = boundary.calls.length;
      await world.request('GET', withQuery('/webhooks', query));
      all.push(boundary.calls.length - before);
    }
    return all;
  };
  expect(await costs()).toEqual([10, 1, 2, 9]);

  const client = new DynamoDBClient(world.aws);
  const filler = () => {
    const webhookId = v7({ msecs: ++boundary.now });
    const fields = {
      webhookId,
      pk: `webhook#veflow#${webhookId}`,
      sk: 'RECORD',
      timeKey: shardKey('ALL', webhookId),
      actionType: 'LIST_URS',
      status: 'PROCESSED',
    };
    return {
      PutRequest: {
        Item: { format: { N: '1' }, ...Object.fromEntries(Object.entries(fields).map(([name, S]) => [name, { S }])) },
      },
    };
  };
  for (let batch = 0; batch < 4000; batch++) {
    await client.send(
      new BatchWriteItemCommand({ RequestItems: { [world.settings.TABLE_NAME]: Array.from({ length: 25 }, filler) } }),
    );
  }
  expect(await costs()).toEqual([10, 1, 2, 9]);

  // No index serves this one, so it comes in short pages of bounded cost.
  const selective = await pages({ actionType: 'PAYMENT_PAID' });
  expect(selective[0]).toEqual({ items: [], nextCursor: expect.any(String) });
  expect(selective.flatMap(({ items }) => items)).toHaveLength(
    records.filter(({ actionType }) => actionType === 'PAYMENT_PAID').length,
  );
  expect(boundary.calls.filter(({ operation }) => operation === 'Scan')).toEqual([]);
});
