import { hash, randomUUID as id, randomBytes } from 'node:crypto';
import { DeleteQueueCommand } from '@aws-sdk/client-sqs';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { pollerOf } from '../../../local/poller.ts';
import { ACCEPT, atRandom, idsBySubject, signingSecretArn, startFlakyEndpoint } from '../../support/flaky-endpoint.ts';
import { deniedCalls, statementsOf } from '../../support/policies.ts';
import { seeded } from '../../support/random.ts';
import { failing, useWorld } from '../../support/use-world.ts';
import { MINUTE } from '../../support/world.ts';

const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const endpoint = await startFlakyEndpoint();
afterAll(endpoint.stop);
const world = await useWorld({
  forwardTo: endpoint.url,
  endpoint: (stack) => ({ authorization: new Secret(stack, 'Erp', { generateSecretString: { passwordLength: 32 } }) }),
});
const { boundary } = world;
const queue = world.blueprint.queues.find(({ target }) => target === 'forwarder');

beforeEach(() => {
  Object.assign(endpoint, { answer: () => ACCEPT, requests: [], unverified: [], taken: [] });
  endpoint.trust(world);
  world.paused.add('sweeper');
});

/** Queues an event as `events resend` does, and returns its text. */
async function queueEvent(subject, name, data = '{}') {
  const text = `{"id":"${name}","subject":"${subject}","time":"2027-03-15T12:00:00.000Z","data":${data}}`;
  await world.enqueue(text, hash('sha256', subject), queue.url);
  return text;
}

async function takeFrom(url) {
  const poller = pollerOf(world.emulators.endpoint, { url, batchSize: 10 });
  const bodies = [];
  for (let messages = await poller.receive(); messages.length > 0; messages = await poller.receive())
    await poller.deliver(messages, async ({ Records }) => void bodies.push(...Records.map(({ body }) => body)));
  return bodies;
}

const givenUp = () => takeFrom(world.functions.forwarder.plan.environment.DEAD_LETTERS_URL);
const takenIds = () => endpoint.taken.map((event) => event.id);
const timesOf = (name) => endpoint.requests.filter(({ event }) => event.id === name).map(({ at }) => at);
const answerOnce = (answer) => {
  endpoint.answer = () => (endpoint.requests.length === 0 ? answer : ACCEPT);
};

test('an event is posted as a structured CloudEvent, to the byte', async () => {
  const text = await queueEvent('a', 'a1', '{"valor":1200.10,"n":12345678901234567890,"nome":"Conceição"}');
  await world.drain();
  expect(endpoint.requests).toMatchObject([
    { text, headers: { 'webhook-id': 'a1', 'content-type': 'application/cloudevents+json; charset=utf-8' } },
  ]);
  expect(await world.queuedMessages()).toBe(0);
});

test.each([1, 2, 3])(
  'a flaky endpoint gets every event, signed, and in order for each subject: seed %i',
  async (seed) => {
    const random = seeded(seed);
    endpoint.answer = atRandom(random, 0.5);
    const earlier = (await world.events()).length;
    const contracts = [id(), id()];
    const names = ['a', 'b', 'c'];
    for (const contract of contracts)
      await world.deliver(
        contractUpdated(
          contract,
          LIFE[1],
          names.map((name) => ur(name)),
        ),
      );
    for (let valorGarantido = 1; valorGarantido <= 40; valorGarantido++) {
      await world.deliver(ursReconciled(random.pick(contracts), [ur(random.pick(names), { valorGarantido })]));
      await world.pass(random.below(20_000));
    }
    for (let hours = 0; hours < 23 && (await world.queuedMessages()) > 0; hours++) await world.pass(HOUR, 5 * MINUTE);

    const published = (await world.events()).slice(earlier);
    expect(published.length).toBeGreaterThan(40);
    expect(endpoint.idsBySubject()).toEqual(idsBySubject(published));
    expect(endpoint.taken).toEqual(expect.arrayContaining(published));
    expect(endpoint.unverified).toEqual([]);
    expect(await givenUp()).toEqual([]);
    expect(endpoint.requests.map(({ answer }) => answer.status ?? answer)).toEqual(
      expect.arrayContaining(['hang', 'reset', 'lose', 429]),
    );
  },
);

