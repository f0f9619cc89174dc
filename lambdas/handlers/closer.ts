import type { SQSEvent } from 'aws-lambda';
import type { Fund } from '../../domain/close/close.ts';
import { openBucket } from '../aws/bucket.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { deleteOldExtracts, type ExtractJob, makeExtract } from '../book/extract.ts';
import { deleteOldDrafts, makeClose } from '../close/make-close.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { wireRecords } from '../wiring/records.ts';
import { jsonSetting, setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

const deps = {
  ...withStores(wireRecords(DEFAULT_LIMITS)),
  bucket: openBucket(setting('BUCKET_NAME'), { ...DEFAULT_LIMITS, deadlineMs: 60_000 }),
  fund: jsonSetting<Fund>('FUND'),
};

export const handler = loggedHandler(deps.telemetry, async ({ Records }: SQSEvent, context) => {
  const outOfTime = outOfTimeFor(context);
  for (const { body } of Records) {
    const job: ExtractJob | { closeId: string } = JSON.parse(body);
    await ('closeId' in job ? makeClose(deps, job.closeId, outOfTime) : makeExtract(deps, job, outOfTime));
  }
  await deleteOldExtracts(deps);
  await deleteOldDrafts(deps);
});
