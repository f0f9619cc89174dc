import { Duration } from 'aws-cdk-lib';
import {
  type CreateAlarmOptions,
  type IMetric,
  MathExpression,
  Metric,
  type MetricOptions,
} from 'aws-cdk-lib/aws-cloudwatch';
import { FilterPattern, MetricFilter } from 'aws-cdk-lib/aws-logs';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { type Dimensions, type MetricGroup, type MetricName, NAMESPACE } from '../../lambdas/telemetry/catalogue.ts';
import type { Functions } from '../functions.ts';
import type { ACCESS_LOG_FIELDS, Gateway } from '../gateway.ts';
import type { Messaging } from '../messaging.ts';
import type { Settings } from '../props.ts';

export const MINUTE = Duration.minutes(1);

/** The ingress's routes as the access log names them. It has a dash for a request that was refused before routing. */
const DELIVERY_ROUTES = ['POST /webhook/*', 'POST /{proxy+}', 'POST /', '-'];

const isOneOf = (field: keyof typeof ACCESS_LOG_FIELDS, values: string[]) =>
  FilterPattern.any(...values.map((value) => FilterPattern.stringValue(`$.${field}`, '=', value)));

export interface Watched {
  readonly settings: Settings;
  readonly gateway: Gateway;
  readonly functions: Functions;
  readonly messaging: Messaging;
}

/** The metrics that both the dashboard and the alarms draw on. */
export class Signals extends Construct {
  readonly watched: Watched;
  readonly failedNow: Metric;
  readonly discrepancies: Metric;
  readonly discrepancyReais: Metric;
  readonly oldestReceived: Metric;
  readonly parked: Metric;
  readonly parkedWaiting: Metric;
  readonly serverErrors: Metric;
  /** Deliveries that the gateway turned away, and that no function ever saw. */
  readonly gatewayRefusals: Metric;

  constructor(scope: Construct, id: string, watched: Watched) {
    super(scope, id);
    this.watched = watched;
    const gauge = { statistic: 'Maximum' };
    this.failedNow = this.metric('sweep', 'FailedWebhooks', {}, { ...gauge, label: 'FAILED' });
    this.discrepancies = this.metric('sweep', 'Discrepancies', {}, { ...gauge, label: 'Open' });
    this.discrepancyReais = this.metric('sweep', 'DiscrepancyReais', {}, { ...gauge, label: 'R$' });
    this.oldestReceived = this.metric('sweep', 'OldestReceivedAge', {}, { ...gauge, label: 'Seconds' });
    this.parked = this.metric('intake', 'Parked', {}, { label: 'Parked' });
    this.parkedWaiting = this.metric('sweep', 'ParkedWaiting', {}, { ...gauge, label: 'Still parked' });
    this.serverErrors = watched.gateway.stage.metricServerError({ period: MINUTE, label: '5xx' });

    this.gatewayRefusals = new MetricFilter(this, 'GatewayRefusals', {
      logGroup: watched.gateway.accessLogs,
      filterPattern: FilterPattern.all(isOneOf('status', ['413', '429']), isOneOf('route', DELIVERY_ROUTES)),
      // A metric filter cannot set a fixed dimension, so the stage goes in the namespace.
      metricNamespace: `${NAMESPACE}/${watched.settings.serviceName}`,
      metricName: 'GatewayRefusals',
    }).metric({ statistic: 'Sum', period: MINUTE, label: '413 and 429' });
  }

  /** A metric from the catalogue: by default its sum for each minute. */
  metric<G extends MetricGroup>(
    _group: G,
    metricName: MetricName<G>,
    dimensions: Dimensions<G>,
    options?: MetricOptions,
  ): Metric {
    const dimensionsMap = { service: this.watched.settings.serviceName, ...dimensions };
    return new Metric({
      namespace: NAMESPACE,
      metricName,
      dimensionsMap,
      statistic: 'Sum',
      period: MINUTE,
      ...options,
    });
  }
}

/** A metric that has an alarm. */
export interface Watch extends Partial<CreateAlarmOptions> {
  /** Its heading in docs/runbook.md. */
  readonly section: string;
  readonly provider?: string;
  readonly advice: string;
  readonly metric: IMetric;
}

const period = Duration.minutes(5);

/** Covers every subscription, also one made by hand or from another account. */
export function watchTopics(topics: readonly ITopic[]): Watch {
  return {
    section: 'Undelivered events',
    advice: "A subscriber's queue refused an event. Check that queue's policy and key, then resend what it missed.",
    metric: new MathExpression({
      expression: 'SUM(METRICS())',
      usingMetrics: Object.fromEntries(
        topics.flatMap((topic, index) => [
          [`failed${index}`, topic.metricNumberOfNotificationsFailed()],
          [`redriven${index}`, topic.metric('NumberOfNotificationsRedrivenToDlq', { statistic: 'Sum' })],
        ]),
      ),
      period,
    }),
  };
}

export function watchDeadLetters(deadLetters: IQueue, subscriber: string): Watch {
  return {
    section: 'Undelivered events',
    advice: `Events did not reach ${subscriber}. Fix the cause, resend them, then purge ${deadLetters.queueName}.`,
    metric: deadLetters.metricApproximateNumberOfMessagesVisible({ period }),
  };
}

export function watchEndpoint(queue: IQueue, name: string): Watch {
  return {
    section: 'Stuck endpoint',
    advice: `Events for ${name} have been waiting for 15 minutes. Read "forwarding failed" in its forwarder's log.`,
    // SQS may leave a message that keeps failing out of the age, so retrying with nothing delivered counts too.
    metric: new MathExpression({
      expression: 'IF(FILL(age, 0) >= 300 OR (FILL(retrying, 0) > 0 AND FILL(delivered, 0) == 0), 1, 0)',
      usingMetrics: {
        age: queue.metricApproximateAgeOfOldestMessage(),
        retrying: queue.metricApproximateNumberOfMessagesNotVisible(),
        delivered: queue.metricNumberOfMessagesDeleted(),
      },
      period,
    }),
    evaluationPeriods: 3,
  };
}
