import { hash, randomUUID as id } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { closed, readClose, sumOf } from '../../support/closes.ts';
import { ACQUIRERS, datedLife, dayAfter, FIGURES, trueRoll, ursOf } from '../../support/dated-life.ts';
import { runs, seeded } from '../../support/random.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

const MONTHS = [
  { month: '2031-01', from: '2031-01-01', to: '2031-01-31', profile: { urScheme: ['bandeira'] } },
  { month: '2031-02', from: '2031-02-01', to: '2031-02-28', profile: { urScheme: ['bandeira', 'arranjo.sigla'] } },
  {
    month: '2031-03',
    from: '2031-03-01',
    to: '2031-03-31',
    profile: { urScheme: ['bandeira', 'arranjo.sigla'], urAmount: ['valorLivre'] },
  },
];

async function newWorld() {
  const world = await createWorld();
  onTestFinished(world.stop);
  return world;
}

/** Ways to change a month that is over. Each may be refused, as it is made up with no look at the book. */
function disturbancesOf(world, random, lives, { from, to, profile }) {
  const day = () => dayAfter(from, random.below(28));
  const someUr = () => random.pick(ursOf(lives).filter(({ events }) => events[0].told.at < world.boundary.now));
  const addressOf = ({ contractId, id }) => ({ collection: 'contracts', id: contractId, urId: id });
  const tell = (fields, { contractId, id } = someUr()) =>
    world.send(ursReconciled(contractId, [{ guid: id, ...fields }]));
  return [
    () => tell({ status: 'Liquidada', dataPagamento: day() }),
    () => tell({ credenciadora: { cnpj: random.pick(ACQUIRERS) } }),
    () =>
      world.api.post('/contracts/{id}/urs/{urId}/report', {
        id: addressOf(someUr()).id,
        urId: addressOf(someUr()).urId,
        body: { status: 'SETTLED', on: day(), reason: 'The bank has it' },
      }),
    async () =>
      world.api.post('/webhooks/{webhookId}/void', {
        webhookId: random.pick(await world.everyPage('/journal', { from, to })).webhookId,
        body: { reason: 'A mistake' },
      }),
    () =>
      world.api.post('/imports/{provider}', {
        provider: 'veflow',
        on: day(),
        body: bytesOf(contractUpdated(id(), LIFE[2], [ur('a')])),
        key: id(),
      }),
    async () => {
      await world.useProfile(profile);
      await world.pass(3 * MINUTE);
    },
  ];
}

const seen = new Set();

