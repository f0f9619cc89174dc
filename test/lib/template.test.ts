import { Duration, Stack } from 'aws-cdk-lib';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Role } from 'aws-cdk-lib/aws-iam';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { describe, expect, test } from 'vitest';
import { stackFromContext } from '../../lib/context.ts';
import { WebhookReceiver } from '../../lib/index.ts';
import { ERP_TOKEN, EVERYTHING } from '../support/every-prop.ts';
import { useStacks } from '../support/stacks.ts';

const { newApp } = useStacks();
const stackOf = (context = {}) => stackFromContext(newApp(context));
const template = Template.fromStack(stackOf());
const propertiesOf = (type, from = template) =>
  Object.values(from.findResources(type)).map(({ Properties }) => Properties);

describe('by default', () => {
  test('what is stored keeps its logical id, and outlives the stack', () => {
    const types = ['AWS::DynamoDB::GlobalTable', 'AWS::S3::Bucket', 'AWS::SecretsManager::Secret'];
    const stored = types.flatMap((type) => Object.entries(template.findResources(type)));
    expect(
      stored.map(([id, { DeletionPolicy, UpdateReplacePolicy }]) => `${id} ${DeletionPolicy} ${UpdateReplacePolicy}`),
    ).toEqual([
      'WebhooksStorageTable657FA185 Retain Retain',
      'WebhooksStorageBucketEB751E1B Retain Retain',
      'WebhooksStorageVeflowToken5B64120D Retain Retain',
      'WebhooksStorageBillingInterfaceToken1B677A3F Retain Retain',
    ]);
  });

  test('a redeploy cannot change a token, whatever props it brings', () => {
    const generation = {
      ExcludePunctuation: true,
      GenerateStringKey: 'current',
      PasswordLength: 48,
      SecretStringTemplate: '{}',
    };
    for (const from of [template, Template.fromStack(stackOf(EVERYTHING))]) {
      expect(propertiesOf('AWS::SecretsManager::Secret', from)[0].GenerateSecretString).toEqual(generation);
    }
  });

  test('data is encrypted, recoverable, private and never expires', () => {
    template.hasResourceProperties('AWS::DynamoDB::GlobalTable', {
      SSESpecification: { SSEEnabled: true },
      TimeToLiveSpecification: Match.absent(),
      Replicas: [
        Match.objectLike({
          DeletionProtectionEnabled: true,
          PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
        }),
      ],
    });
    template.hasResourceProperties('AWS::S3::Bucket', {
      BucketEncryption: Match.anyValue(),
      PublicAccessBlockConfiguration: { BlockPublicPolicy: true, RestrictPublicBuckets: true },
      LifecycleConfiguration: { Rules: [Match.objectLike({ ExpirationInDays: Match.absent() })] },
    });
    const policies = ['AWS::S3::BucketPolicy', 'AWS::SQS::QueuePolicy', 'AWS::SNS::TopicPolicy'].flatMap((type) =>
      propertiesOf(type),
    );
    expect(policies.map((policy) => JSON.stringify(policy).includes('"aws:SecureTransport":"false"'))).toEqual(
      Array(6).fill(true),
    );
    const deletions = propertiesOf('AWS::IAM::Policy')
      .flatMap(({ PolicyDocument }) => PolicyDocument.Statement)
      .filter(({ Action }) => [Action].flat().includes('dynamodb:DeleteItem'));
    expect(
      new Set(deletions.flatMap(({ Condition }) => Condition['ForAllValues:StringLike']['dynamodb:LeadingKeys'])),
    ).toEqual(new Set(['job#*', 'close#drafts*', 'overflow#*']));
  });

  test('functions are Node 24 on arm64, with no reserved concurrency and no JSON log format', () => {
    template.resourceCountIs('AWS::Lambda::Function', 6);
    template.allResourcesProperties('AWS::Lambda::Function', {
      Runtime: 'nodejs24.x',
      Architectures: ['arm64'],
      ReservedConcurrentExecutions: Match.absent(),
      LoggingConfig: { LogFormat: Match.absent() },
    });
  });

  test('each queue fits the function that reads it', () => {
    const { Resources } = template.toJSON();
    const mappings = propertiesOf('AWS::Lambda::EventSourceMapping');
    const [ofCloses] = mappings.filter(({ FunctionName }) => FunctionName.Ref.includes('Closer'));
    expect(ofCloses.BatchSize).toBe(1);
    expect(Resources[ofCloses.EventSourceArn['Fn::GetAtt'][0]].Properties.VisibilityTimeout).toBeGreaterThanOrEqual(
      Resources[ofCloses.FunctionName.Ref].Properties.Timeout,
    );
    const [queue, deadLetters] = mappings
      .filter((one) => one !== ofCloses)
      .map((mapping) => {
        const source = Resources[mapping.EventSourceArn['Fn::GetAtt'][0]].Properties;
        expect(mapping.FunctionResponseTypes).toEqual(['ReportBatchItemFailures']);
        expect(source).toMatchObject({
          FifoQueue: true,
          DeduplicationScope: 'messageGroup',
          FifoThroughputLimit: 'perMessageGroupId',
        });
        expect(source.VisibilityTimeout).toBeGreaterThanOrEqual(
          6 * Resources[mapping.FunctionName.Ref].Properties.Timeout,
        );
        return source;
      });
    expect(queue.RedrivePolicy.maxReceiveCount).toBeGreaterThanOrEqual(5);
    expect(deadLetters.MessageRetentionPeriod).toBeGreaterThan(queue.MessageRetentionPeriod);
  });

  test('every queue keeps a message for longer than it hides one', () => {
    const stack = stackOf({
      veflowApi: { contract: 'https://api.example.com/{id}' },
      forward: { Erp: { url: 'https://erp.example.com' } },
    });
    const queues = Object.entries(Template.fromStack(stack).findResources('AWS::SQS::Queue'));
    expect(queues.length).toBeGreaterThanOrEqual(6);
    for (const [id, { Properties }] of queues)
      expect(Properties.MessageRetentionPeriod, id).toBeGreaterThan(Properties.VisibilityTimeout ?? 30);
  });

  test('the alarm on the closer looks back to the start of an invocation that ran out of time', () => {
    const [alarm] = propertiesOf('AWS::CloudWatch::Alarm').filter(({ AlarmDescription }) =>
      AlarmDescription.endsWith('#killed-close'),
    );
    const { Timeout } = template.toJSON().Resources[alarm.Dimensions[0].Value.Ref].Properties;
    expect(alarm).toMatchObject({ Namespace: 'AWS/Lambda', MetricName: 'Errors', Threshold: 1, DatapointsToAlarm: 1 });
    expect(alarm.Dimensions[0].Value.Ref).toContain('Closer');
    expect(alarm.Period * (alarm.EvaluationPeriods - 1)).toBeGreaterThan(Timeout);
  });

  test('only the ingress is open, and the access log holds no credential', () => {
    const open = propertiesOf('AWS::ApiGatewayV2::Route').filter(
      ({ AuthorizationType }) => AuthorizationType !== 'AWS_IAM',
    );
    expect(open.map(({ RouteKey }) => RouteKey)).toEqual([
      'POST /webhook/veflow',
      'POST /webhook/veflow/{proxy+}',
      'POST /webhook/billing_interface',
      'POST /webhook/billing_interface/{proxy+}',
      'POST /{proxy+}',
      'POST /',
    ]);
    const [stage] = propertiesOf('AWS::ApiGatewayV2::Stage');
    expect(stage.DefaultRouteSettings).toEqual({ ThrottlingBurstLimit: 2000, ThrottlingRateLimit: 1000 });
    expect(stage.AccessLogSettings.Format).not.toMatch(/authoriz|header|query|accessKey/i);
  });

  test('nothing of the console is there', () => {
    expect(JSON.stringify(template.toJSON())).not.toMatch(
      /Console|console\/|Cognito|Cors|Authorizer"|SIGN_IN_GROUPS|"RouteSettings/,
    );
  });

  test('the access log is under /aws/vendedlogs/, by a name that no other stack will want', () => {
    const [named] = propertiesOf('AWS::Logs::LogGroup').filter(({ LogGroupName }) => LogGroupName);
    expect(JSON.stringify(named.LogGroupName)).toMatch(/"\/aws\/vendedlogs\/veflow-webhooks-prod\/.*AWS::StackId/);
  });

  test('CloudWatch can publish to the alarm topic', () => {
    const { Resources } = template.toJSON();
    const topics = new Set(propertiesOf('AWS::CloudWatch::Alarm').map(({ AlarmActions }) => AlarmActions[0].Ref));
    expect([...topics].map((id) => Resources[id].Properties?.KmsMasterKeyId)).toEqual([undefined]);
    const allowed = Match.objectLike({
      Effect: 'Allow',
      Action: 'sns:Publish',
      Principal: { Service: 'cloudwatch.amazonaws.com' },
    });
    template.hasResourceProperties('AWS::SNS::TopicPolicy', {
      Topics: [{ Ref: [...topics][0] }],
      PolicyDocument: { Statement: Match.arrayWith([allowed]) },
    });
  });

  test('no resource has a fixed name that a second stage would collide with', () => {
    const names = JSON.stringify(template.toJSON().Resources).match(
      /"(Table|Bucket|Queue|Topic|Function|Role|LogGroup|Alarm|Dashboard)Name":"[^"]+/g,
    );
    expect(names).toEqual([expect.stringContaining('prod')]);
    expect([stackOf().stackName, stackOf({ stage: 'dev' }).stackName]).toEqual([
      'veflow-webhooks-prod',
      'veflow-webhooks-dev',
    ]);
  });
});

