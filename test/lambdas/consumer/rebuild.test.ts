import { randomUUID as id } from 'node:crypto';
import { Duration } from 'aws-cdk-lib';
import { afterEach, describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { wireStores } from '../../../lambdas/wiring/stores.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const DAY = 24 * 60 * MINUTE;

const world = await useWorld({ retention: Duration.days(30) });
const { boundary, api, useProfile } = world;
const contractOf = () => ({ collection: 'contracts', id: id() });
afterEach(() => useProfile({}));

async function rebuild(contract) {
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await world.drain();
  return positionAt(api, contract);
}

test('a rebuild brings back URs that a wrong profile removed, and says who asked', async () => {
  const contract = contractOf();
  for (const urs of [[ur('a'), ur('b')], [ur('b')]]) await world.deliver(contractUpdated(contract.id, LIFE[1], urs));
  await useProfile({ lists: 'changes' });
  await rebuild(contract);
  expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toMatchObject([
    { id: 'a', removed: false, revision: 3 },
    { id: 'b', revision: 1 },
  ]);
  expect(world.logs()).toContainEqual(
    expect.objectContaining({ message: 'rebuild requested', caller: expect.stringMatching(/^arn:aws:iam/) }),
  );
});

test("a rebuild leaves out what today's profile cannot read, and its record turns FAILED", async () => {
  const contract = contractOf();
  await useProfile({ contractStatuses: { 9: 'SETTLED' } });
  await world.deliver(contractUpdated(contract.id, LIFE[1]));
  const { webhookId } = await world.deliver(contractUpdated(contract.id, 9));
  await useProfile({});
  expect(await rebuild(contract)).toMatchObject({ status: 'AWAITING_SETTLEMENT', revision: 3 });
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('FAILED');

  await useProfile({ contractStatuses: { 9: 'SETTLING' } });
  expect((await rebuild(contract)).status).toBe('SETTLING');
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
});

test.each([false, true])(
  'a rebuild keeps a settlement whose webhook then FAILED, if dismissed is %s',
  async (dismissed) => {
    const contract = contractOf();
    boundary.fault = failing({ service: 'sns' });
    const { webhookId } = await world.deliver(ursReconciled(contract.id, [ur('a', { status: 'Liquidada' })]));
    await world.pass(130 * MINUTE, 5 * MINUTE);
    boundary.fault = () => undefined;
    if (dismissed) await api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'by mistake' } });
    expect(await rebuild(contract)).toMatchObject({ status: null, webhookId });
    expect((await world.events(`contracts/${contract.id}`)).map(({ type }) => type)).toEqual(['ur.settled']);
    expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('PROCESSED');
  },
);

test('a rebuild makes no position out of unreadable or dismissed webhooks', async () => {
  const contract = contractOf();
  await world.deliver(contractUpdated(contract.id, 8));
  await api.post('/webhooks/{webhookId}/dismiss', {
    webhookId: (await world.deliver(contractUpdated(contract.id, 9))).webhookId,
    body: { reason: 'a test' },
  });
  await useProfile({ contractStatuses: { 9: 'SETTLED' } });
  await expect(rebuild(contract)).rejects.toMatchObject({ status: 404 });
  expect(world.logs().map(({ message }) => message)).toContain('position rebuilt');
});

test('a lagging index cannot make a rebuild forget a webhook', async () => {
  const contract = contractOf();
  await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a')]));
  await world.deliver(ursReconciled(contract.id, [ur('a', { status: 'Liquidada' })]));
  const before = await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true });
  boundary.fault = (call) =>
    call.function === 'consumer' && call.input?.IndexName === 'ByResource' ? 'lag' : undefined;
  await rebuild(contract);
  expect(world.logs().map(({ message }) => message)).toContain('position rebuilt');
  expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toEqual(before);
});

test('a rebuild that keeps failing is reported', async () => {
  const contract = contractOf();
  await world.deliver(contractUpdated(contract.id, LIFE[1]));
  boundary.fault = failing({ function: 'consumer', operation: 'Query' });
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await world.pass(200 * MINUTE, 15 * MINUTE);
  expect(world.metric('FailedRebuilds')).toEqual([1]);
  expect(await api.get('/contracts/{id}/rebuild', { id: contract.id })).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining('DynamoDB failed'),
  });
});

