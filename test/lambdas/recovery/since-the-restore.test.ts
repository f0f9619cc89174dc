import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { agendaListed } from '../../support/samples.ts';
import { MINUTE } from '../../support/world.ts';
import { useRestore } from './restore.ts';

const DAY = 24 * 60 * MINUTE;
const { world, startOn, copyTable } = await useRestore();
const { api } = world;
const listed = (contract, terms, fields) =>
  contractUpdated(contract, LIFE[2], [ur('a', { valorGarantido: 100, ...terms })], fields);

test('a recovery keeps what expired or was dismissed since the restore, and shows no book until it is right', async () => {
  await startOn('restored');
  await startOn('original');
  await world.deliver(listed('large', {}, { nota: 'x'.repeat(20_000) }));
  await world.pass(29 * DAY, 29 * DAY);
  await world.deliver(listed('small'));
  await world.deliver(listed('missed', { dataLiquidacao: '2020-01-06' }));
  await world.deliver(agendaListed('offer', [ur('a')]));
  await copyTable();

  for (const contract of ['large', 'small'])
    await world.deliver(ursReconciled(contract, [{ guid: 'a', status: 'Liquidada' }]));
  await world.deliver({ ...agendaListed('offer', [ur('a')]), total: 2 });
  const [missed] = (await api.list('/discrepancies', { contract: 'missed' })).items;
  await world.request('POST', `/discrepancies/${missed.id}/dismiss`, { body: { reason: 'paid by other means' } });
  await world.drain();
  await world.pass(2 * DAY, 2 * DAY);

  await world.deploy();
  world.boundary.calls.length = 0;
  const shown = new Set();
  for (let turn = 0; turn < 40; turn++) {
    await world.pass(MINUTE / 3);
    shown.add(
      await api.get('/book').then(
        ({ totals }) => totals.receivedCents,
        ({ status }) => status,
      ),
    );
  }
  expect(await world.events('agendas/offer')).toHaveLength(2);
  expect([...shown]).toEqual([503, 20_000]);
  expect((await api.list('/discrepancies', { contract: 'missed' })).items).toEqual([]);
});
