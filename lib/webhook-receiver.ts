import { isDeepStrictEqual } from 'node:util';
import { Annotations, CfnOutput, Stack, type StackProps } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import type { Metric, MetricOptions } from 'aws-cdk-lib/aws-cloudwatch';
import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import type { ITableV2 } from 'aws-cdk-lib/aws-dynamodb';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { API_TOKEN_NAME } from '../domain/fetch/answer.ts';
import type { ProfileOverrides } from '../domain/senders/veflow/profile.ts';
import { check } from './checks.ts';
import { createConsole } from './console/web-console.ts';
import { createDigest } from './digest.ts';
import { letLogsUse } from './encryption.ts';
import { Endpoint, type ForwardProps } from './endpoint.ts';
import { createFetcher } from './fetcher.ts';
import { createFunctions } from './functions.ts';
import { createGateway } from './gateway.ts';
import { createMessaging, feedsFor, type SubscribedType } from './messaging.ts';
import { createAlarms, type Watched } from './monitoring/alarms.ts';
import { createDashboard } from './monitoring/overview.ts';
import { createSignals } from './monitoring/signals.ts';
import { LOCAL_CONTEXT, OUTPUTS, pascalCase } from './names.ts';
import { loadProfile, loadSenders, loadVeflowApi } from './profile-file.ts';
import { PROP_NAMES, settingsOf, type WebhookReceiverProps } from './props.ts';
import { policyFor, routeArns } from './route-grants.ts';
import { createStorage } from './storage.ts';
import { QueueSubscription } from './subscription.ts';

/** Receives webhooks, keeps each once, holds the positions that they describe, and announces every change. */
export class WebhookReceiver extends Construct {
  readonly api: HttpApi;
  readonly table: ITableV2;
  readonly bucket: IBucket;
  /** The FIFO topic of change events. */
  readonly topic: ITopic;
  /** The FIFO topic of configured senders' events, if there are any such senders. */
  readonly senderTopic: ITopic | undefined;
  readonly alarmTopic: ITopic;
  /** The people who may sign in, with `console: true`. */
  readonly userPool: IUserPool | undefined;

  private readonly parts: Watched;
  private readonly apiToken: ISecret | undefined;
  private readonly endpoints: Endpoint[] = [];
  private readonly operators: IGrantable[] = [];

  constructor(scope: Construct, id: string, props: WebhookReceiverProps = {}) {
    super(scope, id);
    const context = (key: string): unknown => this.node.tryGetContext(key);
    const senders = props.senders ?? loadSenders(context('senders'));
    const veflowApi = props.veflowApi ?? loadVeflowApi(context('veflowApi'));
    const veflowProfile = deployedProfile(this, props.veflowProfile);
    const settings = settingsOf({ ...props, senders, veflowApi, veflowProfile }, context(LOCAL_CONTEXT) === true);

    const storage = createStorage(this, settings);
    if (settings.encryptionKey) letLogsUse(settings.encryptionKey, this);
    const messaging = createMessaging(this, settings);
    const functions = createFunctions(this, { settings, storage, messaging });
    const gateway = createGateway(this, settings, functions);
    const core = { settings, storage, messaging, functions, gateway };
    const webConsole = settings.console ? createConsole(this, settings.console, core) : undefined;
    const signals = createSignals(this, core);
    this.parts = { ...core, signals, alarms: createAlarms(this, core, signals) };
    if (settings.digestEmail) createDigest(this, settings.digestEmail, this.parts);
    this.apiToken = veflowApi && createFetcher(this, veflowApi, this.parts);
    const dashboard = createDashboard(this, this.parts);

    this.api = gateway.api;
    this.table = storage.table;
    this.bucket = storage.bucket;
    this.topic = messaging.changes.topic;
    this.senderTopic = messaging.senderEvents?.topic;
    this.alarmTopic = this.parts.alarms.topic;
    this.userPool = webConsole?.pool;

    for (const [name, { secretArn }] of storage.tokens) {
      this.output(OUTPUTS.callbackUrl(name), `${gateway.origin}/webhook/${name}`, `Where ${name} posts`);
      this.output(OUTPUTS.tokenSecret(name), secretArn, `Read it with: veflow-webhooks token show ${name}`);
      this.output(OUTPUTS.auth(name), JSON.stringify(settings.senders[name]?.auth), `How ${name} proves itself`);
    }
    const howToSet = `Set it with: veflow-webhooks token set ${API_TOKEN_NAME}`;
    this.output(OUTPUTS.tokenSecret(API_TOKEN_NAME), this.apiToken?.secretArn, howToSet);
    this.output(OUTPUTS.stage, settings.stage, 'The stage');
    this.output(OUTPUTS.operatorUrl, gateway.operatorUrl, 'The operator API, authorised by IAM');
    this.output(OUTPUTS.consoleUrl, webConsole?.url, 'The console, and its redirect URI');
    this.output(OUTPUTS.userPool, this.userPool?.userPoolId, 'Add people with: veflow-webhooks users add');
    this.output(OUTPUTS.table, storage.table.tableName, 'The table in use');
    this.output(OUTPUTS.unusedTable, settings.existingTable && storage.ownTable.tableName, "The stack's own table");
    this.output(OUTPUTS.bucket, storage.bucket.bucketName, 'The bucket in use');
    this.output('EventTopic', this.topic.topicArn, 'Change events');
    this.output('SenderTopic', this.senderTopic?.topicArn, "Configured senders' events");
    this.output(OUTPUTS.alarmTopic, this.alarmTopic.topicArn, 'Alarms');
    this.output('Dashboard', dashboard.dashboardName, 'The CloudWatch dashboard');
    this.output('DomainTarget', gateway.domainName?.regionalDomainName, 'What the custom domain must point at');
  }

