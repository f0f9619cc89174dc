import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { INDEXES } from '../../lambdas/aws/layout.ts';
import { indexEntries, itemBytes, readUnits, writeUnits } from './capacity.ts';
import { sum } from './figures.ts';

const keyOf = ({ pk, sk }) => `${pk.S} ${sk.S}`;

/** Every item of a world's table, by key. */
export async function itemsIn({ aws, settings }) {
  const pages = paginateScan({ client: new DynamoDBClient(aws) }, { TableName: settings.TABLE_NAME });
  return new Map((await Array.fromAsync(pages)).flatMap(({ Items }) => Items.map((item) => [keyOf(item), item])));
}

/** A query is billed whole at its first page, so this is for those that are read to their end. */
export function readUnitsOf(items, call) {
  const { IndexName, ExclusiveStartKey, ExpressionAttributeValues: values } = call.input;
  if (ExclusiveStartKey) return 0;
  if (!IndexName) return sum(billedFor(items, call).map((group) => readUnits(...group)));

  const { partitionKey, sortKey } = INDEXES[IndexName];
  const [key, low, high] = [':key', ':low', ':high'].map((name) => values[name].S);
  const matches = items
    .values()
    .filter((one) => one[partitionKey]?.S === key && one[sortKey].S >= low && one[sortKey].S <= high);
  return readUnits(...matches.map((one) => indexEntries(one)[Object.keys(INDEXES).indexOf(IndexName)])) / 2;
}

/** The calls that the emulators in this process get for DynamoDB during some work, from any function. */
export async function dynamoCallsDuring(work) {
  const calls = [];
  function listen({ request }) {
    const [, operation] = /^DynamoDB_\d+\.(\w+)/.exec(request.headers['x-amz-target']) ?? [];
    const chunks = [];
    if (!operation) return;
    request.prependListener('data', (chunk) => chunks.push(chunk));
    request.on('end', () => calls.push({ operation, input: JSON.parse(Buffer.concat(chunks)) }));
  }
  subscribe('http.server.request.start', listen);
  await work().finally(() => unsubscribe('http.server.request.start', listen));
  return calls;
}

/** The items that a read of the table is billed for, in groups that are each rounded up to a whole unit. */
function billedFor(items, { operation, input }) {
  if (operation !== 'Query') {
    const keys = input.Key ? [input.Key] : Object.values(input.RequestItems)[0].Keys;
    return keys.map((key) => [items.get(keyOf(key))]);
  }
  const [pk, low, high] = [':key', ':low', ':high'].map((name) => input.ExpressionAttributeValues[name].S);
  return [[...items.values().filter((item) => item.pk.S === pk && item.sk.S >= low && item.sk.S <= high)]];
}

/** The AWS calls and log lines of some work, with the units and the bytes of the items that it reads and writes. */
export async function meter(world, work) {
  const items = await itemsIn(world);
  Object.assign(world.boundary, { calls: [], logs: [] });
  await work();
  const [calls, logs] = [world.boundary.calls.splice(0), world.boundary.logs.splice(0)];
  const final = await itemsIn(world);

  const used = { calls, logs, writeUnits: 0, readUnits: 0, bytes: 0 };
  for (const call of calls.filter(({ service }) => service === 'dynamodb')) {
    const { operation, input } = call;
    if (operation === 'PutItem' || operation === 'UpdateItem') {
      const key = keyOf(input.Item ?? input.Key);
      // No item is updated twice, so what an update leaves is what the table ends with.
      const after = input.Item ?? final.get(key);
      used.writeUnits += writeUnits(items.get(key), after);
      used.bytes += itemBytes(after);
      items.set(key, after);
    } else if (input.IndexName) {
      used.readUnits += 0.5;
    } else {
      const groups = billedFor(items, call);
      used.readUnits += sum(groups.map((group) => readUnits(...group)));
      used.bytes += sum(groups.flat().map((item) => itemBytes(item)));
    }
  }
  return used;
}
