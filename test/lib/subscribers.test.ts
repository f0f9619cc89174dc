import { readFileSync } from 'node:fs';
import { CfnParameter, Stack } from 'aws-cdk-lib';
import { Annotations, Match, Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Role } from 'aws-cdk-lib/aws-iam';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { describe, expect, test } from 'vitest';
import { WebhookReceiver } from '../../lib/index.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { readTemplate } from '../../local/template.ts';
import { isAllowed } from '../support/policies.ts';
import { useStacks } from '../support/stacks.ts';

const { newApp, newStack } = useStacks();
const read = (stack) => readTemplate(Template.fromStack(stack).toJSON());
const warnings = (stack, text) => Annotations.fromStack(stack).findWarning('*', Match.stringLikeRegexp(text));
const alarmsOn = (template, name) =>
  template
    .all('AWS::CloudWatch::Alarm')
    .filter((alarm) => JSON.stringify(alarm.Dimensions ?? alarm.Metrics).includes(name));

describe('subscribe', () => {
  const HOME = { account: '111111111111', region: 'sa-east-1' };

  function subscribedFrom(env, home = HOME, props = {}) {
    const app = newApp();
    const ours = new Stack(app, 'Ours', { env: home, ...props });
    const theirs = new Stack(app, 'Theirs', { env, ...props });
    new WebhookReceiver(ours, 'Webhooks').subscribe(new Queue(theirs, 'Ledger', { fifo: true }), 'ur.settled');
    return { ours, theirs };
  }

  test.each([true, false])('gives a queue with fifo: %s a dead-letter queue of its kind, and an alarm', (fifo) => {
    const stack = newStack();
    new WebhookReceiver(stack, 'Webhooks').subscribe(new Queue(stack, 'Ledger', fifo ? { fifo } : {}));
    const template = read(stack);
    const [{ RedrivePolicy, TopicArn }] = template.all('AWS::SNS::Subscription');
    const deadLetters = template.all('AWS::SQS::Queue').find(({ arn }) => arn === RedrivePolicy.deadLetterTargetArn);
    expect([deadLetters.FifoQueue ?? false, deadLetters.MessageRetentionPeriod]).toEqual([fifo, 14 * 86_400]);
    const policy = template.all('AWS::SQS::QueuePolicy').find(({ Queues }) => Queues.includes(deadLetters.ref));
    expect(policy.PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Action: 'sqs:SendMessage', Condition: { ArnEquals: { 'aws:SourceArn': TopicArn } } }),
    );
    const [alarm] = alarmsOn(template, deadLetters.id);
    expect(alarm).toMatchObject({ MetricName: 'ApproximateNumberOfMessagesVisible', Threshold: 1 });
    expect(template.all('AWS::CloudWatch::Dashboard')[0].DashboardBody).toContain(alarm.id);
  });

  test('takes one queue from two receivers', () => {
    const stack = newStack();
    const queue = new Queue(stack, 'Ledger', { fifo: true });
    for (const stage of ['one', 'two']) new WebhookReceiver(stack, stage, { stage }).subscribe(queue);
    Template.fromStack(stack).resourceCountIs('AWS::SNS::Subscription', 2);
  });

  test("from another stack, leaves the receiver's stack knowing nothing of the queue", () => {
    const { ours, theirs } = subscribedFrom(HOME);
    Template.fromStack(theirs).resourceCountIs('AWS::CloudWatch::Alarm', 1);
    expect(JSON.stringify(Template.fromStack(ours).toJSON())).not.toContain('Ledger');
  });

  test('from another account, is made by that account, which the topic lets in', () => {
    const { ours, theirs } = subscribedFrom({ ...HOME, account: '222222222222' });
    const [{ TopicName }] = read(ours).all('AWS::SNS::Topic');
    expect(read(theirs).all('AWS::SNS::Subscription')).toMatchObject([
      {
        TopicArn: `arn:aws:sns:sa-east-1:111111111111:${TopicName}`,
        RawMessageDelivery: true,
        FilterPolicy: { type: ['ur.settled'] },
        RedrivePolicy: { deadLetterTargetArn: expect.stringContaining('DeadLetters') },
      },
    ]);
    expect(read(ours).all('AWS::SNS::TopicPolicy')[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Action: 'sns:Subscribe',
        Principal: { AWS: 'arn:aws:iam::222222222222:root' },
        Condition: { StringLike: { 'sns:Endpoint': 'arn:aws:sqs:sa-east-1:222222222222:*' } },
      }),
    );
    expect(theirs.dependencies).toEqual([ours]);
    expect(alarmsOn(read(ours), 'NumberOfNotificationsFailed')).toHaveLength(1);
  });

  test('from another account, needs to know both', () => {
    expect(() => subscribedFrom(HOME, {})).toThrow('both stacks need env.account and env.region');
  });

  test('from another region, works without a dead-letter queue, and says so', () => {
    const { theirs } = subscribedFrom({ ...HOME, region: 'us-east-1' }, HOME, { crossRegionReferences: true });
    Template.fromStack(theirs).hasResourceProperties('AWS::SNS::Subscription', {
      Region: 'sa-east-1',
      RedrivePolicy: Match.absent(),
    });
    expect(warnings(theirs, 'no dead-letter queue')).toHaveLength(1);
  });

  test('makes no dead-letter queue for an imported queue whose kind it cannot tell, and says so', () => {
    const stack = newStack();
    const queue = Queue.fromQueueArn(stack, 'Ledger', new CfnParameter(stack, 'LedgerArn').valueAsString);
    expect(new WebhookReceiver(stack, 'Webhooks').subscribe(queue).deadLetterQueue).toBeUndefined();
    expect(warnings(stack, 'no dead-letter queue')).toHaveLength(1);
  });

  test("warns that another account's imported queue has to confirm", () => {
    const stack = newStack({}, { env: HOME });
    const queue = Queue.fromQueueArn(stack, 'Ledger', 'arn:aws:sqs:sa-east-1:222222222222:ledger.fifo');
    new WebhookReceiver(stack, 'Webhooks').subscribe(queue);
    expect(warnings(stack, 'confirms the subscription')).toHaveLength(1);
  });
});

