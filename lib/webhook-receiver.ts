import { isDeepStrictEqual } from 'node:util';
import { Annotations, CfnOutput, Names, Stack, type StackProps } from 'aws-cdk-lib';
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
import { WebConsole } from './console/web-console.ts';
import { Digest } from './digest.ts';
import { letLogsUse } from './encryption.ts';
import { Endpoint, type ForwardProps } from './endpoint.ts';
import { Fetcher } from './fetcher.ts';
import { Functions } from './functions.ts';
import { Gateway } from './gateway.ts';
import { Messaging, type SubscribedType } from './messaging.ts';
import { Alarms } from './monitoring/alarms.ts';
import { Overview } from './monitoring/overview.ts';
import { Signals } from './monitoring/signals.ts';
import { LOCAL_CONTEXT, OUTPUTS, pascalCase } from './names.ts';
import { loadProfile, loadSenders, loadVeflowApi } from './profile-file.ts';
import { PROP_NAMES, type Settings, settingsOf, type WebhookReceiverProps } from './props.ts';
import { policyFor, routeArns } from './route-grants.ts';
import { Storage } from './storage.ts';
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

  private readonly settings: Settings;
  private readonly tokens: Storage['tokens'];
  private readonly apiToken: ISecret | undefined;
  private readonly messaging: Messaging;
  private readonly signals: Signals;
  private readonly alarms: Alarms;
  private readonly endpoints: Endpoint[] = [];
  private readonly operators: IGrantable[] = [];

  constructor(scope: Construct, id: string, props: WebhookReceiverProps = {}) {
    super(scope, id);
    const settings = settingsOf(
      {
        ...props,
        senders: props.senders ?? loadSenders(this.node.tryGetContext('senders')),
        veflowProfile: deployedProfile(this, props.veflowProfile),
      },
      this.node.tryGetContext(LOCAL_CONTEXT) === true,
    );
    const storage = new Storage(this, 'Storage', settings);
    if (settings.encryptionKey) letLogsUse(settings.encryptionKey, this);
    const messaging = new Messaging(this, 'Messaging', settings);
    const functions = new Functions(this, 'Functions', settings, storage, messaging);
    const gateway = new Gateway(this, 'Gateway', settings, functions);
    const webConsole = settings.console
      ? new WebConsole(this, 'Console', settings.console, { settings, storage, functions, gateway })
      : undefined;
    const signals = new Signals(this, 'Signals', { settings, gateway, functions, messaging });
    const alarms = new Alarms(this, 'Alarms', signals);
    const email = settings.digestEmail;
    const digest = email ? new Digest(this, 'Digest', { email, settings, storage, messaging, alarms }) : undefined;
    const api = props.veflowApi ?? loadVeflowApi(this.node.tryGetContext('veflowApi'));

    const fetcher = api && new Fetcher(this, 'Fetcher', { api, signals, settings, storage, messaging, alarms });
    const { dashboard } = new Overview(this, 'Overview', signals, alarms.all);

    // Both word the morning e-mail, which tells of the evening's fetch.
    if (fetcher)
      for (const one of [functions.operator, digest?.sender]) one?.handler.addEnvironment('ASKS_VEFLOW', 'true');

    this.api = gateway.api;
    this.table = storage.table;
    this.bucket = storage.bucket;
    this.topic = messaging.changes.topic;
    this.senderTopic = messaging.senderEvents?.topic;
    this.alarmTopic = alarms.topic;
    this.userPool = webConsole?.userPool;
    this.settings = settings;
    this.tokens = storage.tokens;
    this.apiToken = fetcher?.token;
    this.messaging = messaging;
    this.signals = signals;
    this.alarms = alarms;

    for (const [provider, secret] of storage.tokens) {
      this.output(OUTPUTS.callbackUrl(provider), gateway.callbackUrl(provider), `Where ${provider} posts`);
      this.output(
        OUTPUTS.tokenSecret(provider),
        secret.secretArn,
        `Read it with: veflow-webhooks token show ${provider}`,
      );
    }
    if (fetcher)
      this.output(
        OUTPUTS.tokenSecret(API_TOKEN_NAME),
        fetcher.token.secretArn,
        `Set it with: veflow-webhooks token set ${API_TOKEN_NAME}`,
      );
    for (const [name, { auth }] of Object.entries(settings.senders)) {
      this.output(OUTPUTS.auth(name), JSON.stringify(auth), `How ${name} proves itself`);
    }
    this.output(OUTPUTS.stage, settings.stage, 'The stage');
    this.output(OUTPUTS.operatorUrl, gateway.operatorUrl, 'The operator API, authorised by IAM');
    if (webConsole) this.output(OUTPUTS.consoleUrl, webConsole.url, 'The console, and its redirect URI');
    if (this.userPool)
      this.output(OUTPUTS.userPool, this.userPool.userPoolId, 'Add people with: veflow-webhooks users add');
    this.output(OUTPUTS.table, storage.table.tableName, 'The table in use');
    if (settings.existingTable) this.output(OUTPUTS.unusedTable, storage.ownTable.tableName, "The stack's own table");
    this.output(OUTPUTS.bucket, storage.bucket.bucketName, 'The bucket in use');
    this.output('EventTopic', this.topic.topicArn, 'Change events');
    if (this.senderTopic) this.output('SenderTopic', this.senderTopic.topicArn, "Configured senders' events");
    this.output(OUTPUTS.alarmTopic, this.alarmTopic.topicArn, 'Alarms');
    this.output('Dashboard', dashboard.dashboardName, 'The CloudWatch dashboard');
    if (gateway.domainName)
      this.output('DomainTarget', gateway.domainName.regionalDomainName, 'What the custom domain must point at');
  }

  /**
   * Sends events to a queue, each message being the CloudEvent itself. With no type, it sends every change event.
   * What the queue refuses goes to a dead-letter queue, and raises an alarm. The queue may be in another account.
   */
  subscribe(queue: IQueue, ...types: SubscribedType[]): QueueSubscription {
    const feeds = this.messaging.feedsFor(types);
    return new QueueSubscription(queue, Names.uniqueId(this), {
      receiverStack: Stack.of(this),
      feeds,
      alarms: this.alarms,
    });
  }

  /**
   * Posts change events to an HTTPS endpoint, signed by the Standard Webhooks scheme.
   * The name identifies its queue and its secret, so changing the name replaces both.
   */
  forward(name: string, props: ForwardProps): Endpoint {
    const isName = /^[a-z][a-z0-9-]{0,39}$/i.test(name);
    check("An endpoint's name", name, isName, 'up to 40 letters, digits and hyphens, starting with a letter');
    const { settings, messaging, alarms } = this;
    const scope = this.node.tryFindChild('Endpoints') ?? new Construct(this, 'Endpoints');
    const endpoint = new Endpoint(scope, pascalCase(name), props, { settings, messaging, alarms });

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
    const actions = [
      'AdminCreateUser',
      'AdminDeleteUser',
      'AdminAddUserToGroup',
      'AdminRemoveUserFromGroup',
      'ListUsers',
      'ListUsersInGroup',
    ];
    return this.grantWithOutputs(
      grantee,
      actions.map((action) => `cognito-idp:${action}`),
      [this.userPool.userPoolArn],
    );
  }

  /** Allows showing, rotating and retiring the senders' tokens, and setting that of VeFlow's API without reading it. */
  grantManageTokens(grantee: IGrantable): Grant {
    if (this.apiToken) this.allow(grantee, ['secretsmanager:PutSecretValue'], [this.apiToken.secretArn]);
    for (const secret of [...this.tokens.values(), this.apiToken])
      secret?.encryptionKey?.grant(grantee, 'kms:Decrypt', 'kms:GenerateDataKey');
    const resourceArns = [...this.tokens.values()].map((secret) => secret.secretArn);
    return this.grantWithOutputs(
      grantee,
      ['secretsmanager:GetSecretValue', 'secretsmanager:PutSecretValue'],
      resourceArns,
    );
  }

  /** How many webhooks are FAILED and not dismissed. By default, the maximum of each minute. */
  metricFailedWebhooks(options: MetricOptions = {}): Metric {
    return this.signals.failedNow.with(options);
  }

  /** How many discrepancies are open. By default, the maximum of each minute. */
  metricDiscrepancies(options: MetricOptions = {}): Metric {
    return this.signals.discrepancies.with(options);
  }

  /** How many seconds the oldest unprocessed webhook has waited. By default, the maximum of each minute. */
  metricBacklogAge(options: MetricOptions = {}): Metric {
    return this.signals.oldestReceived.with(options);
  }

  /** The command line finds a stage by reading the stack's outputs. */
  private grantWithOutputs(grantee: IGrantable, actions: string[], resourceArns: string[]): Grant {
    const outputs = this.allow(grantee, ['cloudformation:DescribeStacks'], [Stack.of(this).stackId]);
    return this.allow(grantee, actions, resourceArns).combine(outputs);
  }

  private allow(grantee: IGrantable, actions: string[], resourceArns: string[]): Grant {
    return Grant.addToPrincipal({ grantee: policyFor(grantee, this.api), actions, resourceArns });
  }

  private output(name: string, value: string, description: string): void {
    new CfnOutput(this, `${name}Output`, { key: pascalCase(this.node.id) + name, value, description });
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
