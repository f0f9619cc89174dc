import { randomUUID as id } from 'node:crypto';
import { Duration } from 'aws-cdk-lib';
import { afterEach, expect, test } from 'vitest';
import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';
import { inflateChunk } from '../../support/large-book.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

// Each test kills the consumer after each of its writes in turn, and reads the book before anything is tried again.

const world = await useWorld({ retention: Duration.days(30) });
const { api, boundary, useProfile } = world;

afterEach(() => useProfile({}));

const isWrite = ({ operation }) => /Put|Update|Delete/.test(operation);

/** Runs the next batch, and kills it after its write of this number among those that `counts`. False if it had fewer. */
async function killedAfter(number, counts = isWrite) {
  const batch = await world.takeBatch();
  let writes = 0;
  boundary.fault = (call) => (counts(call) && ++writes === number ? 'kill-after' : undefined);
  await world.run('consumer', batch);
  boundary.fault = () => undefined;
  const retry = () => world.run('consumer', batch).then(batch.done).then(world.drain);
  return { wasKilled: writes >= number, retry, drop: batch.done };
}

/** The URs, what they have received and what they are owed, by each way of reading the book. */
async function readings(contract) {
  const sumsOf = ({ urs, receivedCents, upcomingCents, overdueCents }) => [
    urs,
    receivedCents,
    upcomingCents + overdueCents,
  ];
  const [own, all, byAcquirer, roll, entries] = await Promise.all([
    api.get('/book', { contract }),
    api.get('/book', { groupBy: 'contract' }),
    api.get('/book', { contract, groupBy: 'acquirer' }),
    api.get('/roll-forward', { groupBy: 'contract' }),
    world.everyPage('/journal', { contract, sort: 'none', limit: 1000 }),
  ]);
  const { receivedCents, closingCents } = roll.groups.find(({ key }) => key === contract);
  const inJournal = (name) => entries.reduce((sum, entry) => sum + entry[name], 0);
  const added = entries.filter(({ addedCents }) => addedCents > 0).length;
  return [
    sumsOf(own.totals),
    sumsOf(all.groups.find(({ key }) => key === contract)),
    sumsOf(byAcquirer.totals),
    [added, receivedCents, closingCents],
    [
      added,
      inJournal('receivedCents'),
      inJournal('addedCents') - inJournal('reducedCents') - inJournal('receivedCents'),
    ],
  ];
}

const expectTotals = async (contract, truth, when) =>
  expect(await readings(contract), when).toEqual(Array(5).fill(truth));

test('a chunk that outgrows its item counts each UR once, wherever its writer dies', async () => {
  const contract = id();
  const guids = Array.from({ length: 100 }, (_, number) => `u${number}`);
  const listed = guids.map((guid) => ({
    guid,
    dataLiquidacao: '2026-10-15',
    valorGarantido: 100,
    status: 'Liquidada',
  }));
  await world.deliver(contractUpdated(contract, LIFE[2], listed));

  const isOfBook = (call) => isWrite(call) && /^(book|overflow)#/.test(call.context?.['dynamodb:LeadingKeys'][0]);
  let kills = 0;
  for (let wasKilled = true; wasKilled; kills += wasKilled) {
    await inflateChunk(world, contract, '2026-10');
    await world.send(ursReconciled(contract, [{ guid: guids[kills], arranjo: { sigla: 'VCC' } }]));
    const attempt = await killedAfter(kills + 1, isOfBook);
    await expectTotals(contract, [100, 1_000_000, 0], `killed after write ${kills + 1}`);
    await attempt.retry();
    ({ wasKilled } = attempt);
  }

  // Two items of overflow, the chunk, and the two of the overflow before.
  expect(kills).toBe(5);
  expect((await api.get('/book', { contract, scheme: 'VCC' })).totals.urs).toBe(6);
});

