// Every metric and log field that the dashboard and the alarms rely on. The functions and the constructs both import it.

export const NAMESPACE = 'VeflowWebhooks';

/**
 * Metrics that share dimensions. Each also has `service`, which tells stages apart. Every combination is billed, so no
 * dimension is a sender's text, and what only a curious reader wants is counted from the log.
 */
export const METRICS = {
  delivery: {
    dimensions: ['provider'],
    units: { Deliveries: 'Count', Unauthorized: 'Count', PreviousTokenUses: 'Count', Failures: 'Count' },
  },
  intake: {
    dimensions: [],
    units: { WrongPaths: 'Count', LargeBodies: 'Count', Parked: 'Count', DifferingRepeats: 'Count' },
  },
  processing: {
    dimensions: [],
    units: {
      TimeToProcessed: 'Milliseconds',
      MassRemovals: 'Count',
      FailedRebuilds: 'Count',
      FailedDeadLetters: 'Count',
    },
  },
  sweep: {
    dimensions: [],
    units: {
      Sweeps: 'Count',
      FailedWebhooks: 'Count',
      OldestReceivedAge: 'Seconds',
      ParkedWaiting: 'Count',
      Discrepancies: 'Count',
      NewDiscrepancies: 'Count',
      DiscrepancyReais: 'None',
      UncheckedBook: 'None',
    },
  },
} as const;

export type MetricGroup = keyof typeof METRICS;
export type MetricName<G extends MetricGroup> = keyof (typeof METRICS)[G]['units'] & string;
export type Dimensions<G extends MetricGroup> = Record<(typeof METRICS)[G]['dimensions'][number], string>;

/** The line that is logged when a webhook turns FAILED, and that the dashboard tabulates. */
export const FAILURE_LOG = {
  message: 'webhook failed',
  fields: ['webhookId', 'provider', 'action', 'resource', 'error'],
} as const;

export const PROCESSED_LOG = { message: 'webhook processed', field: 'outcome' } as const;