describe('context', () => {
  test('sets every prop', () => {
    const full = Template.fromStack(stackOf(EVERYTHING));
    full.resourcePropertiesCountIs('AWS::SecretsManager::Secret', { Description: Match.stringLikeRegexp('token') }, 3);
    full.hasResourceProperties('AWS::Lambda::Function', {
      Environment: {
        Variables: {
          ENDPOINT_URL: 'https://erp.example.com/events',
          ENDPOINT_CONTENT_TYPE: 'application/json',
          AUTHORIZATION_SECRET: ERP_TOKEN,
        },
      },
    });
    full.hasResourceProperties('AWS::SNS::Subscription', { FilterPolicy: { type: ['ur.settled'] } });
    full.hasResourceProperties('AWS::Lambda::EventSourceMapping', { ScalingConfig: { MaximumConcurrency: 4 } });
    full.hasOutput('WebhooksVeflowCallbackUrl', { Value: 'https://hooks.example.com/webhook/veflow' });
    full.hasResourceProperties('AWS::ApiGatewayV2::Api', { DisableExecuteApiEndpoint: true });
    full.hasOutput('WebhooksOperatorUrl', { Value: 'https://hooks.example.com' });
    full.hasOutput('WebhooksConsoleUrl', { Value: 'https://hooks.example.com/console/' });
    full.hasResourceProperties('AWS::Route53::RecordSet', { Name: 'hooks.example.com.' });
    full.hasResourceProperties('AWS::ApiGatewayV2::Stage', { DefaultRouteSettings: { ThrottlingRateLimit: 200 } });
    full.hasResourceProperties('AWS::Lambda::EventSourceMapping', { ScalingConfig: { MaximumConcurrency: 7 } });
    full.hasResourceProperties('AWS::Lambda::Function', { Environment: { Variables: { RETENTION_DAYS: '400' } } });
    full.hasResourceProperties('AWS::Lambda::Function', {
      Environment: { Variables: { VEFLOW_PROFILE: Match.stringLikeRegexp('contrato.codigo') } },
    });
    full.hasResourceProperties('AWS::SNS::Subscription', { Protocol: 'email', Endpoint: 'on-call@example.com' });
    full.hasResourceProperties('AWS::CloudWatch::Alarm', {
      MetricName: 'Deliveries',
      EvaluationPeriods: 96,
      TreatMissingData: 'breaching',
    });
    full.allResourcesProperties('AWS::Logs::LogGroup', { RetentionInDays: 14 });
    const keyed = [
      'AWS::DynamoDB::GlobalTable',
      'AWS::S3::Bucket',
      'AWS::SQS::Queue',
      'AWS::SecretsManager::Secret',
      'AWS::SNS::Topic',
      'AWS::Logs::LogGroup',
    ];
    for (const properties of keyed.flatMap((type) => propertiesOf(type, full)))
      expect(JSON.stringify(properties)).toContain(EVERYTHING.kmsKeyArn);
    const useNoData = /ConsolePage|Scheduler|"Finance"/;
    const byRole = Map.groupBy(propertiesOf('AWS::IAM::Policy', full), ({ Roles }) => JSON.stringify(Roles));
    for (const [role, policies] of byRole)
      expect(JSON.stringify(policies).includes(EVERYTHING.kmsKeyArn), role).toBe(!useNoData.test(role));
  });

  test('sends alarms to an existing topic', () => {
    const alarmTopicArn = 'arn:aws:sns:us-east-1:123456789012:on-call';
    Template.fromStack(stackOf({ alarmTopicArn })).allResourcesProperties('AWS::CloudWatch::Alarm', {
      AlarmActions: [alarmTopicArn],
    });
  });

  test.each([
    [{ stage: 'My Stage' }, 'stage must be up to 30 lower-case letters, digits and hyphens, but is "My Stage"'],
    [{ providers: 'veflow,stripe' }, 'expected one of "veflow"|"billing_interface"'],
    [{ providers: [] }, 'providers must be one or more of veflow, billing_interface, but is []'],
    [{ consumerConcurrency: '1' }, 'consumerConcurrency must be a whole number from 2 to 1000, but is 1'],
    [{ rateLimit: '1,000' }, 'rateLimit is "1,000": expected a whole number'],
    [{ retentionDays: '' }, 'retentionDays is ""'],
    [{ console: 'yes' }, 'console must be true, false or { issuer, clientId }, but is "yes"'],
    ...[
      [['finance'], 'console.groups must be { viewer, operator }'],
      [{ operators: ['treasury'] }, 'console.groups has no prop "operators"'],
      [{ viewer: 'finance' }, "console.groups.viewer must be a list of groups' names"],
    ].map(([groups, message]) => [{ console: { issuer: 'https://id.example.com', clientId: 'c', groups } }, message]),
    [{ console: { issuer: 'http://127.0.0.1:9000', clientId: 'c' } }, 'console.issuer must be an https:// URL, but'],
    [{ console: { issuer: 'https://id.example.com' } }, 'console.clientId must be text'],
    [{ console: { issuer: 'https://id.example.com', clientSecret: 's' } }, 'console has no prop "clientSecret"'],
    [{ readerRoleArns: 'Finance' }, 'readerRoleArns.0 is "Finance": expected arn:aws:iam::ACCOUNT:role/'],
    [{ disableDefaultEndpoint: true }, 'disableDefaultEndpoint needs domainName'],
    [{ Stage: 'staging' }, 'Unrecognized key: "Stage". The keys are stage, providers'],
    [{ veflowProfile: '{"lists":1}' }, 'The VeFlow profile is not valid. lists:'],
    [{ logRetentionDays: 10 }, 'logRetention must be one of 1, 3, 5, 7, 14'],
    [{ retentionDays: '0' }, 'retention, in days, must be a whole number from 1 to 36500, but is 0'],
    [{ silenceAlarmHours: 200 }, 'from 1 to 168, but is 200'],
    [{ digestLanguage: 'es' }, 'digestLanguage is "es"'],
    [{ alarmEmail: 'on-call' }, 'alarmEmail must be an e-mail address'],
    [{ domainName: 'hooks.example.com' }, 'domainName and certificateArn must be given together'],
    [{ kmsKeyArn: 'arn:aws:kms:us-east-1:123456789012:alias/mine' }, 'expected arn:aws:kms:REGION:ACCOUNT:key/'],
    [{ veflowProfile: { lists: 'some' } }, 'The VeFlow profile is not valid. lists:'],
    [{ veflowProfile: 'missing.json' }, 'missing.json: ENOENT'],
    [{ rateLimit: 200_000 }, "within the account's API Gateway quota"],
    [{ removalPolicy: 'destroy' }, 'removalPolicy must be retain for the stage prod, but is "destroy"'],
    [{ stage: 'dev', removalPolicy: 'snapshot' }, 'expected one of "retain"|"destroy"'],
    [{ existingTableName: 'arn:aws:dynamodb:us-east-1:123456789012:table/old' }, "expected a table's name"],
    [
      { existingTokenArns: { veflow: 'old-token' } },
      'existingTokenArns.veflow is "old-token": expected arn:aws:secrets',
    ],
    [{ forward: { Erp: { url: 'http://127.0.0.1:4000' } } }, 'the URL must be an https:// one'],
    [{ forward: '{"Erp":{"url":"https://erp.example.com","type":[]}}' }, 'Unrecognized key: "type"'],
    [{ forward: 'https://erp.example.com' }, 'forward is "https://erp.example.com"'],
  ])('%j is refused', (context, message) => {
    expect(() => stackOf(context)).toThrow(message);
  });
});

