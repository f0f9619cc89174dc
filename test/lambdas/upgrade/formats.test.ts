import { Duration } from 'aws-cdk-lib';
import { beforeEach, describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { unpackText } from '../../../lambdas/aws/packing.ts';
import { releasedData } from '../../support/fixtures.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';
import { storageOf } from './stored.ts';

const world = await useWorld({ retention: Duration.days(30) });
const { api, boundary } = world;
const { storedItems, put, remove, load, expectAsShown } = storageOf(world);

beforeEach(() => void world.paused.add('retention'));

test('what format 1 stored opens whole, and its unfinished work is finished', async () => {
  const { unpublishedEventId } = await load('format-1.json');
  await world.run('sweeper', { everything: true });
  await world.drain();

  const records = (await api.list('/webhooks', {})).items.reverse();
  expect(
    await Promise.all(records.map(({ webhookId }) => api.get('/webhooks/{webhookId}', { webhookId }))),
  ).toMatchObject([
    { externalEventId: 'listed', outcome: 'APPLIED', payload: { contrato: { status: LIFE[1] } } },
    {
      externalEventId: 'large',
      outcome: 'APPLIED',
      receivedCount: 2,
      differingRepeats: [{ bytes: 12 }],
      payload: { contrato: { status: LIFE[2] } },
    },
    {
      externalEventId: 'broken',
      status: 'FAILED',
      dismissal: { reason: 'a test' },
      trail: [{ action: 'DISMISS', reason: 'a test' }],
    },
    { externalEventId: 'unpublished', outcome: 'APPLIED' },
    { externalEventId: 'parked', outcome: 'APPLIED', resource: 'payments/p' },
  ]);
  expect(await world.events('contracts')).toMatchObject([{ id: unpublishedEventId, type: 'ur.settled' }]);

  const contract = { collection: 'contracts', id: 'c/1' };
  expect((await world.send('', { key: 'listed' })).duplicate).toBe(true);
  expect((await world.deliver(contractUpdated(contract.id, LIFE[1]))).outcome).toBe('STALE');
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await world.drain();
  expect([
    await positionAt(api, contract),
    ...(await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })),
  ]).toMatchObject([
    { status: 'SETTLING', revision: 2 },
    { id: 'a', status: 'SETTLED', removed: false, revision: 2, data: { valorGarantido: 10 } },
    { id: 'b', removed: true, revision: 2 },
  ]);
});

const live = { collection: 'contracts', id: 'live' };
const BOOK = { urs: 4, receivedCents: 10_000, upcomingCents: 28_000 };

/** Loads a fixture again and again, and has the sweeper die at each of its writes in turn before `check` runs. */
async function dyingAtEachWrite(name, every, check) {
  for (let turn = 0, reached = true; reached; turn += every) {
    const { shown } = await load(name);
    const announced = (await world.events()).length;
    await expectAsShown(shown);
    await expect(api.get('/book')).rejects.toMatchObject({ status: 503 });

    let puts = 0;
    boundary.fault = ({ operation }) => (operation.startsWith('Put') && puts++ === turn ? 'kill' : undefined);
    await world.run('sweeper', {});
    reached = puts > turn;
    await world.pass(MINUTE);
    const events = new Map((await world.events()).slice(announced).map((event) => [event.id, event]));
    await check(
      shown,
      [...events.values()].sort((a, b) => a.subject.localeCompare(b.subject)),
    );
  }
}

test('the upgrade from format 1 can die at any write, hides a card token, and announces only what 0.1.0 had wrong', async () => {
  await dyingAtEachWrite('format-1-positions.json', 2, async ({ '/contracts/live/urs': urs, ...shown }, events) => {
    await expectAsShown(shown);
    expect((await api.all(`/${live.collection}/{id}/urs`, { id: live.id })).slice(2)).toMatchObject(urs.items.slice(2));
    expect(events).toMatchObject([
      { subject: 'contracts/live/urs/a', data: { previousAmountCents: 10_000, amountCents: 8000 } },
      { subject: 'contracts/live/urs/b', data: { previousReceivedCents: null, receivedCents: 10_000 } },
    ]);
    expect((await api.get('/book')).totals).toMatchObject(BOOK);
    expect((await api.list('/contracts')).items).toHaveLength(2);
  });
  expect((await positionAt(api, { collection: 'payments', id: 'card' })).data.creditCard).toEqual({
    creditCardBrand: 'ELO',
  });
  const Items = await storedItems();
  expect(JSON.stringify(Items)).not.toContain('made-up-token');
});

