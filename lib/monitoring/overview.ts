import { Duration } from 'aws-cdk-lib';
import {
  AlarmStatusWidget,
  Dashboard,
  GraphWidget,
  type GraphWidgetProps,
  type IMetric,
  LogQueryVisualizationType,
  LogQueryWidget,
  type Metric,
  SingleValueWidget,
  type SingleValueWidgetProps,
} from 'aws-cdk-lib/aws-cloudwatch';
import { Construct } from 'constructs';
import { FAILURE_LOG, type MetricName, PROCESSED_LOG } from '../../lambdas/telemetry/catalogue.ts';
import type { Watched } from './alarms.ts';
import { MINUTE } from './signals.ts';

const graph = (title: string, left: IMetric[], props?: GraphWidgetProps) =>
  new GraphWidget({ title, left, width: 8, leftYAxis: { min: 0, showUnits: false }, ...props });

const figure = (title: string, metrics: IMetric[], props: Partial<SingleValueWidgetProps>) =>
  new SingleValueWidget({ title, metrics, height: 6, ...props });

/** The dashboard. Its first rows answer "did anything fail or go missing, and what?". */
export function createDashboard(parent: Construct, { settings, functions, gateway, signals, alarms }: Watched) {
  const perProvider = (name: MetricName<'delivery'>, label = '') =>
    settings.providers.map((provider) =>
      signals.metric('delivery', name, { provider }).with({ label: `${provider} ${label}`.trim() }),
    );
  const percentiles = (metric: Metric) =>
    ['p50', 'p99', 'Maximum'].map((statistic) => metric.with({ statistic, label: statistic }));

  const [consumerLogs, deadLetterLogs] = [functions.consumer.logGroup, functions.deadLetter.logGroup];
  const money = signals.gauge('DiscrepancyReais', 'R$');

  return new Dashboard(new Construct(parent, 'Overview'), 'Dashboard', {
    defaultInterval: Duration.hours(12),
    widgets: [
      [
        figure('FAILED right now', [signals.failedNow], { sparkline: true, width: 4 }),
        figure('Open discrepancies', [signals.discrepancies, money], { fullPrecision: true, width: 8 }),
        graph('New failures', perProvider('Failures'), { stacked: true, width: 12 }),
      ],
      [
        new LogQueryWidget({
          title: 'Latest failures',
          logGroupNames: [consumerLogs.logGroupName, deadLetterLogs.logGroupName],
          queryLines: [
            `filter message = "${FAILURE_LOG.message}"`,
            `fields @timestamp, ${FAILURE_LOG.fields.join(', ')}`,
            'sort @timestamp desc',
            'limit 50',
          ],
          width: 24,
        }),
      ],
      [
        graph('Deliveries', perProvider('Deliveries')),
        graph('Repeats with another body', [signals.metric('intake', 'DifferingRepeats', {})]),
        new LogQueryWidget({
          title: 'Outcomes',
          logGroupNames: [consumerLogs.logGroupName],
          queryLines: [`filter message = "${PROCESSED_LOG.message}"`, `stats count(*) by ${PROCESSED_LOG.field}`],
          view: LogQueryVisualizationType.BAR,
          width: 8,
        }),
      ],
      [
        graph('Answer latency, in ms', percentiles(gateway.stage.metricLatency({ period: MINUTE })), {
          leftAnnotations: [{ value: 5000, label: "VeFlow's 5 seconds" }],
        }),
        graph('From receipt to processed, in ms', percentiles(signals.metric('processing', 'TimeToProcessed', {}))),
        graph('Age of the oldest RECEIVED record', [signals.oldestReceived]),
      ],
      [
        graph('Refused', [...perProvider('Unauthorized', '401'), signals.gatewayRefusals, signals.serverErrors]),
        graph('Deliveries with the previous token', perProvider('PreviousTokenUses')),
        graph('Parked in S3', [signals.parked, signals.parkedWaiting]),
      ],
      [new AlarmStatusWidget({ title: 'Alarms', alarms: alarms.all, width: 24, height: 4 })],
    ],
  });
}
