import { Duration } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { FilterPattern, MetricFilter } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { type Dimensions, type MetricGroup, type MetricName, NAMESPACE } from '../../lambdas/telemetry/catalogue.ts';
import type { ACCESS_LOG_FIELDS, Core } from '../gateway.ts';

export const MINUTE = Duration.minutes(1);

/** The ingress's routes as the access log names them. It has a dash for a request that was refused before routing. */
const DELIVERY_ROUTES = ['POST /webhook/*', 'POST /{proxy+}', 'POST /', '-'];

const isOneOf = (field: keyof typeof ACCESS_LOG_FIELDS, values: string[]) =>
  FilterPattern.any(...values.map((value) => FilterPattern.stringValue(`$.${field}`, '=', value)));

/** The metrics that both the dashboard and the alarms draw on. */
export function createSignals(parent: Construct, { settings, gateway }: Core) {
  /** A metric from the catalogue: by default its sum for each minute. */
  function metric<G extends MetricGroup>(_group: G, metricName: MetricName<G>, dimensions: Dimensions<G>): Metric {
    const dimensionsMap = { service: settings.serviceName, ...dimensions };
    return new Metric({ namespace: NAMESPACE, metricName, dimensionsMap, statistic: 'Sum', period: MINUTE });
  }
  const gauge = (name: MetricName<'sweep'>, label?: string) =>
    metric('sweep', name, {}).with({ statistic: 'Maximum', label });

  // Deliveries that the gateway turned away, and that no function ever saw.
  const refusals = new MetricFilter(new Construct(parent, 'Signals'), 'GatewayRefusals', {
    logGroup: gateway.accessLogs,
    filterPattern: FilterPattern.all(isOneOf('status', ['413', '429']), isOneOf('route', DELIVERY_ROUTES)),
    // A metric filter cannot set a fixed dimension, so the stage goes in the namespace.
    metricNamespace: `${NAMESPACE}/${settings.serviceName}`,
    metricName: 'GatewayRefusals',
  });

  return {
    metric,
    gauge,
    failedNow: gauge('FailedWebhooks', 'FAILED'),
    discrepancies: gauge('Discrepancies', 'Open'),
    oldestReceived: gauge('OldestReceivedAge', 'Seconds'),
    parked: metric('intake', 'Parked', {}).with({ label: 'Parked' }),
    parkedWaiting: gauge('ParkedWaiting', 'Still parked'),
    serverErrors: gateway.stage.metricServerError({ period: MINUTE, label: '5xx' }),
    gatewayRefusals: refusals.metric({ statistic: 'Sum', period: MINUTE, label: '413 and 429' }),
  };
}

export type Signals = ReturnType<typeof createSignals>;
