import { randomUUID as id } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { positionAt } from '../../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { changeEventSchema } from '../../../lib/events.ts';
import { agendaListed, paymentEvent } from '../../support/samples.ts';
import { failing, failingOnce, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const world = await useWorld();
const { boundary, api } = world;
const consumerCalls = () => boundary.calls.filter((call) => call.function === 'consumer');

/** Each change that was announced about a resource, once for each id that it was given. */
async function changes(resourceId) {
  const events = (await world.events()).filter(({ subject }) => subject.includes(resourceId));
  const distinct = new Map(events.map((event) => [event.id, changeEventSchema.parse(event)])).values();
  return [...distinct].map(({ type, data }) => `${type} ${data.id.replace(resourceId, '')}@${data.revision}`).sort();
}

const SCENES = {
  'a type 2': (c) => [
    contractUpdated(c, LIFE[1], [ur('a'), ur('b')]),
    contractUpdated(c, LIFE[3], [ur('a', { status: 'Liquidada' }), ur('c')], { nota: 'x'.repeat(20_000) }),
    ['contract.settled @2', 'ur.removed b@2', 'ur.settled a@2', 'ur.updated c@1'],
  ],
  'a type 3': (c) => [
    contractUpdated(c, LIFE[1], [ur('a')]),
    ursReconciled(c, [ur('a', { status: 'Liquidada' })]),
    ['ur.settled a@2'],
  ],
  'a type 1': (g) => [agendaListed(g, [ur('a')]), agendaListed(g, [ur('a', { valorLivre: 1 })]), ['agenda.listed @2']],
  'a payment': (p) => [
    paymentEvent(p, 'PAYMENT_CREATED', 'PENDING'),
    paymentEvent(p, 'PAYMENT_RECEIVED', 'RECEIVED'),
    ['payment.paid @2'],
  ],
};

describe.each(Object.entries(SCENES))('%s', (_, scene) => {
  test.each(['kill', 'kill-after', 'hang', 'hang-after', 'lose'])(
    'is applied and announced once, with %s at each call in turn',
    async (fault) => {
      for (let turn = 0, reached = true; reached; turn++) {
        const resourceId = id();
        const [first, second, expected] = scene(resourceId);
        const options = { provider: first.event ? 'billing_interface' : 'veflow' };
        await world.deliver(first, options);
        const before = await changes(resourceId);

        let calls = 0;
        boundary.fault = (call) => (call.function === 'consumer' && calls++ === turn ? fault : undefined);
        const { webhookId } = await world.deliver(second, options);
        reached = calls > turn;
        // Long past SNS's deduplication, so a resend is really delivered and must have the same id.
        boundary.now += 20 * MINUTE;
        await world.drain();
        boundary.fault = () => undefined;

        expect(await api.get('/webhooks/{webhookId}', { webhookId }), `call ${turn}`).toMatchObject({
          status: 'PROCESSED',
          outcome: 'APPLIED',
        });
        expect(await changes(resourceId), `call ${turn}`).toEqual([...before, ...expected].sort());
        const published = new Map((await world.events()).map((event) => [event.id, event]));
        const { resource } = await api.get('/webhooks/{webhookId}', { webhookId });
        const kept = (await api.list('/events', { subject: resource })).items;
        expect(kept.length, `call ${turn}`).toBe(before.length + expected.length);
        expect(kept, `call ${turn}`).toEqual(kept.map((event) => published.get(event.id)));
        if (resource.startsWith('contracts')) {
          const urs = await api.all('/contracts/{id}/urs', { id: resourceId });
          expect((await api.get('/book', { contract: resourceId })).totals, `call ${turn}`).toMatchObject({
            urs: urs.length,
            receivedCents: 200_047,
          });
        }
        if (!reached) expect(turn).toBeGreaterThan(5);
      }
    },
  );
});

test('of a partly failed batch, only what was refused is sent again', async () => {
  const contract = id();
  boundary.fault = failingOnce({ operation: 'PublishBatch' }, 'refuse-one');
  expect((await world.deliver(ursReconciled(contract, [ur('a'), ur('b'), ur('c')]))).status).toBe('RECEIVED');
  expect(await changes(contract)).toEqual(['ur.updated a@1', 'ur.updated b@1']);
  boundary.now += 10 * MINUTE;
  await world.drain();
  expect((await world.events(`contracts/${contract}`)).map(({ data }) => data.id)).toEqual(['a', 'b', 'c']);
});

test.each([
  ['the sweeper', () => world.pass(MINUTE), []],
  ['the next webhook', (contract) => world.deliver(contractUpdated(contract, LIFE[3])), ['contract.settled']],
])('an event whose webhook ended FAILED after its write is published by %s', async (_, next, later) => {
  const contract = id();
  boundary.fault = failing({ service: 'sns' });
  const { webhookId } = await world.deliver(contractUpdated(contract, LIFE[1]));
  await world.pass(130 * MINUTE, 5 * MINUTE);
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining('SNS failed'),
  });
  boundary.fault = () => undefined;
  await next(contract);
  expect((await world.events(`contracts/${contract}`)).map(({ type }) => type)).toEqual(['contract.updated', ...later]);
});

test('an event is a CloudEvent of what the route shows, and goes without its data if SNS cannot take that', async () => {
  const contract = `${id()}/\uffff`;
  const { resource } = await world.deliver(contractUpdated(contract, LIFE[1], [], { nota: '\uffff' }));
  const { checkedAt: _, ...shown } = await positionAt(api, { collection: 'contracts', id: contract });
  await world.deliver(contractUpdated(contract, LIFE[3], [], { nota: 'x'.repeat(300_000) }));
  const [whole, cut] = await world.events(resource);
  expect(whole).toEqual({
    specversion: '1.0',
    id: expect.any(String),
    source: '/veflow-webhooks-local',
    type: 'contract.updated',
    subject: resource,
    time: shown.updatedAt,
    datacontenttype: 'application/json',
    data: { ...shown, previousStatus: null },
  });
  expect(changeEventSchema.parse(cut).data).toMatchObject({ status: 'SETTLED', previousStatus: 'AWAITING_SETTLEMENT' });
  expect(cut.data).not.toHaveProperty('data');
  expect((await api.list('/events', { subject: resource })).items).toEqual([whole, cut]);
  expect(consumerCalls().findLast(({ service }) => service === 'sns').input).toMatchObject({
    'PublishBatchRequestEntries.member.1.MessageAttributes.entry.1.Name': 'type',
    'PublishBatchRequestEntries.member.1.MessageAttributes.entry.1.Value.StringValue': 'contract.settled',
  });
});
