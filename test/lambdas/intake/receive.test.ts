import { randomUUID as id, randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { openBucket } from '../../../lambdas/aws/bucket.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { bytesOf } from '../../support/bytes.ts';
import { agendaListed, paymentEvent } from '../../support/samples.ts';
import { failing, failingOnce, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const world = await useWorld();
const { boundary, api } = world;
const small = () => contractUpdated(id(), LIFE[0]);
const large = () => contractUpdated(id(), LIFE[0], [], { nota: randomBytes(20_000).toString('hex') });
const payloadOf = async (webhookId) => Buffer.from(await api.bytes('/webhooks/{webhookId}/payload', { webhookId }));

async function storedObjects() {
  const bucket = openBucket(world.settings.BUCKET_NAME, DEFAULT_LIMITS);
  const keys = await bucket.list('');
  return Promise.all(keys.map(async ({ key }) => Buffer.from(await bucket.get(key)).toString()));
}

test('a first, small delivery takes two calls once the token is cached', async () => {
  await world.send(small());
  boundary.calls.length = 0;
  await world.send(small());
  expect(boundary.calls.map(({ operation }) => operation)).toEqual(['PutItem', 'SendMessage']);
});

test.each([
  ['small', small],
  ['large', large],
])('simultaneous %s bodies under one key leave the first whole, and keep the others', async (_, make) => {
  const key = id();
  const bodies = Array.from({ length: 5 }, make);
  const answers = await Promise.all(bodies.map((body) => world.send(body, { key })));
  const first = answers.findIndex(({ duplicate }) => !duplicate);
  expect(await api.get('/webhooks/{webhookId}', { webhookId: answers[0].webhookId })).toMatchObject({
    payload: JSON.parse(bytesOf(bodies[first])),
    receivedCount: 5,
  });
  expect(await storedObjects()).toEqual(
    expect.arrayContaining(bodies.toSpliced(first, 1).map((body) => JSON.stringify(body))),
  );
  expect(world.metric('DifferingRepeats')).toHaveLength(4);
});

test("the SDK's retry of a write that had succeeded is not a delivery", async () => {
  const [body, key] = [small(), id()];
  boundary.fault = failingOnce({ operation: 'PutItem' }, 'lose');
  const { webhookId, ...first } = await world.send(body, { key });
  expect(first).toEqual({ duplicate: false });
  boundary.fault = failingOnce({ operation: 'UpdateItem' }, 'lose');
  expect(await world.send(body, { key })).toEqual({ webhookId, duplicate: true });
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).receivedCount).toBe(2);
});

test.each([
  ['a GUID in another case', '7C1F4E52-9B3A-4D68-A0E7-2F5B8C9D1A34', '7c1f4e52-9b3a-4d68-a0e7-2f5b8c9d1a34'],
  ['an id too long for a key', 'k'.repeat(9000), 'k'.repeat(9000)],
  ['an id that SQS would refuse', 'a#\uffff\ud800', 'a#\uffff\ud800'],
])('%s deduplicates', async (_, first, second) => {
  const event = paymentEvent(id(), 'PAYMENT_CREATED', 'PENDING');
  const { webhookId, status } = await world.deliver({ ...event, id: first }, { provider: 'billing_interface' });
  expect(status).toBe('PROCESSED');
  expect(await world.send({ ...event, id: second }, { provider: 'billing_interface' })).toEqual({
    webhookId,
    duplicate: true,
  });
});

test('bytes that are not UTF-8 are kept exactly, and FAILED', async () => {
  const body = Buffer.from('{"status":"liquidação"}', 'latin1');
  const record = await world.deliver(body, { headers: { 'content-type': 'application/octet-stream' } });
  expect(record).toMatchObject({
    status: 'FAILED',
    failureKind: 'INVALID_PAYLOAD',
    error: 'the body is not valid UTF-8',
    payload: null,
  });
  expect(await payloadOf(record.webhookId)).toEqual(body);
});

test('the largest body comes back exactly, and a larger one gets 413', async () => {
  const body = Buffer.from(`{"nota":"${'x'.repeat(6_200_000)}"}`);
  expect((await payloadOf((await world.send(body)).webhookId)).equals(body)).toBe(true);
  expect((await world.post(Buffer.alloc(6_300_000, 'x'))).status).toBe(413);
});

