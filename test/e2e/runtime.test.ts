import { randomUUID as id } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { CreateTableCommand, DynamoDBClient, ScanCommand } from '@aws-sdk/client-dynamodb';
import { Duration } from 'aws-cdk-lib';
import { afterAll, expect, test, vi } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { FUNCTION_NAMES } from '../../lib/names.ts';
import { localClientConfig, localEnvironment } from '../../local/local-aws.ts';
import { startLocal } from '../support/local-runtime.ts';

const veflowApi = { contract: 'http://127.0.0.1:9/contratos/{id}' };
const local = await startLocal({ retention: Duration.days(1), digestEmail: 'finance@example.com', veflowApi });
afterAll(local.stop);

test('every bundle of the template loads and runs', async () => {
  expect(Object.keys(local.functions).sort()).toEqual([...FUNCTION_NAMES].sort());
  expect((await local.deliver(contractUpdated(id(), LIFE[1]))).outcome).toBe('APPLIED');
  const message = { messageId: 'm', body: '', attributes: { MessageGroupId: 'g', ApproximateReceiveCount: '1' } };
  expect(await local.functions['dead-letter'].invoke({ Records: [message] })).toEqual({
    batchItemFailures: [],
  });
  await Promise.all([local.functions.sweeper.invoke({}), local.functions.retention.invoke({})]);
  await expect.poll(() => local.logs.join()).toMatch(/"Sweeps":1/);
  await expect.poll(() => local.logs.join()).toMatch(/old webhooks expired/);
  expect(local.logs.filter((line) => !line.startsWith('{'))).toEqual([]);
});

test('a subscriber books each payment and correction once, however often the event is delivered', async () => {
  const contract = id();
  await local.deliver(contractUpdated(contract, LIFE[1], [ur('a'), ur('b')]));
  for (const said of [
    { status: 'Liquidada parcialmente', valorLiquidado: 60 },
    { valorLiquidado: 50 },
    { status: 'Liquidada', valorLiquidado: 100 },
  ]) {
    await local.deliver(ursReconciled(contract, [{ guid: 'a', ...said }]));
  }
  const received = async () => (await (await fetch(`${local.url}/local/events`)).json()).items;
  await expect.poll(received).toContainEqual(expect.objectContaining({ type: 'ur.settled' }));

  const dynamodb = new DynamoDBClient(localClientConfig(local.awsEndpoint));
  const key = { AttributeName: 'eventId', KeyType: 'HASH', AttributeType: 'S' };
  await dynamodb.send(
    new CreateTableCommand({
      TableName: 'ledger',
      KeySchema: [key],
      AttributeDefinitions: [key],
      BillingMode: 'PAY_PER_REQUEST',
    }),
  );
  const environment = {
    ...localEnvironment(local.awsEndpoint),
    AWS_PROFILE: undefined,
    LEDGER_TABLE: 'ledger',
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  const { handler } = await import('../../examples/book-settlements.ts');

  const events = await received();
  const batchOf = (all) => ({ Records: all.map((event) => ({ body: JSON.stringify(event) })) });
  await Promise.all([handler(batchOf(events)), handler(batchOf(events))]);
  await handler(batchOf(events.map((event) => ({ ...event, time: '2030-01-01T00:00:00.000Z' }))));
  const { Items } = await dynamodb.send(new ScanCommand({ TableName: 'ledger' }));
  const booked = Items.map(({ time, ur, cents }) => [time.S, ur.S, Number(cents.N)]).sort();
  expect(booked.map(([, ...entry]) => entry)).toEqual(
    [6000, -1000, 5000].map((cents) => [`contracts/${contract}/urs/a`, cents]),
  );
});

test('the ingress carries neither the readers nor the rules', () => {
  const bundle = readFileSync('dist/functions/ingress/index.mjs', 'utf8');
  expect(['may hold the URs', 'creditcardtoken', 'ur.unsettled'].filter((text) => bundle.includes(text))).toEqual([]);
});

test('a body past the limit gets 413', async () => {
  expect((await local.post(Buffer.alloc(8_000_000, 'x'))).status).toBe(413);
});

test.each([{ host: 'elsewhere.invalid' }, { origin: 'https://elsewhere.invalid' }, { origin: 'null' }])(
  'a request with %j is refused',
  async (headers) => {
    for (const url of [`${local.url}/webhooks`, `${local.url}/local/outputs`, `${local.url}/`, local.awsEndpoint]) {
      const [response] = await once(get(url, { headers }), 'response');
      expect(response.resume().statusCode, url).toBe(403);
    }
  },
);