test.each([
  ['hang', 'the endpoint did not answer within 15000 ms'],
  ['reset', 'the endpoint failed with ECONNRESET'],
  [{ status: 404 }, 'the endpoint answered 404'],
  [{ status: 307, headers: { location: '/elsewhere' } }, 'the endpoint answered 307'],
])('%j is a failure, and the same URL is tried again', async (answer, cause) => {
  answerOnce(answer);
  await queueEvent('a', 'a1');
  await world.drain();
  expect(world.logs()).toMatchObject([
    { message: 'forwarding failed', eventId: 'a1', cause, retryInSeconds: expect.toBeOneOf([3, 4, 5]) },
  ]);
  await world.pass(MINUTE);
  expect(endpoint.requests.map(({ path }) => path)).toEqual(['/events', '/events']);
  expect(takenIds()).toEqual(['a1']);
});

test.each([
  ['seconds', () => '7200', 2 * HOUR],
  ['a date', () => new Date(Date.now() + 3 * HOUR).toUTCString(), 3 * HOUR],
  ['more than SQS can wait', () => '100000', 11 * HOUR + 50 * MINUTE],
])('Retry-After as %s is honoured', async (_, header, wait) => {
  answerOnce({ status: 429, headers: { 'retry-after': header() } });
  await queueEvent('a', 'a1');
  await world.drain();
  await world.pass(wait - MINUTE, HOUR);
  expect(takenIds()).toEqual([]);
  await world.pass(2 * MINUTE);
  expect(takenIds()).toEqual(['a1']);
});

test('an event is tried for a day, holds up only its own subject, and the next one gets a day of its own', async () => {
  endpoint.answer = ({ id }) => (['a1', 'a2'].includes(id) ? { status: 500 } : ACCEPT);
  const refused = [await queueEvent('a', 'a1'), await queueEvent('a', 'a2')];
  await queueEvent('a', 'a3');
  await queueEvent('b', 'b1');
  await world.drain();
  expect(takenIds()).toEqual(['b1']);

  await world.pass(2 * DAY + 2 * HOUR, 16 * MINUTE);
  const [first, second] = [timesOf('a1'), timesOf('a2')];
  for (const times of [first, second]) expect(times.at(-1) - times[0]).toBeGreaterThan(DAY - MINUTE);
  expect(second[0]).toBeGreaterThan(first.at(-1));
  expect(takenIds()).toEqual(['b1', 'a3']);
  expect(await givenUp()).toEqual(refused);
});

test('an event that is answered 410 is given up at once, and the next is still tried', async () => {
  answerOnce({ status: 410 });
  const gone = await queueEvent('a', 'a1');
  await queueEvent('a', 'a2');
  await world.drain();
  expect([await givenUp(), takenIds()]).toEqual([[gone], ['a2']]);
});

test('an endpoint can ask for plain JSON and an Authorization header, which is never logged', async () => {
  const secretArn = world.functions.forwarder.plan.environment.AUTHORIZATION_SECRET;
  world.emulators.secrets.store(secretArn, '{"token":"confidential"}');
  await world.deploy({ ENDPOINT_CONTENT_TYPE: 'application/json' });
  await queueEvent('a', 'a1');
  await world.drain();
  expect(world.logs()).toMatchObject([{ cause: expect.stringContaining('not one line of plain text') }]);

  world.emulators.secrets.store(secretArn, 'Bearer confidential\n');
  await world.pass(MINUTE);
  expect(endpoint.requests).toMatchObject([
    { headers: { authorization: 'Bearer confidential', 'content-type': 'application/json; charset=utf-8' } },
  ]);
  expect(JSON.stringify(boundary.logs)).not.toContain('confidential');
  await world.deploy();
});

test('an event that SQS would soon delete is given up at its first failure', async () => {
  endpoint.answer = () => ({ status: 500 });
  const text = await queueEvent('a', 'a1');
  await world.pass(12 * DAY + HOUR, 13 * DAY);
  expect(await givenUp()).toEqual([text]);
});

test('an event stays queued for as long as it cannot be put with the dead letters', async () => {
  await world.enqueue('not an event', 'group', queue.url);
  boundary.fault = failing({ function: 'forwarder', operation: 'SendMessage' });
  await world.drain();
  expect(await world.queuedMessages()).toBe(1);
  boundary.fault = () => undefined;
  await world.pass(7 * MINUTE);
  expect(await givenUp()).toEqual(['not an event']);
  expect(endpoint.requests).toEqual([]);
});

