import { Duration, Stack, TimeZone, Tokenization } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Schedule as DailySchedule, ScheduleExpression } from 'aws-cdk-lib/aws-scheduler';
import { LambdaInvoke } from 'aws-cdk-lib/aws-scheduler-targets';
import { Construct } from 'constructs';
import { bundledFunction, type Environment, scopeOf } from './bundled-function.ts';
import { acknowledge } from './checks.ts';
import { type FunctionName, pascalCase } from './names.ts';
import { grantNeeds, type Resources } from './permissions.ts';
import type { Settings } from './props.ts';

/** The functions that every receiver has, and what invokes those that the API does not. */
export function createFunctions(parent: Construct, resources: Resources) {
  const scope = new Construct(parent, 'Functions');
  const { settings, storage, messaging } = resources;
  const create = (name: FunctionName, own: Environment) =>
    createFunction(scope, pascalCase(name), name, own, resources);
  const { VEFLOW_PROFILE, RETENTION_DAYS, ASKS_VEFLOW } = digestEnvironment(settings);
  const QUEUE_URL = messaging.queue.queueUrl;
  const intake = { QUEUE_URL, VEFLOW_PROFILE };
  const TOPIC_ARN = messaging.changes.topic.topicArn;
  const SENDER_TOPIC_ARN = messaging.senderEvents?.topic.topicArn;
  const SENDERS = messaging.senderEvents && JSON.stringify(settings.senders);
  const secretArns = Object.fromEntries([...storage.tokens].map(([provider, secret]) => [provider, secret.secretArn]));

  const ingress = create('ingress', { ...intake, SENDERS, TOKEN_SECRETS: Stack.of(scope).toJsonString(secretArns) });
  const operator = create('operator', {
    ...intake,
    SENDERS,
    ...digestEnvironment(settings),
    PROVIDERS: settings.providers.join(),
    CLOSES_QUEUE_URL: messaging.closes.queueUrl,
  });

  const closer = create('closer', { VEFLOW_PROFILE, FUND: JSON.stringify(settings.fund) });
  closer.addEventSource(new SqsEventSource(messaging.closes, { batchSize: 1, maxConcurrency: 4 }));

  const maxConcurrency = settings.consumerConcurrency;
  const batches = { batchSize: 10, reportBatchItemFailures: true };
  const consumer = create('consumer', { ...intake, TOPIC_ARN, SENDER_TOPIC_ARN });
  consumer.addEventSource(new SqsEventSource(messaging.queue, { ...batches, maxConcurrency }));

  const deadLetter = create('dead-letter', { QUEUE_URL });
  deadLetter.addEventSource(new SqsEventSource(messaging.deadLetters, { ...batches, maxConcurrency: 5 }));

  runEvery(Duration.minutes(1), create('sweeper', { ...intake, TOPIC_ARN, ASKS_VEFLOW }));

  const retention = RETENTION_DAYS ? create('retention', { ...intake, RETENTION_DAYS }) : undefined;
  if (retention) runEvery(Duration.hours(1), retention);
  return { ingress, operator, closer, consumer, deadLetter, retention };
}

export type Functions = ReturnType<typeof createFunctions>;

/** A function that works on the table, with the permissions that it needs. */
export function createFunction(scope: Construct, id: string, name: FunctionName, own: Environment, stack: Resources) {
  const { settings, storage } = stack;
  const handler = bundledFunction(scope, id, name, settings, {
    TABLE_NAME: storage.table.tableName,
    PREVIOUS_TABLE_NAME: settings.recoverFrom?.tableName,
    BUCKET_NAME: storage.bucket.bucketName,
    ...own,
  });
  grantNeeds(name, handler, stack);
  return handler;
}

/** What it takes to word the morning e-mail, which both its sender and the operator's route do. */
export const digestEnvironment = ({ digestLanguage, retentionDays, veflowProfile, veflowApi }: Settings) => ({
  DIGEST_LANGUAGE: digestLanguage,
  VEFLOW_PROFILE: JSON.stringify(veflowProfile),
  RETENTION_DAYS: retentionDays ? Tokenization.stringifyNumber(retentionDays) : undefined,
  ASKS_VEFLOW: veflowApi && 'true',
});

/** The next run is the retry, so a failed or late one is dropped rather than piled on top of it. */
function runEvery(period: Duration, handler: IFunction): void {
  handler.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: period });
  new Rule(scopeOf(handler), 'Schedule', { schedule: Schedule.rate(period), targets: [new LambdaFunction(handler)] });
}

/** At an hour of São Paulo's. The function itself leaves out the holidays. */
export function runDaily(scope: Construct, handler: IFunction, hour: number, weekDay: string): void {
  const conditions = { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } };
  const assumedBy = new ServicePrincipal('scheduler.amazonaws.com', { conditions });
  const role = new Role(scope, 'SchedulerRole', { assumedBy });
  acknowledge(role, 'IAM5', 'It may invoke any version of one function.');
  const timeZone = TimeZone.AMERICA_SAO_PAULO;
  new DailySchedule(scope, 'Schedule', {
    schedule: ScheduleExpression.cron({ minute: '0', hour: String(hour), weekDay, timeZone }),
    target: new LambdaInvoke(handler, { role, maxEventAge: Duration.hours(6) }),
  });
}
