import { Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { expect, test } from 'vitest';
import { WebhookReceiver } from '../../lib/index.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { settingsOf } from '../../lib/props.ts';
import { readTemplate } from '../../local/template.ts';
import { useStacks } from '../support/stacks.ts';

const { newStack } = useStacks();
const TOKEN = { auth: { type: 'token' } };
const env = { account: '111111111111', region: 'sa-east-1' };

const stack = newStack({}, { env });
const names = ['my-bank', 'bank', 'a', 'b', 'c', 'd', 'e', 'f', 'g'];
const receiver = new WebhookReceiver(stack, 'Webhooks', {
  senders: Object.fromEntries(names.map((name) => [name, TOKEN])),
});
const SUBSCRIBERS = {
  Unfiltered: [],
  Settlements: ['ur.settled'],
  Bank: ['bank.received'],
  Both: ['ur.settled', 'bank.received'],
};
for (const [name, types] of Object.entries(SUBSCRIBERS)) {
  receiver.subscribe(new Queue(stack, `Queue${name}`, { fifo: true }), ...types);
  receiver.forward(name, { url: 'https://erp.example.com', ...(types.length > 0 && { types }) });
}
const ledger = new Stack(stack.node.root, 'Ledger', { env: { ...env, account: '222222222222' } });
receiver.subscribe(new Queue(ledger, 'Queue', { fifo: true }), ...SUBSCRIBERS.Both);
const template = readTemplate(Template.fromStack(stack).toJSON());

test.each([
  ['Unfiltered', ['changes: all']],
  ['Settlements', ['changes: ur.settled']],
  ['Bank', ['senders: bank.received']],
  ['Both', ['changes: ur.settled', 'senders: bank.received']],
])('the queue and the endpoint %s get %j', (name, expected) => {
  const topics = {
    [template.outputs.WebhooksEventTopic]: 'changes',
    [template.outputs.WebhooksSenderTopic]: 'senders',
  };
  for (const owner of [`Queue${name}`, `Endpoints${name}`]) {
    const own = template.all('AWS::SNS::Subscription').filter(({ Endpoint }) => Endpoint.includes(owner));
    expect(own.map(({ TopicArn, FilterPolicy }) => `${topics[TopicArn]}: ${FilterPolicy?.type ?? 'all'}`)).toEqual(
      expected,
    );
  }
});

test('another account can subscribe to both topics', () => {
  Template.fromStack(ledger).resourceCountIs('AWS::SNS::Subscription', 2);
});

test('a type of a sender that the stack lacks is refused', () => {
  expect(() => receiver.subscribe(new Queue(stack, 'Other'), 'stripe.received')).toThrow(
    'g.received, but is "stripe.received"',
  );
});

test('each sender has its own routes, and so throttles, and its own secret, alarm and lines on the dashboard', () => {
  const routes = template.all('AWS::ApiGatewayV2::Route').map(({ RouteKey }) => RouteKey);
  const [{ DashboardBody }] = template.all('AWS::CloudWatch::Dashboard');
  const alarms = template.all('AWS::CloudWatch::Alarm');
  for (const name of names) {
    expect(routes).toEqual(expect.arrayContaining([`POST /webhook/${name}`, `POST /webhook/${name}/{proxy+}`]));
    expect(DashboardBody).toContain(`"Deliveries","provider","${name}"`);
    expect(alarms.filter(({ Dimensions }) => Dimensions?.some(({ Value }) => Value === name))).toHaveLength(1);
  }
  expect(new Set(names.map((name) => outputAt(template.outputs, OUTPUTS.tokenSecret(name)))).size).toBe(names.length);
  // CloudWatch takes at most ten metrics in an alarm.
  expect(Math.max(...alarms.map(({ Metrics = [] }) => Metrics.length))).toBeLessThanOrEqual(10);
});

test.each([
  [
    { bank: { ...TOKEN, subjects: ['id'] } },
    'bank: has no key "subjects". The keys are auth, format, eventId, eventType, subject',
  ],
  [{ bank: { auth: { type: 'token', secret: 's' } } }, 'bank.auth: has no key "secret". The keys are type, header'],
  [{ bank: { auth: { type: 'rsa' } } }, 'expected a type of token, basic, hmac, standard-webhooks or stripe'],
  [{ bank: { auth: { type: 'hmac' } } }, "bank.auth.header: expected a header's name"],
  [{ bank: { ...TOKEN, eventId: 'id' } }, 'bank.eventId: expected a list of paths'],
  [{ bank: { ...TOKEN, eventId: ['header: x-id'] } }, 'or header:NAME'],
  [{ bank: { auth: { type: 'token', header: 'X-Key' }, subject: ['header:x-key'] } }, 'holds its secret'],
  [{ veflow: TOKEN }, 'veflow: the name is taken by veflow'],
  [{ 'billing-interface': TOKEN }, 'the name is taken by billing_interface'],
  [{ 'my-bank': TOKEN, my_bank: TOKEN }, 'my_bank: the name is taken by my-bank'],
  ...['Bank', 'a/b', 'a#b', 'constructor', 'x'.repeat(31)].map((name) => [
    { [name]: TOKEN },
    'a name is up to 30 lower-case',
  ]),
  [
    Object.fromEntries(Array.from({ length: 15 }, (_, index) => [`s${index}`, TOKEN])),
    "more than fits in a function's environment",
  ],
])('%j is refused', (senders, message) => {
  expect(() => settingsOf({ senders }, false)).toThrow(message);
});
