import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { MINUTE } from '../../support/world.ts';
import { useRestore } from './restore.ts';

const { world, startOn, copyTable } = await useRestore();
const { api } = world;
const reason = 'On the bank statement';

test('a recovery brings over the operations since the restore, with their keys and undos', async () => {
  const report = (urId) =>
    api.post('/reports', {
      key: urId,
      body: { reason, reports: [{ contractId: 'c', urId, revision: 1, status: 'SETTLED' }] },
    });
  async function undo({ operationId }) {
    await api.post('/operations/{id}/undo', { id: operationId, body: { reason } });
    await world.drain();
  }
  const received = async () => (await api.get('/book')).totals.receivedCents;
  await startOn('restored');
  await startOn('original');
  await world.deliver(
    contractUpdated('c', LIFE[2], [ur('a', { valorGarantido: 10 }), ur('b', { valorGarantido: 20 })]),
  );
  const earlier = await report('a');
  await world.drain();
  await copyTable();

  await undo(earlier);
  const later = await report('b');
  await world.drain();
  const operations = await api.all('/operations');
  expect(operations).toMatchObject([{ undone: null }, { kind: 'UNDO' }, { undone: { reason } }]);

  await world.deploy();
  world.boundary.calls.length = 0;
  await world.pass(10 * MINUTE);
  expect(await api.all('/operations')).toEqual(operations);
  expect([await report('b'), await received()]).toEqual([later, 2000]);
  await undo(later);
  expect(await received()).toBe(0);
});
