import { randomUUID as id } from 'node:crypto';
import { Duration } from 'aws-cdk-lib';
import { expect, test } from 'vitest';
import { senderEventSchema } from '../../../lib/events.ts';
import { failing, failingOnce, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const senders = {
  shop: { auth: { type: 'token' }, eventId: ['id'], eventType: ['header:X-Event', 'type'], subject: ['order.id'] },
  'my-shop': { auth: { type: 'basic' } },
  pix: { auth: { type: 'token' }, eventId: [['header:x-topic', '0.e2e'], 'body:sha256'] },
  slips: { auth: { type: 'token' }, format: 'form', eventId: ['data[id]'], subject: ['payer.id'] },
};
const world = await useWorld({ senders, retention: Duration.days(2) });
const { api, boundary } = world;
for (const name of ['shop', 'pix', 'slips'])
  world.emulators.secrets.store(world.secretOf(name), JSON.stringify({ current: 'secret' }));

const SHOP = { provider: 'shop' };
const about = (order, fields) => ({ id: id(), type: 'paid', order: { id: order }, ...fields });
const announced = async (order) => (await world.events(`senders/shop/${order}`)).map((event) => event.id);

test('a webhook is announced as it came, less any card token, and is found by its subject', async () => {
  const text = `{"id":"e1","order":{"id":"a/ç"},"total":10.50,"card":{"creditCardToken":"t"}}`;
  const webhook = await world.deliver(text, { ...SHOP, headers: { 'x-event': 'created' } });
  const subject = `senders/shop/~${Buffer.from('a/ç').toString('base64url')}`;
  expect(webhook).toMatchObject({
    outcome: 'APPLIED',
    actionType: 'NONE',
    externalEventType: 'created',
    resource: subject,
  });

  const [event] = await world.events(subject);
  expect(senderEventSchema.parse(event)).toMatchObject({ id: webhook.webhookId, type: 'shop.received' });
  expect(event.data).toEqual({
    webhookId: webhook.webhookId,
    externalEventId: 'e1',
    externalEventType: 'created',
    payload: { id: 'e1', order: { id: 'a/ç' }, total: 10.5, card: {} },
  });
  for (const query of [`subject=${subject}`, 'subject=senders/shop', 'type=shop.received']) {
    const answer = await world.request('GET', `/events?${query}`);
    expect([answer.json().items, String(answer.bytes).includes('"total":10.50')], query).toEqual([[event], true]);
  }
  expect((await api.list('/webhooks', { provider: 'shop', resource: subject })).items).toMatchObject([
    { externalEventId: 'e1' },
  ]);

  await api.post('/webhooks/{webhookId}/replay', { webhookId: webhook.webhookId, body: {} });
  await world.pass(6 * MINUTE);
  expect(await api.get('/webhooks/{webhookId}', { webhookId: webhook.webhookId })).toMatchObject({
    outcome: 'APPLIED',
    externalEventType: 'created',
  });
  expect(boundary.calls.filter(({ service }) => service === 'sns')).toHaveLength(1);
});

test('a sender that has no secret yet lets nothing in, not even what CloudFormation generated', async () => {
  const { unset } = JSON.parse(world.emulators.secrets.read(world.secretOf('my-shop')));
  const answer = await world.request('POST', '/webhook/my-shop', {
    headers: { authorization: `Basic ${btoa(unset)}` },
  });
  expect([answer.status, answer.headers['www-authenticate']]).toEqual([401, 'Basic realm="webhooks"']);
  const { items, nextCursor: cursor } = await api.list('/senders', {}, 3);
  expect([...items, ...(await api.all('/senders', { cursor }))].map(({ name }) => name)).toEqual([
    'veflow',
    'billing_interface',
    'shop',
    'my-shop',
    'pix',
    'slips',
  ]);
});

test('a payload that SNS could not take is left out', async () => {
  const order = id();
  await world.deliver(about(order, { filler: 'x'.repeat(300_000) }), SHOP);
  expect((await world.events(`senders/shop/${order}`)).map(({ data }) => Object.keys(data))).toEqual([
    ['webhookId', 'externalEventId', 'externalEventType'],
  ]);
});

test.each(['7', 'a=1', ''])('a body of %j is FAILED, and holds up no other', async (body) => {
  const [failed, next] = [await world.send(body, SHOP), await world.deliver({ id: id(), order: { id: {} } }, SHOP)];
  expect(await api.get('/webhooks/{webhookId}', { webhookId: failed.webhookId })).toMatchObject({
    status: 'FAILED',
    failureKind: 'INVALID_PAYLOAD',
  });
  expect(next).toMatchObject({ outcome: 'APPLIED', resource: 'senders/shop' });
});

test('webhooks whose messages were never sent go before a later one, also while the index lags', async () => {
  const order = id();
  const sent = [];
  boundary.fault = failing({ service: 'sqs', function: 'ingress' });
  for (let count = 0; count < 25; count++) sent.push((await world.send(about(order), SHOP)).webhookId);
  boundary.fault = failingOnce({ function: 'consumer', operation: 'Query' }, 'lag');
  sent.push((await world.deliver(about(order), SHOP)).webhookId);
  expect(await announced(order)).toEqual(sent);
});

test('one that could not be published ends FAILED, asks for no rebuild, and a replay announces it', async () => {
  const order = id();
  boundary.fault = failing({ service: 'sns' });
  const { webhookId } = await world.send(about(order), SHOP);
  await world.pass(90 * MINUTE, 5 * MINUTE);
  await world.pass(120 * MINUTE, 15 * MINUTE);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).failureKind).toBe('RETRIES_EXHAUSTED');
  expect((await api.get('/book')).rebuilds).toMatchObject({ left: 0, failed: 0 });

  boundary.fault = () => undefined;
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  expect(await announced(order)).toEqual([webhookId]);
});