test('the construct subscribes a queue to chosen types, and grants readers less than operators', () => {
  const stack = new Stack(newApp());
  const receiver = new WebhookReceiver(stack, 'Receiver', { retention: Duration.days(1) });
  const queue = new Queue(stack, 'Queue', { fifo: true });
  receiver.subscribe(queue, 'ur.settled', 'payment.paid');
  expect(() => receiver.subscribe(queue, 'ur.paid')).toThrow('but is "ur.paid"');
  const grants = ['grantRead', 'grantOperate', 'grantManageTokens'];
  for (const grant of grants) receiver[grant](new Role(stack, grant, { assumedBy: new AccountRootPrincipal() }));

  const own = Template.fromStack(stack);
  own.hasResourceProperties('AWS::SNS::Subscription', {
    RawMessageDelivery: true,
    FilterPolicy: { type: ['ur.settled', 'payment.paid'] },
  });
  const allows = (grant) =>
    JSON.stringify(propertiesOf('AWS::IAM::Policy', own).find(({ Roles }) => Roles[0].Ref.startsWith(grant)));
  expect(
    grants.map((grant) => [...new Set(allows(grant).match(/GET|POST(\/drafts|\/extracts)?|\w+SecretValue/g))]),
  ).toEqual([
    ['GET', 'POST/extracts', 'POST/drafts'],
    ['GET', 'POST'],
    ['GetSecretValue', 'PutSecretValue'],
  ]);
});