test('deliveries go on before the upgrade has reached their contract', async () => {
  await load('format-1-positions.json');
  boundary.now = Math.max(boundary.now, Date.parse((await positionAt(api, live)).updatedAt)) + MINUTE;
  const before = new Date(boundary.now).toISOString();
  await world.deliver(ursReconciled(live.id, [{ guid: 'c', status: 'Liquidada' }]));
  await world.run('sweeper', {});
  expect((await api.get('/book')).totals).toMatchObject({ ...BOOK, receivedCents: 20_000, upcomingCents: 18_000 });
  expect(await positionAt(api, { ...live, urId: 'c' }, before)).toMatchObject({ status: null, revision: 1 });
});

test('what a function of the old release writes just after the upgrade is found by a second pass', async () => {
  const { items } = await load('format-1-positions.json');
  const Item = items.find(({ sk }) => sk.S === 'ur#d');
  await remove(Item);
  await world.run('sweeper', {});
  await put(Item);
  await world.pass(24 * MINUTE, 3 * MINUTE);
  expect((await api.get('/book')).totals).toMatchObject(BOOK);
  boundary.calls.length = 0;
  await world.pass(24 * MINUTE, 3 * MINUTE);
  expect(boundary.calls.filter(({ operation }) => operation === 'Scan')).toEqual([]);
});

test('a profile that comes with the upgrade is not mixed with the reading that 0.1.0 had', async () => {
  await load('format-1-positions.json');
  await world.useProfile({ urId: [['$.contrato.identificador', 'guid']] });
  await world.run('sweeper', {});
  const [{ webhookId }] = (await api.list('/webhooks', { resource: 'contracts/live', actionType: 'UPDATE_UR' })).items;
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  expect(
    (await api.all(`/${live.collection}/{id}/urs`, { id: live.id })).filter(({ id }) => !id.includes('live')),
  ).toEqual([]);
  await world.useProfile({});
});

test('the book stays shut while a new index is still filling', async () => {
  await load('format-1-positions.json');
  boundary.fault = ({ input }) => (input?.IndexName === 'ByStray' ? 'error' : undefined);
  await world.pass(2 * MINUTE);
  expect((await world.deliver(contractUpdated(live.id, LIFE[2], [ur('c')]))).outcome).toBe('APPLIED');
  await expect(api.get('/book')).rejects.toThrow('still being upgraded');
  boundary.fault = () => undefined;
  await world.pass(MINUTE);
  expect((await api.get('/book', { contract: live.id })).rebuilds).toEqual({ left: 0, failed: 0, counting: false });
});

