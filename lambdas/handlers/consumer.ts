import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openTopic } from '../aws/topic.ts';
import { consume, postpone } from '../consumer/consume.ts';
import { logInvocation } from '../telemetry/telemetry.ts';
import { optionalSetting } from '../wiring/settings.ts';
import { wireProcessing } from '../wiring/stores.ts';

const senderTopicArn = optionalSetting('SENDER_TOPIC_ARN');
const deps = {
  ...wireProcessing(DEFAULT_LIMITS),
  senderTopic: senderTopicArn ? openTopic(senderTopicArn, DEFAULT_LIMITS) : undefined,
};

export const handler = middy<SQSEvent, SQSBatchResponse>()
  .use(logInvocation(deps.telemetry))
  .handler(async (event, context) =>
    (await deps.isCopying())
      ? postpone(deps, event, 'waiting for the records of the previous table')
      : consume(deps, event, outOfTimeFor(context)),
  );
