import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import { dayInSaoPaulo, isBankingDay } from '../../domain/values/calendar.ts';
import { DEFAULT_LIMITS, outOfTimeFor, sendOf } from '../aws/calls.ts';
import { digestOf } from '../digest/digest.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { wireRecords } from '../wiring/records.ts';
import { digestSettings, setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

const deps = { ...withStores(wireRecords(DEFAULT_LIMITS)), digest: digestSettings() };
const TopicArn = setting('DIGEST_TOPIC_ARN');
const send = sendOf('SNS', new SNSClient({ maxAttempts: DEFAULT_LIMITS.maxAttempts }), DEFAULT_LIMITS);

/** Sends the morning e-mail to whoever subscribes to its topic. */
export const handler = loggedHandler(deps.telemetry, async (_, context) => {
  const now = Date.now();
  const day = dayInSaoPaulo(now);
  if (!isBankingDay(day)) return;
  if (!(await deps.isUpgraded()) || (await deps.isRecovering()))
    throw new Error('The book is not whole while it is being upgraded or recovered.');
  const { subject, text } = await digestOf(deps, { day }, now, outOfTimeFor(context));
  // The service's name tells one stage's e-mail from another's.
  await send(new PublishCommand({ TopicArn, Subject: `[${deps.service}] ${subject}`, Message: text }));
});
