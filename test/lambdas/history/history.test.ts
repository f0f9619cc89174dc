import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { ifFound } from '../../../client/operator-client.ts';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { paymentEvent } from '../../support/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { boundary, api } = world;
const now = () => new Date(boundary.now).toISOString();

const contract = { collection: 'contracts', id: 'c/1' };
const address = { ...contract, urId: 'a' };
const start = now();
const { resource } = await world.deliver(contractUpdated(contract.id, LIFE[1], [ur('a'), ur('ab')]));
const seen = [];
for (let value = 1; value <= 150; value++) {
  await world.deliver(ursReconciled(contract.id, [{ guid: 'a', valorGarantido: value }]));
  if (value % 50 === 0)
    await world.deliver(paymentEvent(`p${value}`, 'PAYMENT_RECEIVED', 'RECEIVED'), { provider: 'billing_interface' });
  const { checkedAt: _, ...position } = await positionAt(api, address);
  seen.push([now(), position]);
}
const published = await world.events();

test.each([
  [{}, () => true],
  [{ subject: resource }, ({ subject }) => subject.startsWith(resource)],
  [{ subject: `${resource}/urs/ab` }, ({ subject }) => subject.endsWith('/ab')],
  [{ subject: 'payments/p50' }, ({ subject }) => subject === 'payments/p50'],
  [{ type: 'payment.paid' }, ({ type }) => type === 'payment.paid'],
  [
    { from: seen[9][1].updatedAt, to: seen[60][1].updatedAt },
    ({ time }) => time >= seen[9][1].updatedAt && time <= seen[60][1].updatedAt,
  ],
])('filter %# gives exactly the published events that match, in either order', async (filters, isMatch) => {
  const found = await world.everyPage('/events', { ...filters, limit: 7 });
  const byId = (events) => Object.fromEntries(events.map((event) => [event.id, event]));
  expect([found.length, byId(found)]).toEqual([published.filter(isMatch).length, byId(published.filter(isMatch))]);
  expect(found.map(({ time }) => time)).toEqual(found.map(({ time }) => time).sort());
  expect(await world.everyPage('/events', { ...filters, limit: 7, descending: true })).toEqual(found.toReversed());
});

test('a position is read as it was at any time, in at most three calls', async () => {
  for (const [at, position] of seen) {
    boundary.calls.length = 0;
    expect(await positionAt(api, address, at)).toEqual(position);
    expect(boundary.calls.length).toBeLessThanOrEqual(3);
  }
  expect(await ifFound(positionAt(api, address, start))).toBeUndefined();
});

test('a page reads no further than it has to, and nothing scans', async () => {
  boundary.calls.length = 0;
  await api.list('/events', { subject: resource }, 5);
  expect(boundary.calls.map(({ operation }) => operation)).toEqual(['Query', 'BatchGetItem']);
  expect(boundary.calls.reduce((sum, { itemsRead }) => sum + itemsRead, 0)).toBeLessThan(15);
});

test('revisions that had no event are in the history too', async () => {
  const other = { collection: 'contracts', id: id() };
  await world.deliver(ursReconciled(other.id, [ur('a')]));
  const unknown = now();
  await world.deliver(contractUpdated(other.id, LIFE[2], [ur('a')]));
  await world.deliver(contractUpdated(other.id, LIFE[1], [ur('gone')]));
  const removed = now();
  await world.deliver(contractUpdated(other.id, LIFE[2], [ur('gone')]));
  expect(await positionAt(api, other, unknown)).toMatchObject({ status: null, revision: 0 });
  expect(await positionAt(api, { ...other, urId: 'gone' }, removed)).toMatchObject({ removed: true, revision: 1 });
});

test('a history names the act behind each change, gives none to a rebuild, and pages to the same life', async () => {
  const [id, reason] = ['told', 'On the statement'];
  const subject = `contracts/${id}/urs/a`;
  const listed = await world.deliver(
    contractUpdated(id, LIFE[2], [ur('a', { dataLiquidacao: '2026-12-15', valorLivre: 5 })]),
  );
  const [missed] = await api.all('/discrepancies', { subject });
  await api.post('/discrepancies/{id}/dismiss', { id: missed.id, body: { reason } });
  await world.drain();
  const { webhookId } = await api.post('/contracts/{id}/urs/{urId}/report', {
    id,
    urId: 'a',
    body: { status: 'SETTLED', reason },
  });
  await world.drain();
  await api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason } });
  await api.post('/webhooks/{webhookId}/replay', { webhookId: listed.webhookId, body: { reason } });
  await world.drain();
  await world.useProfile({ urAmount: ['valorLivre'] });
  await api.post('/contracts/{id}/rebuild', { id });
  await world.drain();

  const life = [
    [null, ['ur.updated']],
    ['VOID', ['ur.updated']],
    ['REPORT', ['ur.settled']],
    ['DISMISS', []],
    [null, ['ur.updated']],
  ];
  for (const limit of [100, 1]) {
    const entries = await world.everyPage('/events/history', { subject, limit });
    expect(entries.map(({ act, events }) => [act?.action ?? null, events.map(({ type }) => type)])).toEqual(life);
  }
});
