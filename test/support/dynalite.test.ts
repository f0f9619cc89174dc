import { DynamoDBClient, QueryCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { useWorld } from './use-world.ts';

const world = await useWorld();
const client = new DynamoDBClient(world.aws);

const query = (values) =>
  client.send(
    new QueryCommand({
      TableName: world.settings.TABLE_NAME,
      KeyConditionExpression: 'pk = :key AND sk BETWEEN :low AND :high',
      ExpressionAttributeValues: { ':key': { S: 'p' }, ':low': { S: 'a' }, ':high': { S: 'z' }, ...values },
    }),
  );

test.each([
  ['bounds in the wrong order', { ':high': { S: '0' } }, 'upper bound'],
  ['a bound of another type', { ':high': { N: '1' } }, 'same data type'],
  ['a value that it does not use', { ':spare': { S: 'x' } }, 'unused'],
])('an expression that has passed before is still refused with %s', async (_, values, refusal) => {
  await query({});
  await expect(query(values)).rejects.toThrow(refusal);
  await expect(query(values)).rejects.toThrow(refusal);
});
