import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics } from '@aws-lambda-powertools/metrics';
import type { MetricUnit } from '@aws-lambda-powertools/metrics/types';
import middy, { type MiddlewareObj } from '@middy/core';
import type { Context } from 'aws-lambda';
import { type Dimensions, METRICS, type MetricGroup, type MetricName, NAMESPACE } from './catalogue.ts';

/** Flat values only, so that no event, header or payload can reach a log by being passed along whole. */
type Fields = Readonly<Record<string, string | number | boolean | null | undefined>>;

export function createTelemetry(serviceName: string) {
  const logger = new Logger({ serviceName });
  const metrics = new Metrics({ namespace: NAMESPACE, serviceName });

  return {
    info: (message: string, fields: Fields): void => logger.info(message, fields),
    warn: (message: string, fields: Fields): void => logger.warn(message, fields),
    error: (message: string, fields: Fields): void => logger.error(message, fields),

    setRequestId: (requestId: string): void => logger.appendKeys({ requestId }),

    /** Writes one EMF line at once, so that a function that dies later has still reported it. */
    measure<G extends MetricGroup>(group: G, dimensions: Dimensions<G>, values: { [Name in MetricName<G>]?: number }) {
      const units: Readonly<Record<string, MetricUnit>> = METRICS[group].units;
      for (const [name, value] of Object.entries<string>(dimensions)) metrics.addDimension(name, value);
      for (const [name, unit] of Object.entries(units)) {
        const value = values[name as MetricName<G>];
        if (value !== undefined) metrics.addMetric(name, unit, value);
      }
      metrics.publishStoredMetrics();
    },
  };
}

export type Telemetry = ReturnType<typeof createTelemetry>;

/** What is logged and stored of an error: its message, and none of the request that it may carry. */
export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).slice(0, 500).toWellFormed();
}

/** A function's handler. It puts the request id on every log line, and logs what an invocation throws. */
export const loggedHandler = <Event, Result>(
  telemetry: Telemetry,
  handle: (event: Event, context: Context) => Promise<Result>,
) => middy<Event, Result>().use(logInvocation(telemetry)).handler(handle);

export function logInvocation<Event, Result>(telemetry: Telemetry): MiddlewareObj<Event, Result, Error, Context> {
  return {
    before: ({ context }) => telemetry.setRequestId(context.awsRequestId),
    onError: ({ error }) => telemetry.error('invocation failed', { cause: causeOf(error) }),
  };
}
