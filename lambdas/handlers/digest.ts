import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import middy from '@middy/core';
import { dayInSaoPaulo, isBankingDay } from '../../domain/values/calendar.ts';
import { callsTo, DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { digestOf } from '../digest/digest.ts';
import { logInvocation } from '../telemetry/telemetry.ts';
import { wireRecords } from '../wiring/records.ts';
import { digestSettings, setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

const deps = { ...withStores(wireRecords(DEFAULT_LIMITS)), digest: digestSettings() };
const TopicArn = setting('DIGEST_TOPIC_ARN');
const [sns, call] = [new SNSClient({ maxAttempts: DEFAULT_LIMITS.maxAttempts }), callsTo('SNS', DEFAULT_LIMITS)];

/** Sends the morning e-mail to whoever subscribes to its topic. */
export const handler = middy<unknown, void>()
  .use(logInvocation(deps.telemetry))
  .handler(async (_event, context) => {
    const now = Date.now();
    const day = dayInSaoPaulo(now);
    if (!isBankingDay(day)) return;
    if (!(await deps.isUpgraded()) || (await deps.isRecovering()))
      throw new Error('The book is not whole while it is being upgraded or recovered.');
    const { subject, text } = await digestOf(deps, { day }, now, outOfTimeFor(context));
    // The service's name tells one stage's e-mail from another's.
    const mail = new PublishCommand({ TopicArn, Subject: `[${deps.service}] ${subject}`, Message: text });
    await call((options) => sns.send(mail, options));
  });
