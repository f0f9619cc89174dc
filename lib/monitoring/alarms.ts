import { Duration, Stack, Tokenization } from 'aws-cdk-lib';
import { Alarm, ComparisonOperator, MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { letAlarmsUse } from '../encryption.ts';
import { pascalCase } from '../names.ts';
import { MINUTE, type Signals, type Watch, watchTopics } from './signals.ts';

const AFTER_REFUSAL: Record<string, string> = {
  veflow: 'VeFlow does not retry a 401, so import what was lost.',
  billing_interface: 'Asaas retries, and pauses its queue after 15 failures: resume it there within 14 days.',
};

const SILENT = {
  comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
  treatMissingData: TreatMissingData.BREACHING,
};

/** Unless a watch says otherwise, it alarms on one occurrence in one minute. */
function watchesOf(signals: Signals): (Watch | undefined)[] {
  const { settings, messaging, functions } = signals.watched;
  return [
    {
      section: 'Failed webhooks',
      advice:
        'A webhook is FAILED. List them with `veflow-webhooks list --status FAILED`, fix the cause, then replay or dismiss each.',
      metric: signals.failedNow,
      // A sweep that is missed must not clear the alarm.
      treatMissingData: TreatMissingData.IGNORE,
    },
    {
      section: 'Discrepancies',
      advice:
        'The book may be wrong: a notification never came, or figures disagree. List them with `veflow-webhooks discrepancies`.',
      metric: signals.discrepancies,
      treatMissingData: TreatMissingData.IGNORE,
    },
    {
      section: 'New discrepancies',
      advice: 'A discrepancy has just opened. List them with `veflow-webhooks discrepancies`.',
      metric: signals.metric('sweep', 'NewDiscrepancies', {}),
    },
    {
      section: 'Server errors',
      advice:
        'The API answered 5xx. VeFlow gives up after 15 seconds, so read the ingress log and import what was lost.',
      metric: signals.serverErrors,
    },
    ...settings.providers.map((provider) => ({
      section: 'Wrong tokens',
      provider,
      advice: `A delivery for ${provider} got 401. If it was the real sender, give it the token. ${AFTER_REFUSAL[provider] ?? 'If it chooses its own secret, give that to `token set`. Then have it send again what was refused.'}`,
      metric: signals.metric('delivery', 'Unauthorized', { provider }),
    })),
    {
      section: 'Wrong paths',
      advice:
        'A POST to a path that is no callback got 404. If it was a sender, correct its URL and import what was lost.',
      metric: signals.metric('intake', 'WrongPaths', {}),
    },
    {
      section: 'Large bodies',
      advice:
        'A body passed 80% of the limit. A larger one would be refused, perhaps with no trace, so ask the sender to split them.',
      metric: signals.metric('intake', 'LargeBodies', {}),
    },
    {
      section: 'Gateway refusals',
      advice:
        'The gateway answered 413 or 429. Read the access log, raise the throttle if need be, and import what was lost.',
      metric: signals.gatewayRefusals,
    },
    {
      section: 'Stuck backlog',
      advice: 'A webhook has been RECEIVED for 15 minutes. Look for "attempt failed" in the consumer log.',
      metric: signals.oldestReceived,
      threshold: 900,
    },
    {
      section: 'Parked deliveries',
      advice: 'Deliveries are being parked in S3, and are safe there. Check the health and the throttling of DynamoDB.',
      metric: new MathExpression({
        expression: 'SUM(METRICS())',
        usingMetrics: { parked: signals.parked, waiting: signals.parkedWaiting },
        period: MINUTE,
      }),
    },
    {
      section: 'Dead sweeper',
      advice:
        'No sweep has completed for 5 minutes, so stranded work waits and the gauges may be old. Read the sweeper log.',
      metric: signals.metric('sweep', 'Sweeps', {}),
      ...SILENT,
      evaluationPeriods: 5,
    },
    {
      section: 'Dead dead-letter handler',
      advice: 'A dead letter has waited 10 minutes, so a failure is not being marked FAILED. Read the dead-letter log.',
      metric: messaging.deadLetters.metricApproximateAgeOfOldestMessage({ period: MINUTE }),
      threshold: 600,
    },
    {
      // SQS leaves a message that has often been received out of its age metric, and reported failures are not errors.
      section: 'Failing dead-letter handler',
      advice: 'The dead-letter handler could not mark a failure FAILED. Read "attempt failed" in the dead-letter log.',
      metric: signals.metric('processing', 'FailedDeadLetters', {}),
    },
    {
      section: 'Mass removal',
      advice:
        "One list removed most of a large contract's URs. If VeFlow lists only what changed, correct the profile and rebuild.",
      metric: signals.metric('processing', 'MassRemovals', {}),
    },
    {
      section: 'Failed rebuild',
      advice:
        'A rebuild did not finish. Look for "rebuild failed" in the consumer and dead-letter logs, then ask for it again.',
      metric: signals.metric('processing', 'FailedRebuilds', {}),
    },
    {
      section: 'Killed close',
      advice: 'The function that makes closes and extracts died. It tries again by itself. Read the closer log.',
      metric: functions.closer.handler.metricErrors({ period: Duration.minutes(5) }),
      // Lambda dates an error by the start of its invocation, which may be 15 minutes before it is counted.
      evaluationPeriods: 6,
      datapointsToAlarm: 1,
    },
    watchTopics(messaging.feeds.map(({ topic }) => topic)),
    functions.retention && {
      section: 'Failing retention',
      advice: 'Old records have not been deleted for 3 hours. Nothing is lost. Read the retention log.',
      metric: functions.retention.handler.metricErrors({ period: Duration.hours(1) }),
      evaluationPeriods: 3,
    },
    ...(settings.silenceHours ? settings.providers : []).map((provider) => ({
      section: 'Silence',
      provider,
      advice: `Nothing has come from ${provider} for ${Tokenization.stringifyNumber(settings.silenceHours ?? 0)} hours. Ask it whether its deliveries are failing.`,
      metric: signals.metric('delivery', 'Deliveries', { provider }, { period: Duration.hours(1) }),
      ...SILENT,
      evaluationPeriods: settings.silenceHours,
    })),
  ];
}

export class Alarms extends Construct {
  readonly topic: ITopic;
  /** Those in the receiver's own stack, which its dashboard can show. */
  readonly all: Alarm[] = [];

  constructor(scope: Construct, id: string, signals: Signals) {
    super(scope, id);
    const { alarmTopic, alarmEmail, encryptionKey } = signals.watched.settings;
    this.topic = alarmTopic ?? this.createTopic(encryptionKey);
    if (alarmEmail) this.topic.addSubscription(new EmailSubscription(alarmEmail));
    for (const watch of watchesOf(signals)) if (watch) this.add(this, watch);
  }

  add(scope: Construct, { section, provider = '', advice, ...options }: Watch): void {
    const alarm = new Alarm(scope, pascalCase(`${section} ${provider}`), {
      alarmDescription: `${advice} Runbook: docs/runbook.md#${section.toLowerCase().replaceAll(' ', '-')}`,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...options,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    if (Stack.of(scope) === Stack.of(this)) this.all.push(alarm);
  }

  /** Encrypted only under a customer's key: CloudWatch cannot use `alias/aws/sns`, and an alarm holds no data of a sender's. */
  private createTopic(masterKey: IKey | undefined): Topic {
    if (masterKey) letAlarmsUse(masterKey, this);
    const topic = new Topic(this, 'Topic', { enforceSSL: true, masterKey });
    // `enforceSSL` replaces the default policy, which is what would have let CloudWatch in.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    return topic;
  }
}
