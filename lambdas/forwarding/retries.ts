import { secondsAskedFor } from '../http/answers.ts';
import { retryDelaySeconds } from '../webhooks/schedule.ts';

const HOUR_MS = 3_600_000;

/** How long an event is tried for, from its own first attempt. */
const TRY_FOR_MS = 24 * HOUR_MS;

/** SQS deletes a message after 14 days without a trace, so an event that has waited nearly that long is not retried. */
const LONGEST_IN_QUEUE_MS = 12 * 24 * HOUR_MS;

/** SQS refuses to hide a message beyond 12 hours from when it was received, which was a moment ago. */
const LONGEST_DELAY_SECONDS = 12 * 3600 - 600;

export interface Attempts {
  readonly count: number;
  readonly firstAt: number;
  readonly queuedAt: number;
}

/** By time and not by count, so that no kind of failure, however quick, shortens the day. */
export function shouldGiveUp({ firstAt, queuedAt }: Attempts, now: number): boolean {
  return now - firstAt >= TRY_FOR_MS || now - queuedAt >= LONGEST_IN_QUEUE_MS;
}

/** The backoff, or what the endpoint asked for if that is longer. */
export function delaySeconds({ count }: Attempts, retryAfter: string | undefined, now: number): number {
  // Events that failed together must not all come back together.
  const backoff = Math.ceil(retryDelaySeconds(count) * (1 - Math.random() / 2));
  return Math.min(Math.max(backoff, secondsAskedFor(retryAfter ?? '', now)), LONGEST_DELAY_SECONDS);
}