describe('forward', () => {
  const stack = newStack();
  const receiver = new WebhookReceiver(stack, 'Webhooks');
  const role = (id) => new Role(stack, id, { assumedBy: new AccountRootPrincipal() });
  receiver.grantOperate(role('Before'));
  receiver.forward('Erp', { url: 'https://erp.example.com/events' });
  receiver.forward('data-lake', { url: new CfnParameter(stack, 'LakeUrl').valueAsString });
  receiver.grantOperate(role('After'));
  receiver.grantRead(role('Reader'));
  const template = read(stack);
  const endpoints = ['Erp', 'data-lake'].map((name) => {
    const url = outputAt(template.outputs, OUTPUTS.endpointQueue(name));
    const queue = template.all('AWS::SQS::Queue').find(({ ref }) => ref === url);
    const mapping = template.all('AWS::Lambda::EventSourceMapping').find((each) => each.EventSourceArn === queue.arn);
    const forwarder = template.all('AWS::Lambda::Function').find(({ id }) => id === mapping.FunctionName);
    return { queue, mapping, forwarder, secret: outputAt(template.outputs, OUTPUTS.endpointSecret(name)) };
  });

  test('endpoints share no queue, function or secret, and none can take all the concurrency', () => {
    const parts = endpoints.flatMap(({ queue, forwarder, secret }) => [queue.id, forwarder.id, secret]);
    expect(new Set(parts).size).toBe(6);
    for (const { mapping } of endpoints) expect(mapping.ScalingConfig).toEqual({ MaximumConcurrency: 10 });
  });

  test('an event is received only in its turn, and SQS does not give it up within a day', () => {
    const [{ queue, mapping, forwarder }] = endpoints;
    expect(mapping).toMatchObject({ BatchSize: 1, FunctionResponseTypes: ['ReportBatchItemFailures'] });
    expect(queue).toMatchObject({ FifoQueue: true, MessageRetentionPeriod: 14 * 86_400 });
    expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * forwarder.Timeout);
    expect(queue.VisibilityTimeout * queue.RedrivePolicy.maxReceiveCount).toBeGreaterThan(86_400);
  });

  test('a generated secret is base64, of a size that the scheme allows', () => {
    const secret = template.all('AWS::SecretsManager::Secret').find(({ arn }) => arn === endpoints[0].secret);
    expect(secret.GenerateSecretString).toEqual({ ExcludePunctuation: true, PasswordLength: 64 });
  });

  test("its alarms use SQS's own metrics, and each has a section of the runbook", () => {
    const alarms = alarmsOn(template, 'EndpointsErp');
    const runbook = readFileSync('docs/runbook.md', 'utf8');
    const anchors = runbook.match(/(?<=^#+ ).+/gm).map((heading) => heading.toLowerCase().replaceAll(' ', '-'));
    const named = alarms.map(({ AlarmDescription }) => /runbook\.md#(.+)/.exec(AlarmDescription)[1]);
    expect(named).toEqual(['stuck-endpoint', 'undelivered-events']);
    expect(anchors).toEqual(expect.arrayContaining(named));
    expect(new Set(JSON.stringify(alarms).match(/(?<="Namespace":")[^"]+/g))).toEqual(new Set(['AWS/SQS']));
  });

  test.each([
    ['Before', true],
    ['After', true],
    ['Reader', false],
  ])('the role %s may resend: %s', async (id, may) => {
    const { PolicyDocument } = template.all('AWS::IAM::Policy').find(({ Roles }) => Roles[0].startsWith(id));
    const statements = PolicyDocument.Statement.filter(({ Action }) => String(Action).startsWith('sqs:'));
    const maySend = ({ queue }) =>
      statements.length > 0 && isAllowed(statements, { action: 'sqs:SendMessage', resource: queue.arn });
    expect(await Promise.all(endpoints.map(maySend))).toEqual([may, may]);
  });

  test.each([
    ['Erp', { url: 'http://erp.example.com' }, 'the URL must be an https:// one, but is "http://erp.example.com"'],
    ['Erp', { url: 'erp.example.com' }, 'must be an https:// one'],
    ['Erp', { url: 'https://me:secret@erp.example.com' }, /^the URL must not hold a user or a password$/],
    ['Erp', { url: 'https://erp.example.com', type: ['ur.settled'] }, 'The endpoint Erp has no prop "type"'],
    ['Erp', { url: 'https://erp.example.com', types: [] }, 'types must be one or more, or left out'],
    ['Erp', { url: 'https://erp.example.com', types: ['ur.paid'] }, 'but is "ur.paid"'],
    ['Erp', { url: 'https://erp.example.com', concurrency: 1 }, 'from 2 to 1000, but is 1'],
    ['My ERP', { url: 'https://erp.example.com' }, 'up to 40 letters, digits and hyphens'],
  ])('%s with %j is refused', (name, props, message) => {
    expect(() => new WebhookReceiver(newStack(), 'Webhooks').forward(name, props)).toThrow(message);
  });
});
