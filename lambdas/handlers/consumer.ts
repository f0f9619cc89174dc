import type { SQSEvent } from 'aws-lambda';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openTopic } from '../aws/topic.ts';
import { consume, postpone } from '../consumer/consume.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { optionalSetting } from '../wiring/settings.ts';
import { wireProcessing } from '../wiring/stores.ts';

const senderTopicArn = optionalSetting('SENDER_TOPIC_ARN');
const deps = {
  ...wireProcessing(DEFAULT_LIMITS),
  senderTopic: senderTopicArn ? openTopic(senderTopicArn, DEFAULT_LIMITS) : undefined,
};

export const handler = loggedHandler(deps.telemetry, async (event: SQSEvent, context) => {
  if (await deps.isCopying()) return postpone(deps, event, 'waiting for the records of the previous table');
  return consume(deps, event, outOfTimeFor(context));
});
