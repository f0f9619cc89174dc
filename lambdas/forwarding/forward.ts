import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import type { Queue } from '../aws/queue.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { type HeadersFor, postEvent } from './post.ts';
import { type Attempts, delaySeconds, shouldGiveUp } from './retries.ts';

export interface ForwardDeps {
  readonly url: URL;
  readonly headersFor: HeadersFor;
  readonly queue: Queue;
  readonly deadLetters: Queue;
  readonly telemetry: Telemetry;
}

interface Failure {
  readonly cause: string;
  readonly retryAfter?: string;
  /** Whether no later attempt could do better. */
  readonly isFinal?: boolean;
}

const GONE = 410;

/**
 * Posts a batch in order. The stack asks for batches of one, but in a larger one nothing overtakes a failed event
 * either: the rest are not tried, and are hidden for as long as it is.
 */
export async function forwardBatch(deps: ForwardDeps, { Records }: SQSEvent): Promise<SQSBatchResponse> {
  for (const [index, message] of Records.entries()) {
    const retryInSeconds = await forward(deps, message);
    if (retryInSeconds === undefined) continue;
    const waiting = Records.slice(index);
    await Promise.all(waiting.map(({ receiptHandle }) => deps.queue.retryIn(receiptHandle, retryInSeconds)));
    return { batchItemFailures: waiting.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  }
  return { batchItemFailures: [] };
}

/** Returns the seconds until the next attempt, or nothing if the event was delivered or given up. */
async function forward(deps: ForwardDeps, message: SQSRecord): Promise<number | undefined> {
  const { deadLetters, telemetry } = deps;
  const event = identify(message.body);
  const attempts = attemptsAt(message);
  const about = { eventId: event?.id, resource: event?.subject, eventTime: event?.time, attempt: attempts.count };

  const failure: Failure | undefined = event
    ? await attempt(deps, event.id, message.body)
    : { cause: 'the message is not an event', isFinal: true };
  if (!failure) {
    telemetry.info('event forwarded', about);
    return undefined;
  }
  if (failure.isFinal || shouldGiveUp(attempts, Date.now())) {
    await deadLetters.takeOver(message);
    telemetry.error('event given up', { ...about, cause: failure.cause });
    return undefined;
  }
  const retryInSeconds = delaySeconds(attempts, failure.retryAfter, Date.now());
  telemetry.warn('forwarding failed', { ...about, cause: failure.cause, retryInSeconds });
  return retryInSeconds;
}

async function attempt({ url, headersFor }: ForwardDeps, id: string, body: string): Promise<Failure | undefined> {
  try {
    const { status, retryAfter } = await postEvent(url, body, await headersFor(id, body));
    if (status >= 200 && status < 300) return undefined;
    return { cause: `the endpoint answered ${status}`, retryAfter, isFinal: status === GONE };
  } catch (error) {
    return { cause: causeOf(error) };
  }
}

/** The body is only read here. What is posted is its text, so that every amount keeps its digits. */
function identify(body: string): { id: string; subject: string; time: string } | undefined {
  try {
    const { id, subject, time } = JSON.parse(body);
    return [id, subject, time].every((field) => typeof field === 'string') ? { id, subject, time } : undefined;
  } catch {
    return undefined;
  }
}

function attemptsAt({ attributes }: SQSRecord): Attempts {
  return {
    count: Number(attributes.ApproximateReceiveCount),
    firstAt: Number(attributes.ApproximateFirstReceiveTimestamp),
    queuedAt: Number(attributes.SentTimestamp),
  };
}
