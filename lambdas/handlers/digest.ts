import middy from '@middy/core';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openMailingList, sendDigest } from '../digest/mail.ts';
import { logInvocation } from '../telemetry/telemetry.ts';
import { wireRecords } from '../wiring/records.ts';
import { digestSettings, setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

const deps = {
  ...withStores(wireRecords(DEFAULT_LIMITS)),
  mail: openMailingList(setting('DIGEST_TOPIC_ARN'), DEFAULT_LIMITS),
  digest: digestSettings(),
};

export const handler = middy<unknown, void>()
  .use(logInvocation(deps.telemetry))
  .handler((_event, context) => sendDigest(deps, Date.now(), outOfTimeFor(context)));
