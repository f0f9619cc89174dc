import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { runSimulation } from '@cloud-copilot/iam-simulate';
import { CfnParameter, Duration, RemovalPolicy } from 'aws-cdk-lib';
import { Annotations, Match, Template } from 'aws-cdk-lib/assertions';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { describe, expect, test } from 'vitest';
import { stackFromContext } from '../../lib/context.ts';
import { WebhookReceiver, WebhookStack } from '../../lib/index.ts';
import { LOCAL_ACCOUNT, LOCAL_REGION } from '../../local/local-aws.ts';
import { readTemplate } from '../../local/template.ts';
import { propertiesIn, useStacks } from '../support/stacks.ts';

const { newApp, newStack } = useStacks();
const FLAGS = JSON.parse(readFileSync('cdk.json', 'utf8')).context;
const STORED = ['AWS::DynamoDB::GlobalTable', 'AWS::S3::Bucket', 'AWS::SecretsManager::Secret'];
const templateOf = (context) => Template.fromStack(stackFromContext(newApp(context)));

describe('props', () => {
  test.each([
    [{ retentionDays: 30 }, 'WebhookReceiver has no prop "retentionDays". Its props are stage, providers'],
    [{ throttle: { rateLimit: 1, burstLimit: 1, burst: 2 } }, 'throttle has no prop "burst"'],
    [{ domain: { name: 'hooks.example.com', zone: 'z' } }, 'domain has no prop "zone"'],
    [{ providers: ['veflow'], existingTokens: { billing_interface: {} } }, 'existingTokens has no prop'],
    [{ removalPolicy: RemovalPolicy.DESTROY }, 'must be retain for the stage prod'],
    [{ stage: 'dev', removalPolicy: RemovalPolicy.SNAPSHOT }, 'must be retain or destroy, but is "snapshot"'],
  ])('%j is refused', (props, message) => {
    expect(() => new WebhookReceiver(newStack(), 'Webhooks', props)).toThrow(message);
  });

  test("a receiver's prop is refused on the stack, where it would do nothing", () => {
    expect(() => new WebhookStack(newApp(), 'Own', { stage: 'dev' })).toThrow('WebhookStack has no prop "stage"');
  });

  test('a number may be a token', () => {
    const stack = newStack();
    const number = (id) => new CfnParameter(stack, id, { type: 'Number' }).valueAsNumber;
    new WebhookReceiver(stack, 'Webhooks', {
      throttle: { rateLimit: number('Rate'), burstLimit: number('Burst') },
      consumerConcurrency: number('Consumers'),
      logRetention: number('LogDays'),
      retention: Duration.days(number('Days')),
      silenceAlarmAfter: Duration.hours(number('Hours')),
    }).forward('Erp', { url: 'https://erp.example.com', concurrency: number('Requests') });

    const template = Template.fromStack(stack);
    const resources = JSON.stringify(template.toJSON().Resources);
    for (const Ref of ['Rate', 'Burst', 'Consumers', 'LogDays', 'Days', 'Hours', 'Requests'])
      expect(resources).toContain(JSON.stringify({ Ref }));
    expect(resources).not.toMatch(/e\+\d{3}|Token\[/);
    template.hasResourceProperties('AWS::CloudWatch::Alarm', { EvaluationPeriods: { Ref: 'Hours' } });
  });

  test('the metric methods give the gauges of this stage', () => {
    const receiver = new WebhookReceiver(newStack(), 'Webhooks', { stage: 'dev' });
    const period = Duration.hours(1);
    const methods = ['metricFailedWebhooks', 'metricDiscrepancies', 'metricBacklogAge'];
    expect(methods.map((method) => receiver[method]({ period }))).toMatchObject(
      ['FailedWebhooks', 'Discrepancies', 'OldestReceivedAge'].map((metricName) => ({
        metricName,
        period,
        statistic: 'Maximum',
        dimensions: { service: 'veflow-webhooks-dev' },
      })),
    );
  });
});

describe("the profile, in an app of one's own", () => {
  const file = 'examples/veflow-profile.json';
  const inFile = JSON.parse(readFileSync(file, 'utf8'));
  const other = { lists: 'changes' };

  test.each([
    ['a file in the context', file, undefined, inFile, 0],
    ['an object in the context', other, undefined, other, 0],
    ['the prop', undefined, other, other, 0],
    ['both, when they agree', file, inFile, inFile, 0],
    ['the prop, with a warning, when they differ', file, other, other, 1],
    ['the prop, with a warning, when the file is missing', 'missing.json', other, other, 1],
  ])('is %s', (_, context, veflowProfile, deployed, warnings) => {
    const stack = newStack(context && { veflowProfile: context });
    new WebhookReceiver(stack, 'Webhooks', { veflowProfile });
    const profiles = propertiesIn(Template.fromStack(stack), 'AWS::Lambda::Function').flatMap(
      ({ Environment }) => Environment.Variables.VEFLOW_PROFILE ?? [],
    );
    expect([...new Set(profiles)].map((text) => JSON.parse(text))).toEqual([deployed]);
    expect(Annotations.fromStack(stack).findWarning('*', Match.stringLikeRegexp('cdk.json'))).toHaveLength(warnings);
  });
});

describe('a disposable stage', () => {
  const disposable = { stage: 'dev', removalPolicy: 'DESTROY', forward: { Erp: { url: 'https://erp.example.com' } } };
  const template = templateOf({ ...FLAGS, ...disposable });

  test('retains nothing, and nothing stops its deletion', () => {
    const policies = Object.values(template.toJSON().Resources).map(({ DeletionPolicy = 'Delete' }) => DeletionPolicy);
    expect(new Set(policies)).toEqual(new Set(['Delete']));
    expect(propertiesIn(template, STORED[0])[0].Replicas[0].DeletionProtectionEnabled).toBe(false);
    template.resourceCountIs('Custom::S3AutoDeleteObjects', 1);
  });

  const token = 'arn:aws:secretsmanager:us-east-1:123456789012:secret:retained-AbCdEf';
  const existing = { existingTableName: 'restored', existingBucketName: 'kept', existingTokenArns: { veflow: token } };
  const switched = templateOf({ ...FLAGS, ...disposable, ...existing });

  test('keeps its own table, bucket and tokens as they are when it switches to existing ones', () => {
    for (const type of [...STORED, 'Custom::S3AutoDeleteObjects'])
      expect(switched.findResources(type)).toEqual(template.findResources(type));
  });

  test('then works on the existing ones only', () => {
    const inUse = JSON.stringify(
      ['AWS::Lambda::Function', 'AWS::IAM::Policy']
        .flatMap((type) => Object.entries(switched.findResources(type)))
        .filter(([id]) => id.startsWith('Webhooks')),
    );
    expect(inUse).not.toMatch(/StorageTable|StorageBucket|StorageVeflowToken/);
    for (const name of ['table/restored/index/ByTime', 'kept/bodies/*', token, 'StorageBillingInterfaceToken'])
      expect(inUse).toContain(name);
    expect(readTemplate(switched.toJSON()).outputs).toMatchObject({
      WebhooksTableName: 'restored',
      WebhooksUnusedTable: 'WebhooksStorageTable657FA185',
      WebhooksBucketName: 'kept',
      WebhooksVeflowTokenSecret: token,
    });
  });
});

test('an existing token must come with its complete ARN', () => {
  const stack = newStack();
  const existingTokens = { veflow: Secret.fromSecretNameV2(stack, 'Token', 'retained') };
  expect(() => new WebhookReceiver(stack, 'Webhooks', { existingTokens })).toThrow('its complete ARN');
});

describe('keys', () => {
  const [earlier, later] = [randomUUID(), randomUUID()].map(
    (id) => `arn:aws:kms:${LOCAL_REGION}:${LOCAL_ACCOUNT}:key/${id}`,
  );

  async function mayDecrypt(policy, contextVariables) {
    const account = { AWS: `arn:aws:iam::${LOCAL_ACCOUNT}:root` };
    const simulation = {
      request: {
        principal: `arn:aws:iam::${LOCAL_ACCOUNT}:role/function`,
        action: 'kms:Decrypt',
        resource: { resource: earlier, accountId: LOCAL_ACCOUNT },
        contextVariables,
      },
      identityPolicies: [{ name: 'role', policy }],
      resourcePolicy: { Statement: [{ Effect: 'Allow', Principal: account, Action: 'kms:*', Resource: '*' }] },
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    };
    return (await runSimulation(simulation, {})).overallResult;
  }

  test.each([
    ['changed', { kmsKeyArn: later }],
    ['left out', {}],
  ])('when the key is %s, what the earlier one encrypted can be read, and only through its service', async (_, key) => {
    const template = templateOf({ ...key, forward: { Erp: { url: 'https://erp.example.com' } } });
    const roles = readTemplate(template.toJSON()).all('AWS::IAM::Role');
    expect(roles).toHaveLength(7);
    for (const { Policies } of roles) {
      const through = (service) => ({ 'kms:ViaService': `${service}.${LOCAL_REGION}.amazonaws.com` });
      const asked = [through('s3'), through('sqs'), through('ssm'), {}];
      expect(await Promise.all(asked.map((context) => mayDecrypt(Policies[0].PolicyDocument, context)))).toEqual([
        'Allowed',
        'Allowed',
        'ImplicitlyDenied',
        'ImplicitlyDenied',
      ]);
    }
  });

  test("a key of the app's own lets the logs, the alarms and the topic use it, with no cycle", () => {
    const stack = newStack(FLAGS, { env: { region: 'sa-east-1' } });
    const encryptionKey = new Key(stack, 'Key');
    const receiver = new WebhookReceiver(stack, 'Webhooks', { encryptionKey });
    const authorization = new Secret(stack, 'ErpToken', { encryptionKey });
    receiver.forward('Erp', { url: 'https://erp.example.com', authorization });
    receiver.subscribe(new Queue(stack, 'Ledger', { fifo: true, encryptionMasterKey: encryptionKey }));
    const template = Template.fromStack(stack);
    const [{ KeyPolicy }] = propertiesIn(template, 'AWS::KMS::Key');
    expect(KeyPolicy.Statement.flatMap(({ Principal }) => Principal.Service ?? [])).toEqual([
      'logs.sa-east-1.amazonaws.com',
      'cloudwatch.amazonaws.com',
      'sns.amazonaws.com',
      'sns.amazonaws.com',
    ]);
    template.allResourcesProperties('AWS::Logs::LogGroup', { KmsKeyId: Match.anyValue() });
    template.allResourcesProperties('AWS::SQS::Queue', { KmsMasterKeyId: Match.anyValue() });
  });
});
