import { DeleteItemCommand, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { closed } from '../../support/closes.ts';
import { seeded } from '../../support/random.ts';
import { paymentEvent } from '../../support/samples.ts';
import { stockFile } from '../../support/small-stock.ts';
import { asTruth, trueLife } from '../../support/true-life.ts';
import { failing, failingOnce } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';
import { useRestore } from './restore.ts';

const { world, dynamodb, startOn, copyTable } = await useRestore();
const { api, boundary } = world;
const BILLING = { provider: 'billing_interface' };

test('after a restore every acknowledged delivery is there, the book is right, and subscribers can follow', async () => {
  const lives = Array.from({ length: 6 }, (_, index) => ({
    id: `c${index}`,
    ...trueLife(seeded(index), `c${index}`, { steps: 14 }),
  }));
  const [aged, ...others] = lives;
  const acknowledged = [];
  const deliver = async (body, options) => acknowledged.push({ body, ...(await world.deliver(body, options)) });

  // The copy has half of each life, and none of the last. Some of the first life's webhooks have expired.
  await startOn('restored');
  await startOn('original');
  for (const body of aged.changes.slice(0, 4)) await world.deliver(body);
  await world.pass(31 * 24 * 60 * MINUTE, 31 * 24 * 60 * MINUTE);
  const since = new Date(boundary.now).toISOString();
  for (const body of [
    ...aged.changes.slice(4, 7),
    ...others.slice(0, -1).flatMap(({ changes }) => changes.slice(0, 7)),
  ])
    await deliver(body);
  await deliver(paymentEvent('p', 'PAYMENT_CREATED', 'PENDING'), BILLING);
  const statementOn = (day) =>
    api.post('/statements', { body: bytesOf(`Data;Histórico;Valor\n${day}/01/2027;CIELO;1,00`) });
  await statementOn('11');
  const closes = [await closed(world, '2026-12', { keep: {} })];
  await copyTable();
  await statementOn('12');
  await api.post('/bank/breaks/{id}/explain', {
    id: '2027-01-12.01027058000191.100',
    body: { reason: 'a fee that came back' },
  });
  closes.push(await closed(world, '2026-12', { keep: { reason: 'again' } }));
  const { stockId } = await api.post('/stocks', { body: stockFile([{}], '30/12/2026') });
  await api.post('/stocks/{id}/void', { id: stockId, body: { reason: 'the wrong file' } });
  const bankOf = () => Promise.all(['/statements', '/bank/lines', '/stocks'].map((path) => world.everyPage(path, {})));
  const bank = await bankOf();

  for (const { changes } of lives)
    for (const body of changes.slice(changes === lives.at(-1).changes ? 0 : 7, -1)) await deliver(body);
  await deliver(paymentEvent('p', 'PAYMENT_RECEIVED', 'RECEIVED'), BILLING);
  await deliver('{');
  await api.post('/webhooks/{webhookId}/dismiss', {
    webhookId: acknowledged.at(-1).webhookId,
    body: { reason: 'a test' },
  });
  const retried = [contractUpdated('retried', LIFE[1], [ur('a', { valorGarantido: 0 })]), { key: 'retried' }];
  await world.deliver(...retried);

  // The damage: a wrong profile that is announced, an event that is left unannounced, and items edited by hand.
  world.paused.add('sweeper');
  await startOn('original', { urAmount: ['prioridade'], urReceived: ['prioridade'] });
  await api.post('/contracts/{id}/rebuild', { id: 'c1' });
  await world.drain();
  await startOn('original');
  boundary.fault = failing({ service: 'sns' });
  await deliver(ursReconciled('retried', [{ guid: 'a', status: 'Cancelada' }]));
  boundary.fault = () => undefined;
  const keyOf = (contract) => ({
    TableName: 'original',
    Key: { pk: { S: `contracts/${contract}` }, sk: { S: 'ur#u0' } },
  });
  await dynamodb.send(new DeleteItemCommand(keyOf('c2')));
  const AttributeUpdates = { packed: { Value: { B: Buffer.from('damaged') } }, stamp: { Value: { S: 'by hand' } } };
  await dynamodb.send(new UpdateItemCommand({ ...keyOf('c3'), AttributeUpdates }));

  // From here the functions run as the template has them, so their calls are checked against it.
  await world.deploy();
  world.paused.clear();
  boundary.calls.length = 0;
  for (const { changes } of lives) await deliver(changes.at(-1));
  await world.deliver(...retried);
  await expect(api.get('/book')).rejects.toThrow('still being brought over');
  boundary.fault = failingOnce({ function: 'sweeper', operation: 'PublishBatch' }, 'kill-after');
  await world.pass(30 * MINUTE);

  for (const { webhookId, body } of acknowledged) {
    const expected =
      body === '{'
        ? { status: 'FAILED', dismissal: { reason: 'a test' } }
        : { status: 'PROCESSED', payload: JSON.parse(JSON.stringify(body)) };
    const record = await api.get('/webhooks/{webhookId}', { webhookId });
    expect(record, record.error).toMatchObject(expected);
  }
  expect((await api.list('/webhooks', { provider: 'veflow', externalEventId: 'retried' })).items).toMatchObject([
    { receivedCount: 2 },
  ]);
  for (const { id, truth } of lives)
    expect((await api.all('/contracts/{id}/urs', { id, includeRemoved: true })).map(asTruth), id).toEqual(truth);
  expect(await bankOf()).toEqual(bank);
  expect(bank.map(({ length }) => length)).toEqual([2, 2, 1]);
  expect(await api.get('/bank/breaks/{id}', { id: '2027-01-12.01027058000191.100' })).toMatchObject({
    explanation: { reason: 'a fee that came back' },
  });
  expect((await api.all('/closes')).map(({ closeId }) => closeId)).toEqual(closes.map(({ closeId }) => closeId));
  for (const { closeId, bytes } of closes) {
    expect(await api.bytes('/closes/{id}/workbook', { id: closeId })).toEqual(bytes);
    expect((await api.get('/closes/{id}/changes', { id: closeId })).effectCents).toBe(0);
  }
  const recovered = await api.get('/book', { groupBy: 'contract' });

  const journal = async () =>
    (await world.everyPage('/journal', {}))
      .map(({ day: _, webhookId: __, recordedAt: ___, ...entry }) => entry)
      .sort((a, b) => `${a.contractId} ${a.urId}`.localeCompare(`${b.contractId} ${b.urId}`));
  const recoveredJournal = await journal();
  expect(recoveredJournal.length).toBeGreaterThan(30);

  const events = [...new Set((await world.events()).map((event) => JSON.stringify(event)))].map((text) =>
    JSON.parse(text),
  );
  expect(new Set(events.map(({ id }) => id)).size, 'an id stands for two changes').toBe(events.length);
  const idsOf = (some) => some.map(({ id }) => id).sort();
  expect(idsOf((await api.list('/events', {})).items)).toEqual(idsOf(events.filter(({ time }) => time >= since)));
  for (const [subject, own] of Map.groupBy(events, (event) => event.subject)) {
    expect(
      own.map(({ data }) => data.revision),
      subject,
    ).toEqual(own.map((_, index) => index + 1));
  }
  expect(events.reduce((sum, { data }) => sum + (data.receivedCents ?? 0) - (data.previousReceivedCents ?? 0), 0)).toBe(
    recovered.totals.receivedCents,
  );
  expect(events.filter(({ type }) => type === 'payment.paid')).toHaveLength(1);

  const checked = boundary.calls.splice(0);
  await startOn('undamaged');
  for (const body of [
    ...lives.flatMap(({ changes }) => changes),
    retried[0],
    ursReconciled('retried', [{ guid: 'a', status: 'Cancelada' }]),
  ])
    await world.deliver(body);
  expect(recovered).toEqual(await api.get('/book', { groupBy: 'contract' }));
  expect(recoveredJournal).toEqual(await journal());
  boundary.calls = checked;
});
