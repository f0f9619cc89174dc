import { Duration } from 'aws-cdk-lib';
import { type CreateAlarmOptions, type IMetric, Metric, type MetricOptions } from 'aws-cdk-lib/aws-cloudwatch';
import { FilterPattern, MetricFilter } from 'aws-cdk-lib/aws-logs';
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
