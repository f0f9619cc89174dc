import middy from '@middy/core';
import type { SQSEvent } from 'aws-lambda';
import { createReaders } from '../../domain/senders/readers.ts';
import { openBucket } from '../aws/bucket.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openTable } from '../aws/table.ts';
import { catchUpProgress } from '../catch-up/survey.ts';
import { deleteOldDrafts, makeClose } from '../close/make-close.ts';
import { createTelemetry, logInvocation } from '../telemetry/telemetry.ts';
import { webhookIndex } from '../webhooks/webhook-index.ts';
import { optionalSetting, setting } from './settings.ts';
import { wireStores } from './wire-positions.ts';
import { profile } from './wire-records.ts';

const service = setting('SERVICE_NAME');
const table = openTable(setting('TABLE_NAME'), DEFAULT_LIMITS);
const readers = createReaders(profile());
const stores = wireStores(table, readers);

const deps = {
  ...stores,
  ...catchUpProgress({ ...stores, readers }),
  bucket: openBucket(setting('BUCKET_NAME'), { ...DEFAULT_LIMITS, deadlineMs: 60_000 }),
  index: webhookIndex(table),
  telemetry: createTelemetry(service),
  service,
  fund: JSON.parse(optionalSetting('FUND') ?? 'null') ?? undefined,
};

export const handler = middy<SQSEvent, void>()
  .use(logInvocation(deps.telemetry))
  .handler(async ({ Records }, context) => {
    for (const { body } of Records) await makeClose(deps, JSON.parse(body).closeId, outOfTimeFor(context));
    await deleteOldDrafts(deps);
  });
