import { Duration, Stack, Tokenization } from 'aws-cdk-lib';
import {
  Alarm,
  ComparisonOperator,
  type CreateAlarmOptions,
  type IMetric,
  MathExpression,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { letAlarmsUse } from '../encryption.ts';
import type { Core } from '../gateway.ts';
import { pascalCase } from '../names.ts';
import { MINUTE, type Signals } from './signals.ts';

/** What each alarm tells whoever gets it, by its heading in docs/runbook.md. */
const ADVICE = {
  'Failed webhooks':
    'A webhook is FAILED. List them with `veflow-webhooks list --status FAILED`, fix the cause, then replay or dismiss each.',
  Discrepancies:
    'The book may be wrong: a notification never came, or figures disagree. List them with `veflow-webhooks discrepancies`.',
  'New discrepancies': 'A discrepancy has just opened. List them with `veflow-webhooks discrepancies`.',
  'Server errors':
    'The API answered 5xx. VeFlow gives up after 15 seconds, so read the ingress log and import what was lost.',
  'Wrong paths':
    'A POST to a path that is no callback got 404. If it was a sender, correct its URL and import what was lost.',
  'Large bodies':
    'A body passed 80% of the limit. A larger one would be refused, perhaps with no trace, so ask the sender to split them.',
  'Gateway refusals':
    'The gateway answered 413 or 429. Read the access log, raise the throttle if need be, and import what was lost.',
  'Stuck backlog': 'A webhook has been RECEIVED for 15 minutes. Look for "attempt failed" in the consumer log.',
  'Parked deliveries':
    'Deliveries are being parked in S3, and are safe there. Check the health and the throttling of DynamoDB.',
  'Dead sweeper':
    'No sweep has completed for 5 minutes, so stranded work waits and the gauges may be old. Read the sweeper log.',
  'Dead dead-letter handler':
    'A dead letter has waited 10 minutes, so a failure is not being marked FAILED. Read the dead-letter log.',
  'Failing dead-letter handler':
    'The dead-letter handler could not mark a failure FAILED. Read "attempt failed" in the dead-letter log.',
  'Mass removal':
    "One list removed most of a large contract's URs. If VeFlow lists only what changed, correct the profile and rebuild.",
  'Failed rebuild':
    'A rebuild did not finish. Look for "rebuild failed" in the consumer and dead-letter logs, then ask for it again.',
  'Killed close': 'The function that makes closes and extracts died. It tries again by itself. Read the closer log.',
  'Failing retention': 'Old records have not been deleted for 3 hours. Nothing is lost. Read the retention log.',
  'Undelivered events':
    "A subscriber's queue refused an event. Check that queue's policy and key, then resend what it missed.",
  'Unsent digest':
    'The morning e-mail could not be sent. Read the digest log. `veflow-webhooks digest --day DAY` prints it.',
  'Unchecked book':
    "Asking VeFlow for the whole book failed, or a banking evening's run never ended. `veflow-webhooks fetch` tries again, and says what fails.",
};

const AFTER_REFUSAL: Record<string, string> = {
  veflow: 'VeFlow does not retry a 401, so import what was lost.',
  billing_interface: 'Asaas retries, and pauses its queue after 15 failures: resume it there within 14 days.',
};

const SILENT = {
  comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
  treatMissingData: TreatMissingData.BREACHING,
};

/** For a gauge of the sweeper's. A sweep that is missed must not clear the alarm. */
export const LASTING = { treatMissingData: TreatMissingData.IGNORE };

const [FIVE_MINUTES, HOUR] = [Duration.minutes(5), Duration.hours(1)];

/** Unless these say otherwise, an alarm goes off on one occurrence in one minute. */
type Tuning = Partial<CreateAlarmOptions> & { readonly scope?: Construct; readonly provider?: string };

/** The alarm topic, and the alarms that every receiver has. */
export function createAlarms(parent: Construct, { settings, messaging, functions }: Core, signals: Signals) {
  const own = new Construct(parent, 'Alarms');
  const topic = settings.alarmTopic ?? createTopic(own, settings.encryptionKey);
  if (settings.alarmEmail) topic.addSubscription(new EmailSubscription(settings.alarmEmail));
  /** Those in the receiver's own stack, which its dashboard can show. */
  const all: Alarm[] = [];

  function add(section: string, advice: string, metric: IMetric, { scope = own, provider = '', ...tuning }: Tuning) {
    const alarm = new Alarm(scope, pascalCase(`${section} ${provider}`), {
      alarmDescription: `${advice} Runbook: docs/runbook.md#${section.toLowerCase().replaceAll(' ', '-')}`,
      metric,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...tuning,
    });
    alarm.addAlarmAction(new SnsAction(topic));
    if (Stack.of(scope) === Stack.of(own)) all.push(alarm);
  }
  const watch = (section: keyof typeof ADVICE, metric: IMetric, tuning: Tuning = {}) =>
    add(section, ADVICE[section], metric, tuning);

  const { metric, parked, parkedWaiting: waiting } = signals;
  watch('Failed webhooks', signals.failedNow, LASTING);
  watch('Discrepancies', signals.discrepancies, LASTING);
  watch('New discrepancies', metric('sweep', 'NewDiscrepancies', {}));
  watch('Server errors', signals.serverErrors);
  for (const provider of settings.providers) {
    const advice = `A delivery for ${provider} got 401. If it was the real sender, give it the token. ${AFTER_REFUSAL[provider] ?? 'If it chooses its own secret, give that to `token set`. Then have it send again what was refused.'}`;
    add('Wrong tokens', advice, metric('delivery', 'Unauthorized', { provider }), { provider });
  }
  watch('Wrong paths', metric('intake', 'WrongPaths', {}));
  watch('Large bodies', metric('intake', 'LargeBodies', {}));
  watch('Gateway refusals', signals.gatewayRefusals);
  watch('Stuck backlog', signals.oldestReceived, { threshold: 900 });
  watch('Parked deliveries', sumOf({ parked, waiting }, MINUTE));
  watch('Dead sweeper', metric('sweep', 'Sweeps', {}), { ...SILENT, evaluationPeriods: 5 });
  const deadLetterAge = messaging.deadLetters.metricApproximateAgeOfOldestMessage({ period: MINUTE });
  watch('Dead dead-letter handler', deadLetterAge, { threshold: 600 });
  // SQS leaves a message that has often been received out of its age metric, and reported failures are not errors.
  watch('Failing dead-letter handler', metric('processing', 'FailedDeadLetters', {}));
  watch('Mass removal', metric('processing', 'MassRemovals', {}));
  watch('Failed rebuild', metric('processing', 'FailedRebuilds', {}));
  // Lambda dates an error by the start of its invocation, which may be 15 minutes before it is counted.
  const inHalfAnHour = { evaluationPeriods: 6, datapointsToAlarm: 1 };
  watch('Killed close', functions.closer.metricErrors({ period: FIVE_MINUTES }), inHalfAnHour);
  // This covers every subscription, also one made by hand or from another account.
  const refused = messaging.feeds.flatMap(({ topic }, index) => [
    [`failed${index}`, topic.metricNumberOfNotificationsFailed()],
    [`redriven${index}`, topic.metric('NumberOfNotificationsRedrivenToDlq', { statistic: 'Sum' })],
  ]);
  watch('Undelivered events', sumOf(Object.fromEntries(refused), FIVE_MINUTES));
  if (functions.retention)
    watch('Failing retention', functions.retention.metricErrors({ period: HOUR }), { evaluationPeriods: 3 });
  const hours = settings.silenceHours ?? 0;
  for (const provider of hours ? settings.providers : []) {
    const advice = `Nothing has come from ${provider} for ${Tokenization.stringifyNumber(hours)} hours. Ask it whether its deliveries are failing.`;
    const deliveries = metric('delivery', 'Deliveries', { provider }).with({ period: HOUR });
    add('Silence', advice, deliveries, { ...SILENT, provider, evaluationPeriods: hours });
  }

  function watchDeadLetters(scope: Construct, queue: IQueue, subscriber: string): void {
    const advice = `Events did not reach ${subscriber}. Fix the cause, resend them, then purge ${queue.queueName}.`;
    const undelivered = queue.metricApproximateNumberOfMessagesVisible({ period: FIVE_MINUTES });
    add('Undelivered events', advice, undelivered, { scope });
  }

  function watchEndpoint(scope: Construct, queue: IQueue, name: string): void {
    const advice = `Events for ${name} have been waiting for 15 minutes. Read "forwarding failed" in its forwarder's log.`;
    add('Stuck endpoint', advice, isStuck(queue), { scope, evaluationPeriods: 3 });
  }

  return { topic, all, watch, watchDeadLetters, watchEndpoint };
}

export type Alarms = ReturnType<typeof createAlarms>;

/** What the optional parts of a receiver are built on. */
export interface Watched extends Core {
  readonly signals: Signals;
  readonly alarms: Alarms;
}

const sumOf = (usingMetrics: Record<string, IMetric>, period: Duration) =>
  new MathExpression({ expression: 'SUM(METRICS())', usingMetrics, period });

/** SQS may leave a message that keeps failing out of the age, so retrying with nothing delivered counts too. */
const isStuck = (queue: IQueue) =>
  new MathExpression({
    expression: 'IF(FILL(age, 0) >= 300 OR (FILL(retrying, 0) > 0 AND FILL(delivered, 0) == 0), 1, 0)',
    usingMetrics: {
      age: queue.metricApproximateAgeOfOldestMessage(),
      retrying: queue.metricApproximateNumberOfMessagesNotVisible(),
      delivered: queue.metricNumberOfMessagesDeleted(),
    },
    period: FIVE_MINUTES,
  });

/** Encrypted only under a customer's key: CloudWatch cannot use `alias/aws/sns`, and an alarm holds no data of a sender's. */
function createTopic(scope: Construct, masterKey: IKey | undefined): ITopic {
  if (masterKey) letAlarmsUse(masterKey, scope);
  const topic = new Topic(scope, 'Topic', { enforceSSL: true, masterKey });
  // `enforceSSL` replaces the default policy, which is what would have let CloudWatch in.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  return topic;
}
