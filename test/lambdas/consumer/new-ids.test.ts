import { randomUUID as id } from 'node:crypto';
import { Duration } from 'aws-cdk-lib';
import { afterEach, expect, test } from 'vitest';
import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';
import { runs, seeded } from '../../support/random.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const DAY = 24 * 60 * MINUTE;
const world = await useWorld({ retention: Duration.days(30) });
const { api, boundary, useProfile } = world;
const reason = 'On the bank statement';

afterEach(() => useProfile({}));

const ID_RULES = [['guid'], ['codigo'], [['credenciadora.cnpj', 'arranjo.sigla', 'dataLiquidacao']]];
const blockOf = (number, fields) => ({
  guid: `g${number}`,
  codigo: `c${number}`,
  credenciadora: { cnpj: '01027058000191' },
  arranjo: { sigla: 'VCC' },
  dataLiquidacao: `2026-12-1${number}T00:00:00`,
  valorGarantido: 100 + number,
  ...fields,
});

async function rebuilt(contract) {
  await api.post('/contracts/{id}/rebuild', { id: contract.id, keep: true });
  await world.drain();
  return api.get('/contracts/{id}/rebuild', { id: contract.id });
}

test('no change of urId, with or without retention, changes what was received or brings back what was dismissed', async () => {
  for (const seed of runs(8)) {
    const random = seeded(seed);
    const contract = { collection: 'contracts', id: id() };
    const numbers = [0, 1, 2, 3, 4];
    const list = () =>
      world.deliver(
        contractUpdated(
          contract.id,
          LIFE[2],
          numbers.map((number) => blockOf(number)),
        ),
      );
    const tell = (number, status) => world.deliver(ursReconciled(contract.id, [blockOf(number, { status })]));
    const urOf = async (number) => ({
      ...contract,
      urId: (await api.all('/contracts/{id}/urs', { id: contract.id })).find(({ data }) => data.guid === `g${number}`)
        .id,
    });
    const openOf = async (number) =>
      (await api.list('/discrepancies', { contract: contract.id })).items.find(({ dueDate }) =>
        dueDate.endsWith(number),
      );
    const report = async (number, fields) =>
      api.post('/contracts/{id}/urs/{urId}/report', {
        id: (await urOf(number)).id,
        urId: (await urOf(number)).urId,
        body: { ...fields, reason },
      });

    // Each gives the cents that the UR has truly received afterwards.
    const fates = random.shuffled([
      (number) => tell(number, 'Liquidada').then(() => 10_000 + 100 * number),
      (number) => report(number, { status: 'SETTLED', receivedCents: 9000 }).then(() => 9000),
      async (number) => {
        await report(number, { status: 'SETTLED' });
        await tell(number, 'Liquidada');
        return 10_000 + 100 * number;
      },
      async (number) => {
        await tell(number, 'Liquidada');
        boundary.now += 60 * MINUTE;
        await tell(number, 'Não liquidada');
        await api.post('/discrepancies/{id}/accept', { id: (await openOf(number)).id, body: { reason } });
        return 0;
      },
      async (number) =>
        api.post('/discrepancies/{id}/dismiss', { id: (await openOf(number)).id, body: { reason } }).then(() => 0),
    ]);

    await useProfile({ urId: random.pick(ID_RULES) });
    await list();
    let receivedCents = 0;
    for (const number of numbers) {
      receivedCents += await fates[number](number);
      await world.drain();
      if (seed % 2 && random.chance(0.4)) {
        boundary.now += 31 * DAY;
        await world.run('retention', {});
      }
      if (number < 4 && random.chance(0.6)) continue;
      await useProfile({ urId: random.pick(ID_RULES) });
      expect(await rebuilt(contract), `seed ${seed}`).toMatchObject({ status: 'DONE' });
      await list();
      expect((await api.get('/book', { contract: contract.id })).totals, `seed ${seed}`).toMatchObject({
        urs: 5,
        receivedCents,
      });
    }
    expect((await api.list('/discrepancies', { contract: contract.id })).items, `seed ${seed}`).toEqual([]);
  }
});

test("a base keeps every UR when one takes another's old id", async () => {
  const contract = { collection: 'contracts', id: id() };
  const blocks = [0, 1, 2].map((number) => blockOf(number, { status: 'Liquidada', codigo: `g${number + 1}` }));
  await world.deliver(contractUpdated(contract.id, LIFE[2], blocks));
  boundary.now += 31 * DAY;
  await world.run('retention', {});
  await useProfile({ urId: ['codigo'] });

  expect(await rebuilt(contract)).toMatchObject({ status: 'DONE' });
  expect((await api.get('/book', { contract: contract.id })).totals).toMatchObject({ urs: 3, receivedCents: 30_300 });
});

test('a base takes no money from sums in its data that did not count', async () => {
  const contract = { collection: 'contracts', id: id() };
  const told = [
    { guid: 'g0', status: 'Liquidada' },
    { guid: 'g1', status: 'Liquidada parcialmente', valorLiquidado: 40 },
  ];
  const listed = [blockOf(0, { valorGarantido: 80 }), blockOf(1, { valorLiquidado: 10 })];
  await world.deliver(contractUpdated(contract.id, LIFE[2], [blockOf(0), blockOf(1)]));
  await world.deliver(ursReconciled(contract.id, told));
  await world.deliver(contractUpdated(contract.id, LIFE[2], listed));
  boundary.now += 31 * DAY;
  await world.run('retention', {});
  await useProfile({ urId: ['codigo'] });

  expect(await rebuilt(contract)).toMatchObject({ status: 'DONE' });
  expect((await api.get('/book', { contract: contract.id })).totals.receivedCents).toBe(14_000);
  expect((await api.list('/discrepancies', { contract: contract.id })).items).toContainEqual(
    expect.objectContaining({ reason: 'OTHER_AMOUNT', statedCents: 1000 }),
  );
});

test.each([
  ['lacks the new field', { urId: ['numero'] }, 'lacks what its new id is made of'],
  ['would have one id for two URs', { urId: ['arranjo.sigla'] }, 'would both be "VCC"'],
  ['would belong to another contract', { contractId: ['contrato.numero'] }, 'its id would become "n1"'],
])('a rebuild is refused where a base %s', async (_, profile, cause) => {
  const contract = { collection: 'contracts', id: id() };
  await world.deliver(
    contractUpdated(contract.id, LIFE[2], [blockOf(0, { status: 'Liquidada' }), blockOf(1)], { numero: 'n1' }),
  );
  boundary.now += 31 * DAY;
  await world.run('retention', {});
  await useProfile(profile);

  expect(await rebuilt(contract)).toMatchObject({ status: 'FAILED', error: expect.stringContaining(cause) });
  expect((await api.get('/book', { contract: contract.id })).totals.receivedCents).toBe(10_000);
});

test('a rebuild is refused where a report could not follow its UR, until the report is void', async () => {
  const contract = { collection: 'contracts', id: id() };
  await world.deliver({ ...ursReconciled(contract.id, [blockOf(0)]), ur: 'outside' });
  const { webhookId } = await api.post('/contracts/{id}/urs/{urId}/report', {
    id: contract.id,
    urId: 'g0',
    body: { status: 'SETTLED', reason },
  });
  await world.drain();
  await useProfile({ urId: ['$.ur'] });

  expect(await rebuilt(contract)).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining('names the UR "g0"'),
  });

  await api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason } });
  await world.drain();
  expect(await api.all('/contracts/{id}/urs', { id: contract.id })).toMatchObject([
    { id: 'outside', receivedCents: 0 },
  ]);
});