test('a rebuild whose webhooks take several invocations to read goes on from where it was', async () => {
  const contract = contractOf();
  const nota = 'x'.repeat(20_000);
  for (let index = 0; index < 40; index++)
    await world.deliver(contractUpdated(contract.id, LIFE[1], [ur(`u${index}`)], { nota }));
  await useProfile({ lists: 'changes' });
  boundary.calls.length = 0;
  const isBodyRead = ({ operation, resource }) => operation === 'GetObject' && resource.includes('/bodies/');
  boundary.latencyMs = (call) => (isBodyRead(call) ? 14_000 : 0);
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await world.pass(MINUTE, 5000);
  expect(world.logs().filter(({ cause }) => cause?.startsWith('ran out of time')).length).toBeGreaterThanOrEqual(3);
  // Each is read once to rank it, and once to fold it.
  expect(boundary.calls.filter(isBodyRead)).toHaveLength(80);
  expect([
    (await api.get('/contracts/{id}/rebuild', { id: contract.id })).status,
    (await api.all('/contracts/{id}/urs', { id: contract.id })).length,
  ]).toEqual(['DONE', 40]);
});

test('a rebuild that dies while it writes is finished by the next webhook, before that is applied', async () => {
  const contract = contractOf();
  await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a', { codigo: 'x' }), ur('b', { codigo: 'y' })]));
  await useProfile({ urId: ['codigo'] });
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  const batch = await world.takeBatch();
  boundary.fault = ({ input }) => (input?.Item?.sk.S === 'ur#y' ? 'kill' : undefined);
  await world.run('consumer', batch);
  await batch.done();
  boundary.fault = () => undefined;
  await world.deliver(ursReconciled(contract.id, [{ codigo: 'x', status: 'Liquidada' }]));
  expect((await api.all('/contracts/{id}/urs', { id: contract.id })).map((one) => one.id)).toEqual(['x', 'y']);
  expect((await api.get('/book', { contract: contract.id })).totals).toMatchObject({ urs: 2, receivedCents: 200_047 });
});

test('a webhook from before the snapshots is put in its place by a fold from the start', async () => {
  const contract = contractOf();
  const said = (fields) => ursReconciled(contract.id, [{ guid: 'a', ...fields }]);
  await world.deliver(said({ status: 'Em aberto', valorGarantido: 500 }));
  await world.deliver(said({ status: 'Em aberto', valorGarantido: 400 }));
  const { webhookId } = await world.deliver(said({ status: 'Paga' }));
  for (let value = 1; value <= 12; value++) await world.deliver(said({ status: 'Em aberto', valorGarantido: value }));
  await useProfile({ urStatuses: { Paga: 'SETTLED' } });
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toMatchObject([
    { status: 'SETTLED', receivedCents: 40_000 },
  ]);
});

test('what earlier rules folded is folded again by itself, even where webhooks have expired', async () => {
  const contract = contractOf();
  await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a', { valorGarantido: 1 })]));
  await world.pass(31 * DAY, 31 * DAY);
  await world.deliver(ursReconciled(contract.id, [{ guid: 'a', status: 'Liquidada' }]));
  const { positions, logs } = wireStores(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS), createReaders());
  const held = await positions.get({ ...contract, urId: 'a' });
  await positions.prepare({ ...held, view: { ...held.view, receivedCents: 7 } })();
  await logs.save(contract, { ...(await logs.get(contract)), rules: 0.5 });

  await world.deliver(contractUpdated(contract.id, LIFE[2]));

  expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toMatchObject([
    { receivedCents: 100, revision: held.revision + 1 },
  ]);
});

