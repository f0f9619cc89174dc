import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import { dayInSaoPaulo, isBankingDay } from '../../domain/values/calendar.ts';
import { type CallLimits, callsTo } from '../aws/calls.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { type DigestDeps, digestOf } from './digest.ts';
import { digestText } from './text.ts';

/** Sends plain text to whoever subscribes to a topic by e-mail. */
export function openMailingList(TopicArn: string, limits: CallLimits) {
  const client = new SNSClient({ maxAttempts: limits.maxAttempts });
  const call = callsTo('SNS', limits);
  return (Subject: string, Message: string) =>
    call((options) => client.send(new PublishCommand({ TopicArn, Subject, Message }), options));
}

interface Deps extends DigestDeps {
  readonly mail: ReturnType<typeof openMailingList>;
  /** Tells one stage's e-mail from another's. */
  readonly service: string;
  isUpgraded(): Promise<boolean>;
  isRecovering(): Promise<boolean>;
}

export async function sendDigest(deps: Deps, now: number, outOfTime: OutOfTime): Promise<void> {
  const day = dayInSaoPaulo(now);
  if (!isBankingDay(day)) return;
  if (!(await deps.isUpgraded()) || (await deps.isRecovering())) {
    throw new Error('The book is not whole while it is being upgraded or recovered.');
  }
  const { subject, text } = digestText(await digestOf(deps, { day }, now, outOfTime));
  await deps.mail(`[${deps.service}] ${subject}`, text);
}