  /**
   * Sends events to a queue, each message being the CloudEvent itself. With no type, it sends every change event.
   * What the queue refuses goes to a dead-letter queue, and raises an alarm. The queue may be in another account.
   */
  subscribe(queue: IQueue, ...types: SubscribedType[]): QueueSubscription {
    return new QueueSubscription(queue, this, feedsFor(this.parts.messaging, types), this.parts.alarms);
  }

  /**
   * Posts change events to an HTTPS endpoint, signed by the Standard Webhooks scheme.
   * The name identifies its queue and its secret, so changing the name replaces both.
   */
  forward(name: string, props: ForwardProps): Endpoint {
    const isName = /^[a-z][a-z0-9-]{0,39}$/i.test(name);
    check("An endpoint's name", name, isName, 'up to 40 letters, digits and hyphens, starting with a letter');
    const scope = this.node.tryFindChild('Endpoints') ?? new Construct(this, 'Endpoints');
    const endpoint = new Endpoint(scope, pascalCase(name), props, this.parts);

    this.output(OUTPUTS.endpointQueue(name), endpoint.queue.queueUrl, `The events that wait to be posted to ${name}`);
    this.output(OUTPUTS.endpointSecret(name), endpoint.secret.secretArn, `The key that signs what ${name} is sent`);
    this.endpoints.push(endpoint);
    for (const operator of this.operators) endpoint.grantResend(operator, policyFor(operator, this.api));
    return endpoint;
  }

  /** Allows reading records, positions, the book and the history, but not the exact bytes of a body. */
  grantRead(grantee: IGrantable): Grant {
    return this.grantWithOutputs(grantee, ['execute-api:Invoke'], routeArns(this.api, 'viewer'));
  }

  /** Allows every route, seeing who gets the alarms, and resending events to any endpoint, present or later. */
  grantOperate(grantee: IGrantable): Grant {
    const policy = policyFor(grantee, this.api);
    this.operators.push(grantee);
    return [
      this.grantWithOutputs(grantee, ['execute-api:Invoke'], routeArns(this.api, 'operator')),
      this.allow(grantee, ['sns:ListSubscriptionsByTopic'], [this.alarmTopic.topicArn]),
      ...this.endpoints.map((endpoint) => endpoint.grantResend(grantee, policy)),
    ].reduce((all, grant) => all.combine(grant));
  }