describe('after a change of profile', () => {
  const rebuilds = () => boundary.calls.filter((call) => call.function === 'consumer' && call.input?.IndexName).length;

  test('the stack folds a quiet contract again by itself, and the book says how many are left', async () => {
    const contract = contractOf();
    await world.pass(MINUTE);
    await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a', { valorGarantido: 1, quanto: 7 })]));
    await useProfile({ urAmount: ['quanto', 'valorGarantido'] });
    const book = () => api.get('/book', { contract: contract.id });
    expect(await book()).toMatchObject({ totals: { upcomingCents: 100 }, rebuilds: { counting: true } });

    boundary.fault = ({ input }) => (input?.Item?.pk.S === `contracts/${contract.id}` ? 'error' : undefined);
    await world.pass(MINUTE);
    expect(await book()).toMatchObject({ totals: { upcomingCents: 100 }, rebuilds: { left: 1, counting: false } });
    boundary.fault = () => undefined;
    await world.pass(MINUTE);
    expect(await book()).toMatchObject({ totals: { upcomingCents: 700 }, rebuilds: { left: 0, counting: false } });
    expect((await world.events(`contracts/${contract.id}/urs`)).at(-1).data).toMatchObject({
      previousAmountCents: 100,
      amountCents: 700,
    });

    const { failed } = (await book()).rebuilds;
    await useProfile({});
    await world.pass(MINUTE);
    expect((await book()).totals.upcomingCents).toBe(700);
    expect((await book()).rebuilds.failed).toBeGreaterThan(0);
    expect(await api.get('/contracts/{id}/rebuild', { id: contract.id })).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('no longer has urAmount'),
    });
    await useProfile({ urAmount: ['quanto', 'valorGarantido'] });
    await world.pass(MINUTE);
    expect((await book()).rebuilds).toEqual({ left: 0, failed, counting: false });
  });

  test('of contract id, a quiet contract moves to its new id by itself and is in the book once', async () => {
    const [former, numero, urId] = [id(), id(), id()];
    await world.deliver(contractUpdated(former, LIFE[2], [ur(urId, { valorGarantido: 100 })], { numero }));
    await useProfile({ contractId: ['contrato.numero', 'contrato.identificador'] });
    await world.pass(MINUTE);
    expect((await api.get('/book', { urId, groupBy: 'contract' })).groups).toMatchObject([
      { key: numero, upcomingCents: 10_000 },
    ]);
  });

  test('a failed webhook that it can read is applied, at whichever write the fold is killed', async () => {
    for (let turn = 0, reached = true; reached; turn++) {
      const contract = contractOf();
      await useProfile({});
      await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a', { quanto: 7 })]));
      const { webhookId } = await world.deliver(ursReconciled(contract.id, [{ guid: 'a', status: 'Paga' }]));
      await useProfile({ urAmount: ['quanto'], urStatuses: { Paga: 'SETTLED' } });
      let writes = 0;
      boundary.fault = ({ input }) =>
        input?.Item?.pk.S === `contracts/${contract.id}` && writes++ === turn ? 'kill-after' : undefined;
      await world.deliver(contractUpdated(contract.id, LIFE[2]));
      reached = writes > turn;
      boundary.fault = () => undefined;
      boundary.now += 20 * MINUTE;
      await world.drain();
      expect((await api.get('/webhooks/{webhookId}', { webhookId })).status, `write ${turn}`).toBe('PROCESSED');
      expect((await api.get('/book', { contract: contract.id })).totals.receivedCents, `write ${turn}`).toBe(700);
    }
  });

  test('the next webhook first has its contract rebuilt, and the events still add up', async () => {
    const contract = contractOf();
    await world.deliver(
      ursReconciled(contract.id, [ur('a', { codigo: 'x', status: 'Liquidada', valorGarantido: 10 })]),
    );
    await useProfile({ urId: ['codigo'] });
    await world.deliver(contractUpdated(contract.id, LIFE[2]));
    expect((await api.get('/book', { contract: contract.id })).totals).toMatchObject({ urs: 1, receivedCents: 1000 });
    const events = await world.events(`contracts/${contract.id}/urs`);
    expect(events.map(({ data }) => data.receivedCents - data.previousReceivedCents).sort()).toEqual([
      -1000, 1000, 1000,
    ]);
  });

  test('nothing is rebuilt for a new label or an entry for agendas, but it is when that label changes', async () => {
    const contract = contractOf();
    await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a')]));
    boundary.calls.length = 0;
    await useProfile({ urStatuses: { 9: 'SETTLED' }, agendaId: ['codigo'], lateAfterSeconds: 5 });
    await world.deliver(ursReconciled(contract.id, [{ guid: 'a', status: 9 }]));
    expect(rebuilds()).toBe(0);
    await useProfile({ urStatuses: { 9: 'UNSETTLED' } });
    await world.deliver(contractUpdated(contract.id, LIFE[2]));
    expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toMatchObject([
      { status: 'UNSETTLED' },
    ]);
  });

  test.each([
    [{ lists: 'changes' }, {}, 'no longer has lists'],
    [{ urStatus: ['situacao'] }, { situacao: 'Liquidada' }, 'no longer has urStatus'],
    [{ urStatuses: { 9: 'SETTLED' } }, { status: 9 }, 'no longer reads webhook'],
  ])('a deploy that forgets %j wipes nothing, and says what to run', async (profile, fields, why) => {
    const contract = contractOf();
    await useProfile(profile);
    for (const guid of ['a', 'b']) await world.deliver(contractUpdated(contract.id, LIFE[1], [ur(guid, fields)]));
    const before = await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true });
    await useProfile({});
    const { webhookId, failureKind, error } = await world.deliver(contractUpdated(contract.id, LIFE[2]));
    expect([failureKind, error]).toEqual(['PROFILE_CHANGED', expect.stringContaining(why)]);
    expect(error).toContain(`veflow-webhooks rebuild contract ${contract.id}`);
    expect(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).toEqual(before);

    await useProfile(profile);
    await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
    await world.drain();
    expect((await positionAt(api, contract)).status).toBe('SETTLING');
  });

  test('a contract whose webhooks have expired fails, until an operator keeps what was read', async () => {
    const contract = contractOf();
    await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a', { valorLivre: 7 })]));
    await world.pass(31 * DAY, 31 * DAY);
    await useProfile({ urAmount: ['valorLivre'] });
    const { webhookId, error } = await world.deliver(contractUpdated(contract.id, LIFE[2]));
    expect(error).toContain('--keep');
    await expect(api.post('/contracts/{id}/rebuild', { id: contract.id })).rejects.toMatchObject({ status: 409 });
    await api.post('/contracts/{id}/rebuild', { id: contract.id, keep: true });
    await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
    await world.drain();
    expect([
      (await api.get('/webhooks/{webhookId}', { webhookId })).outcome,
      (await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true }))[0].amountCents,
    ]).toEqual(['APPLIED', 700]);
  });
});

