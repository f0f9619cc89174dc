import { Duration } from 'aws-cdk-lib';
import { beforeEach, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { readClose } from '../../support/closes.ts';
import { releasedData } from '../../support/fixtures.ts';
import { useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';
import { storageOf } from './stored.ts';

// 0.4.0 wrote the fixture, and `shown` is what its routes answered on 4 February 2027.
const world = await useWorld({ retention: Duration.days(30) });
const { api, boundary } = world;
const { load, expectAsShown } = storageOf(world);

const { now, shown } = releasedData('format-4.json');
const { '/discrepancies': discrepancies, ...unchanged } = shown;
// The upgrade marks what an opening had received as no cash, which is a new revision of its UR.
const opened = unchanged['/contracts/opened/urs'].items.find(({ payments }) => payments.length > 0);
Object.assign(opened, {
  revision: 2,
  updatedAt: expect.any(String),
  payments: [{ day: '2027-01-05', cents: 15_000, dayFrom: 'OPENING' }],
});
const [{ closeId }] = shown['/closes'].items;
const WEEK = { from: '2027-01-11', to: '2027-01-15' };
const contract = (id) => ({ collection: 'contracts', id });

beforeEach(async () => {
  world.paused.add('retention');
  boundary.now = Math.max(boundary.now, Date.parse(now));
  await load('format-4.json');
  await world.pass(2 * MINUTE);
});

test('it gives the answers that 0.4.0 gave, and notices the collateral that had fallen', async () => {
  await expectAsShown(unchanged);
  const { items } = await api.list('/discrepancies', {});
  expect(items.filter(({ kind }) => kind !== 'UNCOVERED')).toMatchObject(discrepancies.items);
  expect(items.filter(({ kind }) => kind === 'UNCOVERED')).toMatchObject([
    { subject: 'contracts/fallen/urs/a', amountCents: 75_000 },
  ]);
  expect((await readClose(world, closeId)).month).toBe('2027-01');
  expect(
    Buffer.from(await api.bytes('/statements/{id}/file', { id: shown['/statements'].items[0].statementId })).toString(),
  ).toContain('LIQ 4471');
});

test('a rebuild of every contract changes none of those answers', async () => {
  for (const { id } of shown['/contracts'].items)
    await api.post(`/${contract(id).collection}/{id}/rebuild`, { id: contract(id).id });
  await world.drain();
  await expectAsShown(unchanged);
});

test('more late news adds to the restatements, and to what has changed since the close', async () => {
  const news = { guid: 'a', status: 'Liquidada', valorLiquidado: 280, dataPagamento: '2027-01-14' };
  await world.deliver(ursReconciled('late', [news]));

  const restated = await world.everyPage('/restatements', {});
  expect(restated.map(({ receivedCents }) => receivedCents)).toEqual([30_000, -500, -500, -1000]);
  expect((await api.list('/closes/{id}/changes', { id: closeId })).items).toMatchObject([
    { before: { receivedCents: 29_500 }, after: { receivedCents: 28_000 }, causes: [{}, {}] },
  ]);
});

test('a contract goes on from its base, an opening from what it had received, and a retry is still known', async () => {
  await world.deliver(ursReconciled('aged', [{ guid: 'owed', status: 'Liquidada', valorLiquidado: 200 }]));
  await world.deliver(ursReconciled('opened', [{ guid: 'part', status: 'Liquidada', valorLiquidado: 500 }]));
  await api.post(`/${contract('aged').collection}/{id}/rebuild`, { id: contract('aged').id });
  await world.drain();

  expect((await api.get('/book', { contract: 'aged' })).totals).toMatchObject({ urs: 2, receivedCents: 30_000 });
  const { payments } = await positionAt(api, { ...contract('opened'), urId: 'part' });
  expect(payments.map(({ cents }) => cents)).toEqual([15_000, 35_000]);
  expect((await world.send('', { key: 'late-1' })).duplicate).toBe(true);
});

test('what operators did can be taken back', async () => {
  const report = shown['/webhooks?resource=contracts/mended'].items.find(({ actionType }) => /REPORT/.test(actionType));
  await api.post('/webhooks/{webhookId}/void', { webhookId: report.webhookId, body: { reason: 'It was another UR' } });
  await world.drain();
  expect((await api.get('/book', { contract: 'mended' })).totals.receivedCents).toBe(0);

  const withNoAcquirer = async () => (await api.list('/bank/breaks', WEEK)).items.find(({ day }) => day === WEEK.from);
  await api.post('/bank/breaks/{id}/reopen', {
    id: (await withNoAcquirer()).breakId,
    body: { reason: 'It may be ours' },
  });
  expect(await withNoAcquirer()).toMatchObject({ bankCents: 3300, explanation: null });
});

test('its assignments have kinds, and its explanation still fits a credit that is now unknown', async () => {
  expect(await api.all('/bank/assignments')).toMatchObject([{ kind: 'CARD' }, { kind: 'ASIDE', side: null }]);

  await api.post('/statements/{id}/void', {
    id: shown['/statements'].items[0].statementId,
    body: { reason: 'Reworded' },
  });
  await api.post('/statements', { ...WEEK, body: bytesOf('Data;Histórico;Valor\n11/01/2027;TED RECEBIDA;33,00') });

  expect((await api.list('/bank/breaks', WEEK)).items[0]).toMatchObject({
    breakId: '2027-01-11.unknown.3300',
    kind: 'UNKNOWN',
    explanation: { reason: 'Not ours' },
  });
});