  /** Allows adding, listing and removing the people who may sign in, and setting their roles. */
  grantManageUsers(grantee: IGrantable): Grant {
    if (!this.userPool) throw new Error('grantManageUsers needs the prop console to be true');
    const changes = ['AdminCreateUser', 'AdminDeleteUser', 'AdminAddUserToGroup', 'AdminRemoveUserFromGroup'];
    const actions = [...changes, 'ListUsers', 'ListUsersInGroup'].map((action) => `cognito-idp:${action}`);
    return this.grantWithOutputs(grantee, actions, [this.userPool.userPoolArn]);
  }

  /** Allows showing, rotating and retiring the senders' tokens, and setting that of VeFlow's API without reading it. */
  grantManageTokens(grantee: IGrantable): Grant {
    if (this.apiToken) this.allow(grantee, ['secretsmanager:PutSecretValue'], [this.apiToken.secretArn]);
    const tokens = [...this.parts.storage.tokens.values()];
    for (const secret of [...tokens, this.apiToken])
      secret?.encryptionKey?.grant(grantee, 'kms:Decrypt', 'kms:GenerateDataKey');
    const arns = tokens.map((secret) => secret.secretArn);
    return this.grantWithOutputs(grantee, ['secretsmanager:GetSecretValue', 'secretsmanager:PutSecretValue'], arns);
  }

  /** How many webhooks are FAILED and not dismissed. By default, the maximum of each minute. */
  metricFailedWebhooks(options: MetricOptions = {}): Metric {
    return this.parts.signals.failedNow.with(options);
  }

  /** How many discrepancies are open. By default, the maximum of each minute. */
  metricDiscrepancies(options: MetricOptions = {}): Metric {
    return this.parts.signals.discrepancies.with(options);
  }

  /** How many seconds the oldest unprocessed webhook has waited. By default, the maximum of each minute. */
  metricBacklogAge(options: MetricOptions = {}): Metric {
    return this.parts.signals.oldestReceived.with(options);
  }

  /** The command line finds a stage by reading the stack's outputs. */
  private grantWithOutputs(grantee: IGrantable, actions: string[], resourceArns: string[]): Grant {
    const outputs = this.allow(grantee, ['cloudformation:DescribeStacks'], [Stack.of(this).stackId]);
    return this.allow(grantee, actions, resourceArns).combine(outputs);
  }

  private allow(grantee: IGrantable, actions: string[], resourceArns: string[]): Grant {
    return Grant.addToPrincipal({ grantee: policyFor(grantee, this.api), actions, resourceArns });
  }

  /** A part that this receiver lacks has no value, and gets no output. */
  private output(name: string, value: string | undefined, description: string): void {
    if (value) new CfnOutput(this, `${name}Output`, { key: pascalCase(this.node.id) + name, value, description });
  }
}

export interface WebhookStackProps extends StackProps {
  /** A function, because props such as an existing key must be imported into the stack itself. */
  readonly receiver?: (stack: Stack) => WebhookReceiverProps;
}

export class WebhookStack extends Stack {
  readonly receiver: WebhookReceiver;

  constructor(scope: Construct, id: string, { receiver, ...props }: WebhookStackProps = {}) {
    super(scope, id, { description: 'Receives VeFlow and billing webhooks', ...props });
    const misplaced = PROP_NAMES.find((name) => name in props);
    if (misplaced) throw new Error(`WebhookStack has no prop "${misplaced}". Return it from the prop "receiver"`);
    this.receiver = new WebhookReceiver(this, 'Webhooks', receiver?.(this));
  }
}

/**
 * The prop, or else the profile in the context, which is the one that `serve` and `check` read.
 * A disagreement is only a warning, because an app may give each of its stages a profile of its own.
 */
function deployedProfile(scope: Construct, prop: ProfileOverrides | undefined): ProfileOverrides {
  const context: unknown = scope.node.tryGetContext('veflowProfile');
  if (prop === undefined) return loadProfile(context);
  if (context !== undefined && !agree(prop, context)) {
    Annotations.of(scope).addWarningV2(
      'veflow-webhooks:profilesDiffer',
      'The prop veflowProfile is deployed, but `serve` and `check` use the different one in cdk.json. Remove one of them.',
    );
  }
  return prop;
}

function agree(prop: ProfileOverrides, context: unknown): boolean {
  try {
    return isDeepStrictEqual(loadProfile(prop), loadProfile(context));
  } catch {
    return false;
  }
}
