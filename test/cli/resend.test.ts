import { hash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, expect, test } from 'vitest';
import { destinationOf, resendTo } from '../../cli/stack/resend.ts';
import { connect } from '../../cli/stack/target.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { json as answer } from '../../lambdas/http/answers.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { listenOnLoopback } from '../../local/loopback.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';

const posted = [];
const endpoint = await listenOnLoopback(0, async (request) => answer(200, posted.push(await text(request))));
const local = await startLocal({ forwardTo: endpoint.url });
afterAll(() => local.stop().then(endpoint.close));

const sqs = new SQSClient({ ...localClientConfig(local.awsEndpoint), useQueueUrlAsEndpoint: false });
const cli = (...words) => cliAt(local.url)('events', ...words);

async function newQueue(isFifo, Attributes = {}) {
  const QueueName = `${randomUUID()}${isFifo ? '.fifo' : ''}`;
  const input = { QueueName, Attributes: { ...Attributes, ...(isFifo && { FifoQueue: 'true' }) } };
  return (await sqs.send(new CreateQueueCommand(input))).QueueUrl;
}

async function drain(QueueUrl) {
  const all = [];
  const input = {
    QueueUrl,
    MaxNumberOfMessages: 10,
    MessageAttributeNames: ['All'],
    MessageSystemAttributeNames: ['All'],
  };
  for (;;) {
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand(input));
    if (Messages.length === 0) return all;
    all.push(...Messages);
    for (const { ReceiptHandle } of Messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
  }
}

const bySubject = (bodies) => Object.groupBy(bodies, (body) => JSON.parse(body).subject);
const bodiesIn = async (queue) => (await drain(queue)).map(({ Body }) => Body);

// Twelve URs of 30 KB are more than a batch takes, by number and by size.
const urs = Array.from({ length: 12 }, (_, index) => ur(`u${index}`, { nota: '\uffff'.padEnd(30_000, 'x') }));
await local.deliver(JSON.stringify(contractUpdated('c', LIFE[1], urs)).replaceAll('480.44', '480.50'));
await local.deliver(ursReconciled('c', [{ guid: 'u0', status: 'Não liquidada' }]));
await local.deliver(ursReconciled('c', [{ guid: 'u0', status: 'Liquidada', nota: 'short' }]));
await local.deliver(contractUpdated('c', LIFE[3]));
const EVENTS = 1 + 12 + 3;

async function published() {
  await expect.poll(() => posted.length).toBeGreaterThanOrEqual(EVENTS);
  return posted.slice(0, EVENTS);
}

test.each([true, false])('a queue gets each event as it was published (FIFO: %s)', async (isFifo) => {
  const queue = await newQueue(isFifo);
  expect(await cli('resend', '--to', queue, '--yes')).toMatchObject({ code: 0, stdout: `Sent 16 to ${queue}.\n` });
  const messages = await drain(queue);
  const arranged = isFifo ? bySubject : (bodies) => bodies.toSorted();
  expect(arranged(messages.map(({ Body }) => Body))).toEqual(arranged(await published()));
  expect(messages.filter(({ Body }) => Body.includes('"valorLivre":480.50'))).toHaveLength(14);
  for (const { Body, Attributes, MessageAttributes } of messages) {
    const { subject, type } = JSON.parse(Body);
    expect(Attributes.MessageGroupId).toBe(isFifo ? hash('sha256', subject) : undefined);
    expect(MessageAttributes.type.StringValue).toBe(type);
  }
});

test('an endpoint gets an event again, however lately it was sent', async () => {
  const settled = (await published()).find((body) => JSON.parse(body).type === 'ur.settled');
  for (const name of ['Local', 'local']) await cli('resend', '--to', name, '--type', 'ur.settled');
  await expect.poll(() => posted.slice(EVENTS)).toEqual([settled, settled]);
});

test('a subscriber is sent every type only on request, and otherwise those that are named', async () => {
  const queue = await newQueue(true);
  expect(await cli('resend', '--to', queue)).toMatchObject({ code: 1, stderr: expect.stringContaining('--type') });
  expect((await cli('resend', '--to', queue, '--dry-run')).stdout).toMatch(/^16 would be sent: .*12 ur.updated/);
  await cli('resend', '--to', queue, '--type', 'ur.settled,ur.unsettled');
  expect((await bodiesIn(queue)).map((body) => JSON.parse(body).type)).toEqual(['ur.unsettled', 'ur.settled']);
});

test('an event that the queue refuses holds back its own subject only', async () => {
  const queue = await newQueue(true, { MaximumMessageSize: '2048' });
  const { code, stderr } = await cli('resend', '--to', queue, '--yes');
  expect([code, stderr]).toEqual([1, expect.stringContaining('contracts/c/urs/u0: 3 not sent')]);
  expect(Object.keys(bySubject(await bodiesIn(queue)))).toEqual(['contracts/c']);
});

test('an entry that SQS fails by its own fault is sent again before the next of its subject', async () => {
  const queue = await newQueue(true);
  const destination = destinationOf(await connect({ url: local.url }), queue);
  const failedOnce = new Set();
  // The emulator never fails an entry by itself, so the first of each batch is taken out and reported as failed.
  destination.client.middlewareStack.add(
    (next) => async (call) => {
      const [first, ...Entries] = call.input.Entries;
      if (failedOnce.has(first.Id)) return next(call);
      failedOnce.add(first.Id);
      if (Entries.length > 0) await next({ ...call, input: { ...call.input, Entries } });
      return { output: { Failed: [{ Id: first.Id, SenderFault: false, Code: 'InternalError' }] } };
    },
    { step: 'initialize' },
  );
  expect(await resendTo(destination, local.api.pages('/events', {}), () => {})).toEqual({ sent: EVENTS, unsent: [] });
  expect(bySubject(await bodiesIn(queue))).toEqual(bySubject(await published()));
});

test('events are listed by subject, type and time', async () => {
  const types = async (...words) => JSON.parse((await cli(...words, '--json')).stdout).map(({ type }) => type);
  expect(await types('--contract', 'c', '--ur', 'u0')).toEqual(['ur.updated', 'ur.unsettled', 'ur.settled']);
  expect(await types('--type', 'ur.settled,contract.settled', '--limit', '1')).toEqual(['ur.settled']);
  for (const end of ['--to', '--until']) expect(await types(end, '01/01/2020')).toEqual([]);
});

test.each([
  [['resend', '--to', 'Erp'], 'no endpoint Erp: its endpoints are Local'],
  [['resend', '--to', `${endpoint.url}/hooks`], 'is not the URL of an SQS queue'],
  [
    ['resend', '--to', `${local.awsEndpoint}/000000000000/none`, '--yes'],
    'Stopped after 0 events. To go on, add --from 2',
  ],
  [['--type', 'ur.settled', 'resend', '--to', 'Local'], "argument 'Local' is invalid"],
])('%j is refused', async (words, message) => {
  expect(await cli(...words)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
});
