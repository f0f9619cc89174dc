import { DynamoDBClient, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { bytesOf } from '../../support/bytes.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const senders = { bank: { auth: { type: 'token' }, eventId: [['kind', 'id'], 'ref'], subject: ['account'] } };
const world = await useWorld({ senders });
const { api, boundary } = world;
world.emulators.secrets.store(world.secretOf('bank'), JSON.stringify({ current: 'a token that only this test has' }));

const send = (body) => world.send(body, { provider: 'bank' });
const LARGE = { note: 'x'.repeat(20_000) };

async function recordsOf(account) {
  await world.drain();
  const { items } = await api.list('/webhooks', { resource: `senders/bank/${account}` });
  return Promise.all(items.reverse().map(({ webhookId }) => api.get('/webhooks/{webhookId}', { webhookId })));
}

test.each([
  ['small', {}],
  ['large', LARGE],
])('three %s events that join to one id are three records, each with its own retries', async (account, bulk) => {
  const bodies = [
    { kind: 'pix_credit', id: account },
    { kind: 'pix', id: `credit_${account}` },
    { ref: `pix_credit_${account}` },
  ].map((ids) => ({ ...ids, account, ...bulk }));
  const duplicates = [];
  for (const index of [0, 1, 2, 0, 1, 1]) duplicates.push((await send(bodies[index])).duplicate);

  expect(duplicates).toEqual([false, false, false, true, true, true]);
  const records = await recordsOf(account);
  expect(records).toMatchObject(
    [2, 3, 1].map((receivedCount, index) => ({ receivedCount, payload: bodies[index], differingRepeats: [] })),
  );
  expect(records[0].externalEventId).toBe(`pix_credit_${account}`);
  expect((await world.events(`senders/bank/${account}`)).map(({ data }) => data.payload)).toEqual(bodies);
});

test('a joined id costs no call more than a plain one', async () => {
  const callsFor = async (sending) => {
    boundary.calls.length = 0;
    await sending();
    return boundary.calls.filter(({ service }) => /dynamodb|s3/.test(service)).map(({ operation }) => operation);
  };
  expect(await callsFor(() => send({ kind: 'a_b', id: 'cost', ...LARGE }))).toEqual(
    await callsFor(() => world.send(LARGE)),
  );
});

test('the second event is counted once when it is parked after its record was made', async () => {
  const [first, second] = [
    { kind: 'a_b', id: 'c', account: 'parked' },
    { kind: 'a', id: 'b_c', account: 'parked', ...LARGE },
  ];
  await send(first);
  boundary.fault = ({ input }) => (input?.Item?.pk.S.includes('~') ? 'lose' : undefined);
  expect((await send(second)).parked).toBe(true);
  boundary.fault = failing({ service: 'dynamodb' });
  expect((await send(second)).parked).toBe(true);
  boundary.fault = () => undefined;
  await world.pass(3 * MINUTE);

  expect(await recordsOf('parked')).toMatchObject([
    { receivedCount: 1, payload: first },
    { receivedCount: 2, payload: second, differingRepeats: [] },
  ]);
});

test('another body with the parts of the second event is a differing repeat of that one', async () => {
  const second = { kind: 'd', id: 'e_f', account: 'differs' };
  for (const body of [{ kind: 'd_e', id: 'f', account: 'differs' }, second, { ...second, ...LARGE }]) await send(body);

  const [first, { webhookId, differingRepeats }] = await recordsOf('differs');
  expect(first.unreviewedRepeat).toBe(false);
  expect(
    JSON.parse(
      Buffer.from(
        await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest: differingRepeats[0].digest }),
      ),
    ),
  ).toMatchObject(LARGE);
});

test('a record of 0.4.0 does not say where it was cut, so whatever has its id is a repeat', async () => {
  const first = { kind: 'g_h', id: 'i', account: 'old' };
  await send(first);
  const { pk, sk } = boundary.calls.findLast(({ input }) => input?.Item?.exactEventId).input.Item;
  const removal = { Key: { pk, sk }, UpdateExpression: 'REMOVE exactEventId' };
  await new DynamoDBClient(world.aws).send(new UpdateItemCommand({ TableName: world.settings.TABLE_NAME, ...removal }));

  await send(first);
  await send({ kind: 'g', id: 'h_i', account: 'old', ...LARGE });

  const records = await recordsOf('old');
  expect(records).toMatchObject([{ receivedCount: 3, unreviewedRepeat: true, differingRepeats: [{}] }]);
  const [{ webhookId, differingRepeats }] = records;
  expect(
    JSON.parse(
      Buffer.from(
        await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest: differingRepeats[0].digest }),
      ),
    ).kind,
  ).toBe('g');
});

test('an import under the joined id is the event that has that id', async () => {
  const { webhookId } = await send({ kind: 'j', id: 'k', account: 'imported' });
  expect(
    await api.post('/imports/{provider}', { provider: 'bank', body: bytesOf({ account: 'imported' }), key: 'j_k' }),
  ).toMatchObject({
    webhookId,
    duplicate: true,
  });
});
