import { randomUUID as id } from 'node:crypto';
import { DynamoDBClient, ScanCommand } from '@aws-sdk/client-dynamodb';
import { Duration } from 'aws-cdk-lib';
import { expect, test } from 'vitest';
import { ifFound } from '../../../client/operator-client.ts';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { openBucket } from '../../../lambdas/aws/bucket.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { unpackText } from '../../../lambdas/aws/packing.ts';
import { failing, failingOnce, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const DAY = 24 * 60 * MINUTE;

const world = await useWorld({ retention: Duration.days(30) });
const { boundary, api } = world;
const nota = 'x'.repeat(20_000);
const days = (count) => world.pass(count * DAY, count * DAY);
const objects = async () => openBucket(world.settings.BUCKET_NAME, DEFAULT_LIMITS).list('bodies/');

test('retention deletes what was processed long ago with its bodies, though it dies half way, and never a FAILED one', async () => {
  const [contract, key] = [{ collection: 'contracts', id: id() }, id()];
  const old = await world.deliver(contractUpdated(contract.id, LIFE[1], [], { nota }), { key });
  await world.send('another body', { key });
  await api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', {
    webhookId: old.webhookId,
    digest: (await api.get('/webhooks/{webhookId}', { webhookId: old.webhookId })).differingRepeats[0].digest,
    body: { reason: 'a test' },
  });
  const failed = await world.deliver(contractUpdated(id(), 'Desconhecido', [], { nota }));
  await days(29);
  const recent = await world.deliver(contractUpdated(id(), LIFE[1]));
  expect(await ifFound(api.get('/webhooks/{webhookId}', { webhookId: old.webhookId }))).toBeDefined();

  boundary.fault = ({ operation, input }) =>
    operation === 'DeleteItem' && input.Key.sk.S === 'RECORD' ? 'kill' : undefined;
  await days(2);
  await expect(api.post('/webhooks/{webhookId}/replay', { webhookId: old.webhookId, body: {} })).rejects.toThrow(
    'expired',
  );
  await expect(api.get('/webhooks/{webhookId}', { webhookId: old.webhookId })).rejects.toThrow('expired');
  boundary.fault = () => undefined;
  await days(1);

  expect((await api.list('/webhooks', {})).items.map(({ webhookId }) => webhookId)).toEqual([
    recent.webhookId,
    failed.webhookId,
  ]);
  expect(await objects()).toHaveLength(1);
  expect((await api.get('/webhooks/{webhookId}', { webhookId: failed.webhookId })).payload.contrato.nota).toBe(nota);
  expect((await positionAt(api, contract)).status).toBe('AWAITING_SETTLEMENT');
});

test("a large repeat keeps its body, though its record expires between the body's put and its own write", async () => {
  const [body, key] = [contractUpdated(id(), LIFE[1], [], { nota }), id()];
  await world.deliver(body, { key });
  boundary.now += 31 * DAY;
  boundary.hold = (call) => call.function === 'ingress' && call.operation === 'PutItem' && world.run('retention', {});
  const { webhookId, duplicate } = await world.send(body, { key });
  await world.drain();
  expect([duplicate, (await api.get('/webhooks/{webhookId}', { webhookId })).payload.contrato.nota]).toEqual([
    false,
    nota,
  ]);
});

test('a put that landed after its caller gave up is deleted, with or without a record', async () => {
  await days(31);
  const before = await objects();
  boundary.fault = failingOnce({ operation: 'PutObject' }, 'hang-after');
  await world.deliver(contractUpdated(id(), LIFE[1], [], { nota }));
  boundary.fault = failing({ operation: 'PutObject' }, 'kill-after');
  expect((await world.post(contractUpdated(id(), LIFE[1], [], { nota }))).status).toBe(500);
  boundary.fault = () => undefined;
  expect(await objects()).toHaveLength(before.length + 2);
  await days(31);
  expect(await objects()).toEqual(before);
});

test('old events go, the position can still be read as it was since, and nothing is announced again', async () => {
  const contract = { collection: 'contracts', id: id() };
  const subject = `contracts/${contract.id}`;
  await world.deliver(contractUpdated(contract.id, LIFE[0]));
  await world.deliver(contractUpdated(contract.id, LIFE[1]));
  await days(31);
  const yesterday = new Date(boundary.now - DAY).toISOString();
  await world.deliver(contractUpdated(contract.id, LIFE[2]));
  expect((await api.list('/events', { subject })).items.map(({ data }) => data.revision)).toEqual([3]);
  expect(await positionAt(api, contract, yesterday)).toMatchObject({ status: 'AWAITING_SETTLEMENT', revision: 2 });
  expect(await world.events(subject)).toHaveLength(3);
});

