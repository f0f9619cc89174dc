import middy from '@middy/core';
import { createReaders } from '../../domain/senders/readers.ts';
import { openBucket } from '../aws/bucket.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openTable } from '../aws/table.ts';
import { catchUpProgress } from '../catch-up/survey.ts';
import { openMailingList, sendDigest } from '../digest/mail.ts';
import { recoveryChecks } from '../recovery/recover.ts';
import { createTelemetry, logInvocation } from '../telemetry/telemetry.ts';
import { webhookStore } from '../webhooks/store.ts';
import { webhookIndex } from '../webhooks/webhook-index.ts';
import { digestSettings, previousTableName, setting } from './settings.ts';
import { wireStores } from './wire-positions.ts';
import { profile } from './wire-records.ts';

const service = setting('SERVICE_NAME');
const table = openTable(setting('TABLE_NAME'), DEFAULT_LIMITS);
const readers = createReaders(profile());
const stores = wireStores(table, readers);
const deps = {
  ...stores,
  ...catchUpProgress({ ...stores, readers }),
  ...recoveryChecks(table, previousTableName()),
  bucket: openBucket(setting('BUCKET_NAME'), DEFAULT_LIMITS),
  webhooks: webhookStore(table),
  index: webhookIndex(table),
  mail: openMailingList(setting('DIGEST_TOPIC_ARN'), DEFAULT_LIMITS),
  digest: digestSettings(),
  service,
};

export const handler = middy<unknown, void>()
  .use(logInvocation(createTelemetry(service)))
  .handler((_event, context) => sendDigest(deps, Date.now(), outOfTimeFor(context)));