test('it can be imported, and cannot be accepted or voided', async () => {
  const order = id();
  const body = Buffer.from(JSON.stringify(about(order)));
  expect(await api.dryRun('/imports/{provider}', { provider: 'shop', body, key: id() })).toEqual({
    changes: [],
    days: [],
    keptMonths: [],
    discrepancies: [],
    isAnnounced: true,
  });
  const { webhookId } = await api.post('/imports/{provider}', { provider: 'shop', body, key: id() });
  await world.drain();
  expect(await announced(order)).toEqual([webhookId]);
  for (const act of ['accept', 'void'])
    await expect(
      api.post(`/webhooks/{webhookId}/${act}`, { webhookId, body: { reason: 'why' } }),
    ).rejects.toMatchObject({ status: 409 });
});

test('retention deletes its records and its events', async () => {
  await world.deliver(about(id()), SHOP);
  await world.pass(3 * 1440 * MINUTE, 1440 * MINUTE);
  expect((await api.list('/webhooks', { provider: 'shop', status: 'PROCESSED' })).items).toEqual([]);
  expect((await api.list('/events', { subject: 'senders/shop' })).items).toEqual([]);
});

test("an imported repeat takes from the first record what a header said, or its own body doesn't", async () => {
  const first = about(id());
  const { webhookId } = await world.deliver(first, { ...SHOP, headers: { 'x-event': 'created' } });
  const { differingRepeats } = await world.deliver({ id: first.id }, SHOP);
  const imported = await api.post('/webhooks/{webhookId}/repeats/{digest}/import', {
    webhookId,
    digest: differingRepeats[0].digest,
    body: {},
  });
  await world.drain();
  expect(await api.get('/webhooks/{webhookId}', { webhookId: imported.webhookId })).toMatchObject({
    externalEventType: 'created',
    resource: `senders/shop/${first.order.id}`,
  });
});

test('an event is known by joined fields or else by its bytes, however long, and a list is announced as one', async () => {
  const long = JSON.stringify([{ e2e: 'E'.repeat(600) }]);
  const deliveries = [
    ['[{"e2e":"E1"}]', 'paid', false],
    ['[{"e2e":"E1"}]', 'refunded', false],
    ['[{"e2e":"E1"}]', 'refunded', true],
    ['[{"e2e":"E1"}]', null, false],
    ['[{"e2e":"E1"}]', null, true],
    ['[{"e2e":"E1","devolucoes":[]}]', null, false],
    [long, 'paid', false],
    [long, 'paid', true],
  ];
  for (const [body, topic, duplicate] of deliveries) {
    expect(await world.send(body, { provider: 'pix', headers: { 'x-topic': topic } })).toMatchObject({ duplicate });
  }
  await world.drain();

  expect((await world.events('senders/pix')).map((event) => senderEventSchema.parse(event).data.payload)).toEqual(
    deliveries.filter(([, , duplicate]) => !duplicate).map(([body]) => JSON.parse(body)),
  );
});

test('a form is announced and shown as its fields, with none lost and no card token', async () => {
  const form = 'data%5Bid%5D=A1&payer.id=7&name=Concei%C3%A7%C3%A3o+100%&tag=a&tag=b&card%5BcreditCardToken%5D=t\r\n';
  const payload = { 'data[id]': 'A1', 'payer.id': '7', name: 'Conceição 100%', tag: ['a', 'b'] };

  const webhook = await world.deliver(form, { provider: 'slips' });
  const latin = await world.deliver('data%5Bid%5D=A2&name=Concei%E7%E3o', { provider: 'slips' });

  expect([webhook.externalEventId, webhook.payload]).toEqual(['A1', payload]);
  expect((await world.events('senders/slips/7')).map(({ data }) => data.payload)).toEqual([payload]);
  expect(latin).toMatchObject({ status: 'FAILED', error: 'the body is not valid UTF-8' });
});

test.each([
  ['small', ''],
  ['large', 'x'.repeat(20_000)],
])(
  'a %s body that comes again with other types is a differing repeat for each, and is imported with its type',
  async (_, note) => {
    const order = id();
    const body = about(order, { note });
    const as = (type) => world.deliver(body, { ...SHOP, headers: { 'x-event': type } });
    await as('created');
    expect((await as('created')).differingRepeats).toEqual([]);
    for (const type of ['paid', 'refunded']) await as(type);

    const { webhookId, unreviewedRepeat, differingRepeats } = await as('paid');
    expect(unreviewedRepeat).toBe(true);
    for (const { digest } of differingRepeats)
      await api.post('/webhooks/{webhookId}/repeats/{digest}/import', { webhookId, digest, body: {} });
    await world.drain();

    expect(
      (await world.events(`senders/shop/${order}`)).map(({ data }) => [data.externalEventType, data.payload]),
    ).toEqual(['created', 'paid', 'refunded'].map((type) => [type, body]));
  },
);
