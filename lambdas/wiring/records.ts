import { createProviders } from '../../domain/senders/registry.ts';
import { openBucket } from '../aws/bucket.ts';
import type { CallLimits } from '../aws/calls.ts';
import { openQueue } from '../aws/queue.ts';
import { openTable } from '../aws/table.ts';
import { parking } from '../intake/parking.ts';
import { createTelemetry, type Telemetry } from '../telemetry/telemetry.ts';
import { bodyStore } from '../webhooks/body-store.ts';
import { webhookStore } from '../webhooks/store.ts';
import { taskQueue } from '../webhooks/task-queue.ts';
import { webhookIndex } from '../webhooks/webhook-index.ts';
import { optionalSetting, setting } from './settings.ts';

// Apart from stores.ts, so that the ingress carries only what it takes to record a delivery.

export const profile = () => JSON.parse(setting('VEFLOW_PROFILE'));

export function wireRecords(limits: CallLimits) {
  const table = openTable(setting('TABLE_NAME'), limits);
  const bucket = openBucket(setting('BUCKET_NAME'), limits);
  return {
    telemetry: createTelemetry(setting('SERVICE_NAME')),
    table,
    bucket,
    webhooks: webhookStore(table),
    index: webhookIndex(table),
    bodies: bodyStore(bucket, table),
  };
}

export const wireQueue = (limits: CallLimits, telemetry: Telemetry) =>
  taskQueue(openQueue(setting('QUEUE_URL'), limits), telemetry);

/** What it takes to record a delivery. */
export function wireIntake(limits: CallLimits) {
  const records = wireRecords(limits);
  return {
    ...records,
    providers: createProviders(profile(), JSON.parse(optionalSetting('SENDERS') ?? '{}')),
    parking: parking(records.bucket),
    queue: wireQueue(limits, records.telemetry),
  };
}
