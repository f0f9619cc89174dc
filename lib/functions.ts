import { Duration, Stack, TimeZone, Tokenization, Validations } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Schedule as DailySchedule, ScheduleExpression } from 'aws-cdk-lib/aws-scheduler';
import { LambdaInvoke } from 'aws-cdk-lib/aws-scheduler-targets';
import { Construct } from 'constructs';
import { BundledFunction, type BundledFunctionProps } from './bundled-function.ts';
import type { Messaging } from './messaging.ts';
import { type FunctionName, pascalCase } from './names.ts';
import { grantNeeds } from './permissions.ts';
import type { Settings } from './props.ts';
import type { Storage } from './storage.ts';

/** The functions, and what invokes those that the API does not. */
export class Functions extends Construct {
  readonly ingress: BundledFunction;
  readonly operator: BundledFunction;
  readonly closer: BundledFunction;
  readonly consumer: BundledFunction;
  readonly deadLetter: BundledFunction;
  readonly sweeper: BundledFunction;
  readonly retention: BundledFunction | undefined;

  constructor(scope: Construct, id: string, settings: Settings, storage: Storage, messaging: Messaging) {
    super(scope, id);
    const create = (name: FunctionName, environment: Environment) =>
      createFunction(this, pascalCase(name), name, environment, { settings, storage, messaging });
    const intake = { QUEUE_URL: messaging.queue.queueUrl, VEFLOW_PROFILE: JSON.stringify(settings.veflowProfile) };
    const events = { TOPIC_ARN: messaging.changes.topic.topicArn };
    const secretArns = Object.fromEntries(
      [...storage.tokens].map(([provider, secret]) => [provider, secret.secretArn]),
    );

    const senders = messaging.senderEvents && { SENDERS: JSON.stringify(settings.senders) };
    const senderEvents = messaging.senderEvents && { SENDER_TOPIC_ARN: messaging.senderEvents.topic.topicArn };

    this.ingress = create('ingress', { ...intake, ...senders, TOKEN_SECRETS: Stack.of(this).toJsonString(secretArns) });
    this.operator = create('operator', {
      ...intake,
      ...senders,
      ...digestEnvironment(settings),
      PROVIDERS: settings.providers.join(),
      CLOSES_QUEUE_URL: messaging.closes.queueUrl,
    });

    this.closer = create('closer', {
      VEFLOW_PROFILE: intake.VEFLOW_PROFILE,
      ...(settings.fund && { FUND: JSON.stringify(settings.fund) }),
    });
    this.closer.handler.addEventSource(new SqsEventSource(messaging.closes, { batchSize: 1, maxConcurrency: 4 }));

    this.consumer = create('consumer', { ...intake, ...events, ...senderEvents });
    this.consumer.handler.addEventSource(
      new SqsEventSource(messaging.queue, {
        batchSize: 10,
        reportBatchItemFailures: true,
        maxConcurrency: settings.consumerConcurrency,
      }),
    );

    this.deadLetter = create('dead-letter', { QUEUE_URL: intake.QUEUE_URL });
    this.deadLetter.handler.addEventSource(
      new SqsEventSource(messaging.deadLetters, { batchSize: 10, reportBatchItemFailures: true, maxConcurrency: 5 }),
    );

    this.sweeper = create('sweeper', { ...intake, ...events });
    runEvery(Duration.minutes(1), this.sweeper);

    if (settings.retentionDays) {
      this.retention = create('retention', {
        ...intake,
        RETENTION_DAYS: Tokenization.stringifyNumber(settings.retentionDays),
      });
      runEvery(Duration.hours(1), this.retention);
    }
  }
}

type Environment = BundledFunctionProps['environment'];

export interface Resources {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly messaging: Messaging;
}

/** A function that works on the table, with the permissions that it needs. */
export function createFunction(scope: Construct, id: string, name: FunctionName, own: Environment, stack: Resources) {
  const { settings, storage, messaging } = stack;
  const environment = {
    SERVICE_NAME: settings.serviceName,
    TABLE_NAME: storage.table.tableName,
    ...(settings.recoverFrom && { PREVIOUS_TABLE_NAME: settings.recoverFrom.tableName }),
    BUCKET_NAME: storage.bucket.bucketName,
    ...own,
  };
  const created = new BundledFunction(scope, id, { name, settings, environment });
  grantNeeds(name, created, storage, messaging, settings);
  return created;
}

/** For the functions that word the e-mail: its sender, and the operator's route. */
export const digestEnvironment = ({ digestLanguage, retentionDays }: Settings) => ({
  DIGEST_LANGUAGE: digestLanguage,
  ...(retentionDays && { RETENTION_DAYS: Tokenization.stringifyNumber(retentionDays) }),
});

/** The next run is the retry, so a failed or late one is dropped rather than piled on top of it. */
function runEvery(period: Duration, target: BundledFunction): void {
  target.handler.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: period });
  new Rule(target, 'Schedule', { schedule: Schedule.rate(period), targets: [new LambdaFunction(target.handler)] });
}

/** At an hour of São Paulo's. The function itself leaves out the holidays. */
export function runDaily(scope: Construct, handler: IFunction, hour: number, weekDay: string): void {
  const role = new Role(scope, 'SchedulerRole', {
    assumedBy: new ServicePrincipal('scheduler.amazonaws.com', {
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  });
  Validations.of(role).acknowledge({ id: 'AwsSolutions-IAM5', reason: 'It may invoke any version of one function.' });
  new DailySchedule(scope, 'Schedule', {
    schedule: ScheduleExpression.cron({
      minute: '0',
      hour: String(hour),
      weekDay,
      timeZone: TimeZone.AMERICA_SAO_PAULO,
    }),
    target: new LambdaInvoke(handler, { role, maxEventAge: Duration.hours(6) }),
  });
}