test.each(runs(2))(
  'whatever changes a kept month, its closing and its changes make the next opening: %i',
  async (seed) => {
    const [world, random] = [await newWorld(), seeded(`closes ${seed}`)];
    const { api, boundary } = world;
    const lives = ['a', 'b', 'c'].map((name) =>
      datedLife(random, name, { firstDay: '2031-01-18', days: 55, listOdds: 0.05 }),
    );
    const untold = lives.flatMap(({ notifications }) => notifications).sort((a, b) => a.at - b.at);
    const closes = [];

    for (const days of MONTHS) {
      const end = Date.parse(`${dayAfter(days.to, 1)}T00:00:00-03:00`);
      while (untold[0]?.at < end) {
        const { at, body } = untold.shift();
        boundary.now = Math.max(at, boundary.now);
        await world.send(body);
      }
      await world.drain();
      boundary.now = end;

      const close = { ...(await closed(world, days.month, { keep: {} })), days };
      if (closes.length === 0) {
        // No news of February has come, so a payment of January's last day may be unknown.
        const known = ursOf(lives).map((one) => ({ ...one, events: one.events.filter(({ told }) => told.at < end) }));
        const { closingCents, receivedCents } = trueRoll(known, days.from, days.to);
        expect(close).toMatchObject({ openingCents: 0, closingCents, receivedCents });
      } else {
        const bridge = close.table('Bridge');
        expect(bridge[0]['Effect on owed (R$)']).toBe(closes.at(-1).closingCents / 100);
        expect(sumOf(bridge.slice(0, -1), 'Effect on owed (R$)')).toBe(close.openingCents / 100);
      }
      expect((await api.get('/closes/{id}/changes', { id: close.closeId })).items).toEqual([]);
      closes.push(close);

      for (const disturb of random.shuffled(disturbancesOf(world, random, lives, days))) {
        await disturb().catch((error) => expect([404, 409, 422], error.message).toContain(error.status));
        await world.drain();

        for (const kept of closes) {
          const { items, effectCents } = await api.list('/closes/{id}/changes', { id: kept.closeId });
          const next = dayAfter(kept.days.to, 1);
          const roll = async (query) => (await world.request('GET', `/roll-forward?${query}`)).json().totals;
          expect(kept.closingCents + effectCents).toBe((await roll(`from=${next}&to=${next}`)).openingCents);

          const now = await roll(`from=${kept.days.from}&to=${kept.days.to}`);
          const changeOf = (name) =>
            items.reduce((sum, { before, after }) => sum + (after?.[name] ?? 0) - (before?.[name] ?? 0), 0);
          expect(kept.closingCents + changeOf('closingCents')).toBe(now.closingCents);
          for (const name of FIGURES) {
            const heading = `${name[0].toUpperCase()}${name.slice(1, -5)} (R$)`;
            expect(Math.round(sumOf(kept.table('Entries'), heading) * 100) + changeOf(name), name).toBe(now[name]);
          }
          expect(items.filter(({ causes }) => causes.length === 0)).toEqual([]);
          for (const { cause } of items.flatMap(({ causes }) => causes)) seen.add(cause);
        }
      }
    }

    for (const { closeId, bytes, sha256 } of closes) {
      const again = await api.bytes('/closes/{id}/workbook', { id: closeId });
      expect([hash('sha256', again), hash('sha256', bytes)]).toEqual([sha256, sha256]);
    }
  },
);

test('those months were changed by late news, by voids and by rebuilds', () => {
  expect([...seen].sort()).toEqual(['LATE', 'REBUILD', 'VOID']);
});

test('a close that is taken while webhooks change its month ties, and misses none of them', async () => {
  const world = await newWorld();
  const contracts = Array.from({ length: 24 }, (_, index) => `c${index}`);
  const dueOn = (dataLiquidacao) => ur(dataLiquidacao, { dataLiquidacao, valorGarantido: 100 });
  world.boundary.now = Date.parse('2031-01-05T12:00:00Z');
  for (const contract of contracts)
    await world.send(contractUpdated(contract, LIFE[2], ['2031-01-20', '2031-03-20'].map(dueOn)));
  await world.drain();
  world.boundary.now = Date.parse('2031-02-05T12:00:00Z');

  const { closeId } = await world.api.post('/closes', { body: { month: '2031-01', language: 'en' } });
  world.paused.add('closer');
  const news = [...contracts];
  let turn = Promise.resolve();
  world.boundary.hold = (call) => {
    if (call.function !== 'closer' || call.operation !== 'Query' || news.length === 0) return;
    const paid = { guid: '2031-01-20', status: 'Liquidada', dataPagamento: '2031-01-20' };
    const moved = { guid: '2031-03-20', dataLiquidacao: '2031-01-25' };
    turn = turn.then(() => news.length > 0 && world.deliver(ursReconciled(news.pop(), [paid, moved])));
    return turn;
  };
  await world.run('closer', { Records: [{ body: JSON.stringify({ closeId }) }] });

  const { summary, table, closingCents, receivedCents } = await readClose(world, closeId);
  expect(receivedCents).toBeGreaterThan(0);
  expect(receivedCents).toBeLessThan((contracts.length - news.length) * 10_000);
  expect(closingCents).toBe(contracts.length * 20_000 - receivedCents);
  for (const name of ['Ages', 'Merchants', 'Acquirers', 'Open URs'])
    expect(sumOf(table(name), 'Owed (R$)'), name).toBe(summary['Closing (R$)']);
  for (const name of ['Cash', 'Entries']) expect(sumOf(table(name), 'Received (R$)'), name).toBe(receivedCents / 100);
  expect(closingCents + (await world.api.get('/closes/{id}/changes', { id: closeId })).effectCents).toBe(
    contracts.length * 10_000 + news.length * 10_000,
  );
});