describe('from format 3', () => {
  const cashOf = async (contract) =>
    (await api.get('/roll-forward', { contract, groupBy: 'day' })).groups.flatMap(({ key, receivedCents }) =>
      receivedCents ? `${key} ${receivedCents / 100}` : [],
    );
  const daysOf = (payments) => payments.map(({ day, cents }) => `${day.slice(5)} ${cents / 100}`).join();

  test('the upgrade can die at any write, keeps what operators did, and announces each day that was wrong', async () => {
    await dyingAtEachWrite('format-3.json', 9, async (shown, events) => {
      const { '/contracts/aged/urs': _, '/contracts/late/urs': __, ...right } = shown;
      await expectAsShown({ ...right, ...releasedData('format-3.json').book });
      expect(
        events.map(({ subject, data }) => `${subject}: ${daysOf(data.previousPayments)} to ${daysOf(data.payments)}`),
      ).toEqual([
        'contracts/aged/urs/corrected: 06-30 100,07-02 -1 to 06-30 99',
        'contracts/aged/urs/dated: 07-02 100 to 06-30 100',
        'contracts/doubled/urs/a: 09-10 100 to 03-02 100',
        'contracts/doubled/urs/x: 03-02 100 to ',
        'contracts/late/urs/dated: 10-02 100 to 09-30 100',
        'contracts/late/urs/held: 10-02 100 to 09-30 100',
      ]);
      expect([await cashOf('aged'), await cashOf('doubled')]).toEqual([['2026-06-30 399'], ['2026-03-02 100']]);
      const restated = await world.everyPage('/restatements', { contract: 'aged', since: '2026-12-01' });
      expect(restated.map(({ urId, month, receivedCents }) => `${urId} ${month} ${receivedCents}`).sort()).toEqual([
        'corrected 2026-06 -100',
        'corrected 2026-07 100',
        'dated 2026-06 10000',
        'dated 2026-07 -10000',
      ]);
    });

    const { items: dismissed } = await api.list('/discrepancies', { contract: 'mended', dismissed: true });
    expect(dismissed).toMatchObject(
      [false, true].map((lapsed) => ({ kind: 'MISSED', lapsed, dismissal: { reason: 'Asked VeFlow' } })),
    );
    const urs = await api.all('/contracts/{id}/urs', { id: 'mended' });
    expect(urs.find(({ id }) => id === 'split').payments).toEqual([
      { day: '2026-09-30', cents: 2500, dayFrom: 'REPORT' },
      { day: '2026-10-02', cents: 7500, dayFrom: 'GUESS' },
    ]);
  });

  test('retention deletes the webhooks of a billing resource that gets no more', async () => {
    await load('format-3.json');
    const kept = async () => (await api.list('/webhooks', { resource: 'payments/p' })).items.length;
    expect(await kept()).toBeGreaterThan(0);

    boundary.now += 365 * 24 * 60 * MINUTE;
    await world.run('retention', {});

    expect(await kept()).toBe(0);
  });

  test('money that is twice in a base is reported, and a report takes it out', async () => {
    await load('format-3.json');
    await world.pass(MINUTE);
    const open = async () => (await api.list('/discrepancies', { contract: 'twice' })).items;
    expect(await open()).toMatchObject([
      { subject: 'contracts/twice/urs/x', reason: 'DUPLICATE', amountCents: 10_000 },
    ]);

    const body = { status: 'CANCELLED', payments: [], reason: 'It is the UR a' };
    await world.request('POST', '/contracts/twice/urs/x/report', { body });
    await world.drain();

    expect([await open(), await cashOf('twice')]).toEqual([[], ['2026-05-10 100']]);
  });
});