test('a replay under another contract id does not leave the money under both', async () => {
  const [former, numero, urId] = [id(), id(), id()];
  await world.deliver(contractUpdated(former, LIFE[2], [ur(urId, { valorGarantido: 100 })], { numero }));
  const settlement = ursReconciled(former, [ur(urId, { status: 'Liquidada', valorGarantido: 100 })]);
  const { webhookId } = await world.deliver({ ...settlement, contrato: { identificador: former, numero } });
  await useProfile({ contractId: ['contrato.numero'] });
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  expect((await api.get('/book', { urId })).totals.receivedCents).toBe(10_000);
  expect((await api.get('/book', { contract: numero })).totals.receivedCents).toBe(10_000);
});

test('what a killed attempt wrote reaches the book, although the retry cannot read the webhook', async () => {
  const contract = contractOf();
  await useProfile({ urStatuses: { Paga: 'SETTLED' } });
  await world.deliver(contractUpdated(contract.id, LIFE[2], [ur('a', { valorGarantido: 100 })]));
  boundary.fault = ({ operation, input }) =>
    operation === 'PutItem' && JSON.stringify(input).includes('"book#') ? 'kill' : undefined;
  const { webhookId } = await world.send(ursReconciled(contract.id, [{ guid: 'a', status: 'Paga' }]));
  await world.drain();
  boundary.fault = () => undefined;
  await useProfile({});
  await world.pass(40 * MINUTE, 5 * MINUTE);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).status).toBe('FAILED');
  expect((await api.get('/book', { contract: contract.id })).totals.receivedCents).toBe(10_000);
});