test('nothing is left of a field that only an expired webhook had', async () => {
  const [transfer, cpfCnpj] = [id(), id()];
  for (const fields of [{ bankAccount: { cpfCnpj } }, {}]) {
    const body = { event: 'TRANSFER_UPDATED', transfer: { id: transfer, status: 'PENDING', ...fields } };
    await world.deliver(body, { provider: 'billing_interface' });
  }
  const bucket = openBucket(world.settings.BUCKET_NAME, DEFAULT_LIMITS);
  async function everything() {
    const { Items } = await new DynamoDBClient(world.aws).send(
      new ScanCommand({ TableName: world.settings.TABLE_NAME }),
    );
    const bases = await Promise.all((await bucket.list('bases/')).map(({ key }) => bucket.get(key)));
    return [...Items.flatMap(({ packed }) => packed?.B ?? []), ...bases].map(unpackText).join();
  }
  expect(await everything()).toContain(cpfCnpj);
  await days(31);
  await world.pass(MINUTE);
  expect((await api.list('/webhooks', { resource: `transfers/${transfer}` })).items).toEqual([]);
  expect(await everything()).not.toContain(cpfCnpj);
});

test('the journal outlives retention, a later fold starts from the base, and nothing reaches back before it', async () => {
  const contract = { collection: 'contracts', id: id() };
  const [a, dayOf] = [{ ...contract, urId: 'a' }, (time) => new Date(time).toISOString().slice(0, 10)];
  const listed = contractUpdated(contract.id, LIFE[2], [ur('a', { valorGarantido: 100 })]);
  const failed = await world.deliver(ursReconciled(contract.id, [{ guid: 'a', status: 'Paga' }]));
  await world.deliver(listed);
  await world.deliver(
    ursReconciled(contract.id, [{ guid: 'a', status: 'Liquidada parcialmente', valorLiquidado: 40 }]),
  );
  const journal = () => world.everyPage('/journal', { contract: contract.id });
  const before = await journal();
  await days(31);
  expect((await api.list('/webhooks', { resource: `contracts/${contract.id}` })).items).toMatchObject([
    { status: 'FAILED' },
  ]);

  const mistake = await world.deliver(ursReconciled(contract.id, [{ guid: 'a', status: 'Liquidada' }]));
  await api.post('/webhooks/{webhookId}/void', { webhookId: mistake.webhookId, body: { reason: 'a test' } });
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await world.drain();
  expect([await journal(), (await positionAt(api, a)).receivedCents]).toEqual([before, 4000]);

  const report = { status: 'SETTLED', reason: 'a test' };
  const old = Buffer.from(JSON.stringify(contractUpdated(contract.id, LIFE[2])));
  await expect(
    api.post('/imports/{provider}', { provider: 'veflow', on: dayOf(boundary.now - 33 * DAY), body: old, key: id() }),
  ).rejects.toMatchObject({
    status: 409,
  });
  await world.useProfile({ urStatuses: { Paga: 'SETTLED' } });
  await expect(
    api.post('/webhooks/{webhookId}/replay', { webhookId: failed.webhookId, body: {} }),
  ).rejects.toMatchObject({ status: 409 });
  await world.useProfile({});
  await api.post('/contracts/{id}/urs/{urId}/report', {
    id: a.id,
    urId: a.urId,
    body: { ...report, on: dayOf(boundary.now - 5 * DAY) },
  });
  await world.drain();
  expect((await positionAt(api, a)).receivedCents).toBe(10_000);
});

test('a void that comes at any point of retention is either carried out or refused', async () => {
  const endings = new Set();
  for (let turn = 0, reached = true; reached; turn++) {
    const contract = id();
    const settled = ursReconciled(contract, [ur('a', { status: 'Liquidada', valorGarantido: 1 })]);
    const { webhookId } = await world.deliver(settled);
    await world.deliver(ursReconciled(contract, [{ guid: 'a', prioridade: 1 }]));
    boundary.now += 31 * DAY;
    let [writes, answer] = [0, undefined];
    boundary.hold = async ({ function: name, operation }) => {
      if (name !== 'retention' || !/^(Put|Update)/.test(operation) || writes++ !== turn) return;
      answer = await world.request('POST', `/webhooks/${webhookId}/void`, { body: { reason: 'a test' } });
    };
    await world.run('retention', {});
    boundary.hold = () => undefined;
    await world.drain();
    reached = answer?.status === 202 || turn < 5;

    const isVoid = answer?.status === 202;
    if (isVoid)
      expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
        status: 'PROCESSED',
        outcome: 'APPLIED',
      });
    await world.pass(2 * 60 * MINUTE, 60 * MINUTE);
    expect((await api.get('/book', { contract })).totals.receivedCents, `write ${turn}`).toBe(isVoid ? 0 : 100);
    endings.add(isVoid);
  }
  expect(endings).toEqual(new Set([true, false]));
});

test('a record stays while nobody has looked into its differing repeat', async () => {
  const key = id();
  const { webhookId } = await world.deliver(contractUpdated(id(), LIFE[1]), { key });
  await world.send('another body', { key });
  await days(31);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).unreviewedRepeat).toBe(true);
});
