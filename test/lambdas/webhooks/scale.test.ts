import { BatchWriteItemCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { withQuery } from '../../../client/operator-client.ts';
import { shardKey } from '../../../lambdas/aws/layout.ts';
import { useWorld } from '../../support/use-world.ts';

import { storeRecords } from './records.ts';

const world = await useWorld();
const { boundary } = world;
const { records, pages } = await storeRecords(world);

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