describe('from format 2', () => {
  const urOf = (id, urId) => positionAt(api, { collection: 'contracts', id, urId });
  const bookOf = async (contract) => (await api.get('/book', { contract })).totals;

  test('the upgrade can die at any write, keeps what operators did, and announces only what 0.2.0 had wrong', async () => {
    await dyingAtEachWrite('format-2.json', 5, async (shown, events) => {
      await expectAsShown(shown);
      expect(events).toMatchObject([
        { subject: 'contracts/erased/urs/a', data: { previousReceivedCents: 0, receivedCents: 10_000 } },
      ]);
      expect((await api.list('/discrepancies', {})).items).toEqual([]);
      expect((await api.list('/discrepancies', { dismissed: true })).items.map(({ kind }) => kind)).toEqual([
        'MISSED',
        'STEP_BACK',
      ]);
      expect(await bookOf('aged')).toMatchObject({
        urs: 3,
        receivedCents: 13_000,
        upcomingCents: 16_000,
        shortCents: 1000,
      });
      expect(await world.everyPage('/restatements', {})).toEqual([]);
    });
    const cash = await world.everyPage('/journal', { contract: 'mended', urId: 'reversed' });
    expect(cash.map(({ receivedCents }) => receivedCents)).toEqual([0, 10_000, -10_000]);
    expect((await urOf('mended', 'reversed')).merchant).toBe('98765432000110');
  });

  test('where webhooks have expired, what was stored is the start, and holds nothing that it did not show', async () => {
    await load('format-2.json');
    const [{ webhookId }] = (await api.list('/webhooks', { resource: 'contracts/aged' })).items;
    await expect(api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason: 'a test' } })).rejects.toThrow(
      'still being upgraded',
    );
    await world.pass(MINUTE);
    await expect(api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason: 'a test' } })).rejects.toThrow(
      'retention has deleted',
    );
    const listed = (guid) => ({ guid, dataLiquidacao: '2099-03-16', valorGarantido: 100, valorLiquidado: 0 });
    expect((await world.deliver(contractUpdated('aged', LIFE[1], [listed('paid')]))).outcome).toBe('STALE');
    await world.deliver(contractUpdated('aged', LIFE[2], ['paid', 'part'].map(listed)));
    await api.post('/contracts/{id}/rebuild', { id: 'aged' });
    await world.drain();
    expect(await bookOf('aged')).toMatchObject({ urs: 2, receivedCents: 13_000, upcomingCents: 6000 });
    const { totals } = (await world.request('GET', '/roll-forward?contract=aged')).json();
    expect(totals).toMatchObject({ addedCents: 30_000, releasedCents: 10_000, closingCents: 6000 });

    const Items = await storedItems();
    const positions = Items.filter(({ pk }) => pk.S === 'transfers/t').flatMap(({ packed }) => packed?.B ?? []);
    expect(positions.map(unpackText).join()).toMatch(/^(?!.*made-up-cpf).*DONE/);
  });

  test("a contract that today's rules cannot read keeps its state and is reported, until the profile is mended", async () => {
    await load('format-2.json');
    await world.pass(MINUTE);
    expect(await api.get('/book', { contract: 'two-lists' })).toMatchObject({
      totals: { upcomingCents: 10_000 },
      rebuilds: { left: 0, failed: 1 },
    });
    expect(world.metric('FailedRebuilds')).toEqual([1]);
    await world.useProfile({ urList: ['titulos', 'outros'] });
    await world.pass(MINUTE);
    expect((await bookOf('two-lists')).upcomingCents).toBe(20_000);
    await world.useProfile({});
  });

  test('a settled UR whose webhooks have expired takes its money to the composite id that it has today', async () => {
    const { body } = await load('format-2-composite.json');
    await world.pass(MINUTE);

    await world.deliver(body);

    expect(await api.all('/contracts/{id}/urs', { id: 'composite' })).toMatchObject([
      { id: '01027058000191_VCC_2026-09-10', receivedCents: 10_000 },
    ]);
    expect((await bookOf('composite')).receivedCents).toBe(10_000);
  });

  test('what an earlier release wrote during a rollback is upgraded afterwards', async () => {
    const { items } = await load('format-2.json');
    const late = items.filter(({ pk }) => pk.S === 'contracts/erased');
    for (const Item of late) await remove(Item);
    await world.pass(24 * MINUTE, 3 * MINUTE);
    for (const Item of late) await put(Item);
    boundary.now += 30 * MINUTE;
    expect((await api.get('/book')).rebuilds.counting).toBe(true);
    await world.pass(MINUTE);
    expect((await bookOf('erased')).receivedCents).toBe(10_000);
  });

  test('two hours after the upgrade, a gap between sweeps no longer has the table read again', async () => {
    await load('format-2.json');
    await world.pass(24 * MINUTE, 3 * MINUTE);
    await world.pass(120 * MINUTE, 3.5 * MINUTE);
    boundary.calls.length = 0;

    boundary.now += 30 * MINUTE;
    expect((await api.get('/book')).rebuilds.counting).toBe(false);
    await world.pass(30 * MINUTE, 15 * MINUTE);

    expect(boundary.calls.filter(({ operation }) => operation === 'Scan')).toEqual([]);
  });
});
