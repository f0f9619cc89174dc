import { randomUUID as id } from 'node:crypto';
import { DynamoDBClient, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable, WriteConflict } from '../../../lambdas/aws/table.ts';
import { webhookStore } from '../../../lambdas/webhooks/store.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const table = openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS);
const webhooks = webhookStore(table);

async function created() {
  const webhook = {
    externalProvider: 'p',
    externalEventId: `a#${id()}`,
    webhookId: id(),
    status: 'RECEIVED',
    receivedCount: 1,
    generation: 0,
  };
  expect(await webhooks.create(webhook)).toBe(true);
  return webhook;
}

test('a key is claimed once', async () => {
  const webhook = await created();
  expect(await webhooks.create({ ...webhook, webhookId: id() })).toBe(false);
  expect(await webhooks.get(webhook)).toMatchObject({ ...webhook, format: 5 });
});

test('a record that is repeated without end stays small, and exact', async () => {
  const webhook = await created();
  for (let repeat = 1000; repeat < 1250; repeat++) await webhooks.countRepeat(webhook, `d${repeat}`);
  const { receivedCount, repeatIds } = await webhooks.countRepeat(webhook, 'd1249');
  expect(receivedCount).toBe(251);
  expect(repeatIds.size).toBeLessThanOrEqual(200);
});

test('a record ends once in each generation', async () => {
  const webhook = await created();
  const failure = { status: 'FAILED', failureKind: 'RETRIES_EXHAUSTED', error: 'e' };
  expect(await webhooks.finish(webhook, { status: 'PROCESSED', outcome: 'APPLIED' }, 't1')).toBe(true);
  expect(await webhooks.finish(webhook, failure, 't1')).toBe(false);
  const reopened = await webhooks.reopen(webhook, { status: 'RECEIVED' });
  expect(await webhooks.finish(webhook, failure, 't2')).toBe(false);
  expect(await webhooks.finish(reopened, failure, 't2')).toBe(true);
});

test('a second writer of an item is refused', async () => {
  const key = { pk: id(), sk: 's' };
  const stamp = await table.replace(key);
  await expect(table.replace(key)).rejects.toThrow(WriteConflict);
  await table.replace({ ...key, stamp });
  await expect(table.replace({ ...key, stamp })).rejects.toThrow(WriteConflict);
});

test('a batch that DynamoDB answers in parts is read whole, with a pause before each further part', async () => {
  const keys = Array.from({ length: 12 }, () => ({ pk: id(), sk: 's' }));
  for (const key of keys) await table.put({ ...key, filler: 'x'.repeat(350_000) });
  const { result, elapsed } = await world.boundary.invoke(world.functions.consumer.plan, () => table.getMany(keys));
  expect(result.map(({ pk }) => pk).sort()).toEqual(keys.map(({ pk }) => pk).sort());
  expect(elapsed).toBeGreaterThanOrEqual(25);
});

test('an item of a later format is refused rather than misread', async () => {
  const Key = { pk: { S: 'later' }, sk: { S: 's' } };
  const AttributeUpdates = { format: { Value: { N: '6' } } };
  await new DynamoDBClient(world.aws).send(
    new UpdateItemCommand({ TableName: world.settings.TABLE_NAME, Key, AttributeUpdates }),
  );
  await expect(table.get({ pk: 'later', sk: 's' })).rejects.toThrow(
    'found stored format 6, and this release reads up to format 5',
  );
});