describe.each(['error', 'throttle', 'hang'])('while a service gives only %s', (fault) => {
  async function sendInTime(body, options) {
    const answer = await world.post(body, options);
    expect(answer.status).toBe(200);
    expect(answer.elapsed).toBeLessThan(4000);
    return answer.json();
  }
  async function recover() {
    boundary.fault = () => undefined;
    await world.pass(2 * MINUTE);
  }

  test('DynamoDB: deliveries are parked, then recorded under the first id and time', async () => {
    const [body, key] = [large(), id()];
    boundary.fault = failing({ service: 'dynamodb' }, fault);
    const receivedAt = boundary.now + 1;
    const first = await sendInTime(body, { key });
    expect(first).toEqual({ webhookId: expect.any(String), duplicate: false, parked: true });
    await sendInTime(body, { key });
    await world.pass(MINUTE);
    expect([world.metric('Parked'), world.metric('ParkedWaiting')]).toEqual([[1, 1], [2]]);
    await recover();
    expect(await api.get('/webhooks/{webhookId}', { webhookId: first.webhookId })).toMatchObject({
      status: 'PROCESSED',
      receivedCount: 2,
      createdAt: new Date(receivedAt).toISOString(),
    });
    expect(world.metric('ParkedWaiting').at(-1)).toBe(0);
  });

  test('S3: an agenda of 4,000 URs stays in its record, and so does a differing repeat', async () => {
    const [body, key] = [
      agendaListed(
        id(),
        Array.from({ length: 4000 }, () => ur(id())),
      ),
      id(),
    ];
    body.tipoNotificacao = 9;
    boundary.fault = failing({ service: 's3' }, fault);
    const { webhookId, parked } = await sendInTime(body, { key });
    expect(parked).toBeUndefined();
    expect((await payloadOf(webhookId)).equals(bytesOf(body))).toBe(true);
    await sendInTime(large(), { key });
    expect(
      boundary.calls.filter(({ input, status }) => status === 200 && input?.Item?.sk.S.startsWith('body#')),
    ).toHaveLength(1);
  });

  test('S3: a body that cannot fit gets 503 in time', async () => {
    boundary.fault = failing({ service: 's3' }, fault);
    const { status, elapsed } = await world.post(randomBytes(500_000));
    expect(status).toBe(503);
    expect(elapsed).toBeLessThan(4000);
  });

  test('SQS: the sweeper queues the stranded record within two minutes', async () => {
    boundary.fault = failing({ service: 'sqs' }, fault);
    const { webhookId } = await sendInTime(small());
    await world.drain();
    expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('RECEIVED');
    await recover();
    expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
  });
});

test('a parked delivery whose put had in fact succeeded is not a repeat', async () => {
  boundary.fault = failingOnce({ operation: 'PutItem' }, 'hang-after');
  const { webhookId, parked } = await world.send(small());
  await world.pass(MINUTE);
  expect(parked).toBe(true);
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
    status: 'PROCESSED',
    receivedCount: 1,
  });
});

test('a parked repeat counts once though the sweeper dies, and does not move lastReceivedAt back', async () => {
  const [body, key] = [small(), id()];
  const { webhookId } = await world.send(body, { key });
  boundary.fault = failing({ service: 'dynamodb' });
  await world.send(body, { key });
  boundary.fault = failingOnce({ operation: 'DeleteObject' }, 'kill');
  await world.send(body, { key });
  const { lastReceivedAt } = await api.get('/webhooks/{webhookId}', { webhookId });
  await world.pass(2 * MINUTE);
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({ receivedCount: 3, lastReceivedAt });
});

test('a repeat queues a record that is still RECEIVED', async () => {
  const [body, key] = [small(), id()];
  boundary.fault = failing({ service: 'sqs' });
  await world.send(body, { key });
  boundary.fault = () => undefined;
  expect((await world.deliver(body, { key })).status).toBe('PROCESSED');
});

test.each([
  ['processed', world.drain],
  ['still waiting', () => {}],
])('a parked first try keeps its place, though its retry is recorded first and is %s', async (_, then) => {
  const [contract, key] = [id(), id()];
  const total = (valorTotal) => contractUpdated(contract, LIFE[1], [ur(`u${valorTotal}`)], { valorTotal });
  boundary.fault = failing({ service: 'dynamodb' });
  await world.send(total(1), { key });
  boundary.fault = () => undefined;
  await world.send(total(2));
  const { webhookId } = await world.send(total(1), { key });
  await then();
  await world.pass(MINUTE);
  const owner = { collection: 'contracts', id: contract };
  expect((await positionAt(api, owner)).data.contrato.valorTotal).toBe(2);
  expect((await api.all(`/${owner.collection}/{id}/urs`, { id: owner.id })).map((one) => one.id)).toEqual(['u2']);
  const { status, firstReceivedAt, createdAt } = await api.get('/webhooks/{webhookId}', { webhookId });
  expect([status, firstReceivedAt < createdAt]).toEqual(['PROCESSED', true]);
});

test('the gauge has the whole backlog of parked deliveries, and one that is stuck holds up no other', async () => {
  const bucket = openBucket(world.settings.BUCKET_NAME, DEFAULT_LIMITS);
  const stuck = Array.from({ length: 1100 }, (_, index) => `parked/00000000-${index}`);
  for (const key of stuck) await bucket.put(key, Buffer.from('not a delivery'));
  boundary.fault = failing({ service: 'dynamodb' });
  const { webhookId } = await world.send(small());
  boundary.fault = () => undefined;

  boundary.latencyMs = ({ operation }) => (operation === 'GetObject' ? 1000 : 0);
  await world.run('sweeper', {});
  boundary.latencyMs = () => 0;
  await world.run('sweeper', {});
  expect(world.metric('ParkedWaiting')).toEqual([1101, 1100]);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('RECEIVED');
  for (const key of stuck) await bucket.delete(key);
});

test.each([
  ['/webhook/veflow/', 200, []],
  ['/webhook/veflow//', 200, []],
  ['/webhooks/veflow', 404, [1]],
  ['/webhook/veflow/more', 404, [1]],
  ['/', 404, [1]],
])('a POST to %s gets %i, and a wrong path is counted', async (path, status, counted) => {
  const headers = { authorization: `Bearer ${world.tokenOf('veflow')}` };
  expect((await world.request('POST', path, { headers, body: small() })).status).toBe(status);
  expect(world.metric('WrongPaths')).toEqual(counted);
});

test.each([
  [5_000_000, []],
  [5_100_000, [1]],
])('a body of %i bytes is counted as near the limit: %j', async (bytes, counted) => {
  await world.send(Buffer.alloc(bytes, 'x'));
  expect(world.metric('LargeBodies')).toEqual(counted);
});
