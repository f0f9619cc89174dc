import { expect, test } from 'vitest';
import { untilTried } from '../../../client/operator-client.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { dayAfter } from '../../support/dated-life.ts';
import { useWorld } from '../../support/use-world.ts';

// One contract, whose two URs are worth a real more on each of 70 days. These follow it, so their order matters.

const world = await useWorld();
const { api, boundary } = world;

const [CONTRACT, FIRST_DAY, DAYS] = ['long', '2031-01-01', 70];
/** A long note puts each body in the bucket. */
const listOf = (reais) =>
  contractUpdated(
    CONTRACT,
    LIFE[2],
    ['a', 'b'].map((guid) => ur(guid, { dataLiquidacao: '2031-12-01', valorGarantido: reais })),
    {
      nota: 'x'.repeat(20_000),
    },
  );
const lists = [];
const bytesWritten = [];
for (let day = 0; day < DAYS; day++) {
  boundary.now = Date.parse(`${dayAfter(FIRST_DAY, day)}T15:00:00Z`);
  lists.push((await world.send(listOf(100 + day))).webhookId);
  await world.drain();
  const items = boundary.calls.splice(0).flatMap(({ input }) => input?.Item ?? []);
  bytesWritten.push(items.find(({ sk }) => sk.S === 'ur#a').packed.B.length);
}

const raisedOn = async (day) => (await api.get('/roll-forward', { from: day, to: day })).totals.raisedCents;

test("a UR's item does not grow with its life, and its journal has every day", async () => {
  expect(Math.max(...bytesWritten.slice(35))).toBeLessThan(1.1 * Math.max(...bytesWritten.slice(0, 35)));
  expect((await api.list('/journal', { urId: 'a' })).items.map(({ webhookId }) => webhookId)).toEqual(lists);
});

test('a replay of its first webhook reads no other', async () => {
  await api.post('/webhooks/{webhookId}/replay', { webhookId: lists[0], body: {} });
  await world.drain();

  const bodies = boundary.calls.filter((call) => call.function === 'consumer' && call.operation === 'GetObject');
  expect(bodies).toHaveLength(1);
  expect(await api.get('/webhooks/{webhookId}', { webhookId: lists[0] })).toMatchObject({ status: 'PROCESSED' });
});

test.each([
  [
    'a void',
    () => api.dryRun('/webhooks/{webhookId}/void', { webhookId: lists[4], body: { reason: 'A mistake' } }),
    { '2031-01-05': -200, '2031-01-06': 200 },
  ],
  [
    'a dated import with no key',
    () => api.dryRun('/imports/{provider}', { provider: 'veflow', on: '2031-02-24', body: bytesOf(listOf(154.5)) }),
    { '2031-02-24': 100, '2031-02-25': -100 },
  ],
])('the preview of %s goes on from request to request, and says how far it is', async (_, ask, raised) => {
  boundary.latencyMs = ({ resource }) => (resource?.includes('/bodies/') ? 700 : 0);
  const progress = [];

  const { days } = await untilTried(ask, ({ done }) => progress.push(done));

  expect(progress.length).toBeGreaterThan(1);
  expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
  expect(Object.fromEntries(days.map(({ day, raisedCents }) => [day, raisedCents]))).toEqual(raised);
});

test('a void and a late payment reach into its earliest days', async () => {
  await api.post('/webhooks/{webhookId}/void', { webhookId: lists[4], body: { reason: 'A mistake' } });
  await world.deliver(
    ursReconciled(CONTRACT, [
      { guid: 'a', status: 'Liquidada parcialmente', valorLiquidado: 5, dataPagamento: '2031-01-03' },
    ]),
  );

  expect([await raisedOn('2031-01-05'), await raisedOn('2031-01-06')]).toEqual([0, 400]);
  expect((await api.get('/book', { today: '2031-01-03' })).totals).toMatchObject({
    receivedCents: 500,
    upcomingCents: 19_900,
  });
});