/** Each has three URs of R$ 100, whose webhooks have expired: one settled, one reported since, and one open. */
async function expiredContracts(count) {
  const contracts = Array.from({ length: count }, () => ({ collection: 'contracts', id: id() }));
  const urs = ['a', 'b', 'c'].map((guid) => ({
    guid,
    codigo: `new-${guid}`,
    dataLiquidacao: '2026-12-15',
    valorGarantido: 100,
  }));
  for (const contract of contracts) {
    await world.send(contractUpdated(contract.id, LIFE[2], urs.with(0, { ...urs[0], status: 'Liquidada' })));
  }
  await world.drain();
  boundary.now += 31 * 24 * 60 * MINUTE;
  await world.run('retention', {});
  for (const contract of contracts) {
    await api.post('/contracts/{id}/urs/{urId}/report', {
      id: contract.id,
      urId: 'b',
      body: { status: 'PARTIALLY_SETTLED', receivedCents: 40, reason: 'Paid' },
    });
  }
  await world.drain();
  return contracts;
}

const IN_REAIS = [3, 10_040, 19_960];
const MOST_WRITES = 20;

test.each([
  ['amountUnit', { amountUnit: 'cents' }, [3, 140, 160]],
  ['urId', { urId: ['codigo'] }, IN_REAIS],
])('rebuild --keep for a new %s can die at any write, and then go on or be taken back', async (_, profile, anew) => {
  const contracts = await expiredContracts(2 * MOST_WRITES);
  await useProfile(profile);
  const attempts = [];
  for (const [place, contract] of contracts.entries()) {
    const number = 1 + (place % MOST_WRITES);
    await api.post('/contracts/{id}/rebuild', { id: contract.id, keep: true });
    const attempt = { contract: contract.id, when: `killed after write ${number}`, ...(await killedAfter(number)) };
    const { receivedCents } = (await api.get('/book', { contract: contract.id })).totals;
    await expectTotals(contract.id, receivedCents === anew[1] ? anew : IN_REAIS, attempt.when);
    attempts.push(attempt);
  }
  expect([attempts[8].wasKilled, attempts.at(-1).wasKilled]).toEqual([true, false]);

  for (const truth of [anew, IN_REAIS]) {
    for (const { contract, when, retry } of attempts.splice(0, MOST_WRITES)) {
      await retry();
      await expectTotals(contract, truth, when);
      const { items } = await api.list('/discrepancies', { contract });
      expect(
        items.filter(({ kind }) => kind !== 'MISSED'),
        when,
      ).toEqual([]);
    }
    await useProfile({});
  }
});

test('a rebuild to new ids that is given up half way leaves each UR in the book once', async () => {
  const [contract] = await expiredContracts(1);
  await useProfile({ urId: ['codigo'] });
  await api.post('/contracts/{id}/rebuild', { id: contract.id, keep: true });
  await (await killedAfter(1, ({ input }) => input?.Item?.sk.S === 'ur#new-a')).drop();

  const refused = await world.deliver(ursReconciled(contract.id, [{ codigo: 'new-c', status: 'Liquidada' }]));

  expect(refused.failureKind).toBe('PROFILE_CHANGED');
  await expectTotals(contract.id, IN_REAIS);
});

test('URs that get new ids stay in their chunks, however many there are', async () => {
  const contract = { collection: 'contracts', id: id() };
  const urs = Array.from({ length: 230 }, (_, n) => ({
    guid: `g${n}`,
    codigo: id(),
    dataLiquidacao: '2099-03-16',
    valorGarantido: 1,
  }));
  await world.deliver(contractUpdated(contract.id, LIFE[2], urs));
  await useProfile({ urId: ['codigo'] });
  await api.post('/contracts/{id}/rebuild', { id: contract.id });

  const seen = [];
  boundary.hold = async (call) => {
    if (call.function === 'consumer' && call.input?.Item?.pk.S.startsWith('book#'))
      seen.push(await readings(contract.id));
  };
  await world.drain();

  expect(seen.length).toBeGreaterThan(2);
  expect([...seen, await readings(contract.id)].flat()).toEqual(Array(5 * seen.length + 5).fill([230, 0, 23_000]));
});