test('in a batch with several events of one subject, none overtakes a failed one', async () => {
  endpoint.answer = ({ id }) => (id === 'a2' ? { status: 503, headers: { 'retry-after': '600' } } : ACCEPT);
  // The emulator hands out one message of a group at a time, so these are queued in groups of their own.
  for (const name of ['a1', 'a2', 'a3'])
    await world.enqueue(JSON.stringify({ id: name, subject: 'a', time: '' }), name, queue.url);
  const poller = pollerOf(world.emulators.endpoint, { ...queue, batchSize: 10 });
  await poller.deliver(await poller.receive(), async ({ Records }) => {
    for (const { attributes } of Records) attributes.MessageGroupId = 'a';
    return (await world.run('forwarder', { Records })).result;
  });
  expect(endpoint.requests.map(({ event }) => event.id)).toEqual(['a1', 'a2']);

  endpoint.answer = () => ACCEPT;
  await world.pass(9 * MINUTE);
  expect(takenIds()).toEqual(['a1']);
  await world.pass(2 * MINUTE);
  expect(takenIds().sort()).toEqual(['a1', 'a2', 'a3']);
});

test('during a rotation both keys sign, and a secret that is no key is neither used nor logged', async () => {
  const [secretArn, old] = [signingSecretArn(world), endpoint.secret];
  const next = randomBytes(48).toString('base64');
  world.emulators.secrets.store(secretArn, 'confidential!');
  await world.pass(5 * MINUTE);
  await queueEvent('a', 'a1', '"confidential"');
  await world.drain();
  expect(world.logs()).toMatchObject([{ cause: 'the signing secret is not base64' }]);

  world.emulators.secrets.store(secretArn, `${next} ${old}`);
  await world.pass(MINUTE);
  const [{ text, headers }] = endpoint.requests;
  for (const key of [next, old]) expect(new Webhook(key).verify(text, headers).id).toBe('a1');
  expect(JSON.stringify(boundary.logs)).not.toContain('confidential');
  world.emulators.secrets.store(secretArn, next);
});

test("each of the forwarder's permissions is needed: without any one, a call is denied", async () => {
  await world.pass(5 * MINUTE);
  answerOnce({ status: 500 });
  await queueEvent('a', 'a1');
  await world.enqueue('not an event', 'group', queue.url);
  await world.pass(2 * MINUTE);
  await givenUp();

  const calls = boundary.calls.filter((call) => call.function === 'forwarder');
  const grants = statementsOf(world.template).forwarder.flatMap(({ Action, Resource, ...rest }) =>
    [Action]
      .flat()
      .flatMap((action) => [Resource].flat().map((resource) => ({ ...rest, Action: action, Resource: resource }))),
  );
  const unneeded = [];
  for (const grant of grants) {
    const denied = await deniedCalls({ forwarder: grants.filter((other) => other !== grant) }, calls);
    if (denied.length === 0) unneeded.push(grant.Action);
  }
  // Lambda itself uses these, to write the log and to poll the queue.
  expect(unneeded.sort()).toEqual([
    'logs:CreateLogStream',
    'logs:PutLogEvents',
    'sqs:DeleteMessage',
    'sqs:GetQueueAttributes',
    'sqs:GetQueueUrl',
    'sqs:ReceiveMessage',
  ]);
});

test("an event that a subscriber's queue cannot take goes to its dead-letter queue", async () => {
  const { arn, url } = world.blueprint.subscriber;
  const { RedrivePolicy } = world.template.all('AWS::SNS::Subscription').find(({ Endpoint }) => Endpoint === arn);
  const deadLetters = world.template
    .all('AWS::SQS::Queue')
    .find((each) => each.arn === RedrivePolicy.deadLetterTargetArn);
  await world.sqs.send(new DeleteQueueCommand({ QueueUrl: url }));
  await world.deliver(contractUpdated(id(), LIFE[1]));
  expect(endpoint.taken).toHaveLength(1);
  expect((await takeFrom(deadLetters.ref)).map((body) => JSON.parse(body))).toEqual(endpoint.taken);
});
