import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { dismissDiscrepancy, runRebuildJob } from '../catch-up/catch-up.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { MAX_RECEIVES, retryDelaySeconds } from '../webhooks/schedule.ts';
import { isAwaiting, parseTask, type Task } from '../webhooks/task.ts';
import type { TaskQueue } from '../webhooks/task-queue.ts';
import { type ProcessDeps, processWebhook } from './process.ts';

/** Larger bodies take turns, so that a batch needs the memory of one. Smaller ones wait for nobody. */
const LARGE_BODY_BYTES = 100_000;

type NoteAttempt = (note: { attempts?: number; lastCause?: string }) => Promise<void>;

/** Runs a batch from the queue. */
export async function consume(deps: ProcessDeps, event: SQSEvent, outOfTime: OutOfTime): Promise<SQSBatchResponse> {
  const { webhooks, jobs, queue, telemetry } = deps;
  let largeWork = Promise.resolve();
  function inTurn(work: () => Promise<void>): Promise<void> {
    const turn = largeWork.then(work);
    largeWork = turn.catch(() => {});
    return turn;
  }

  async function run(task: Task, message: SQSRecord): Promise<void> {
    /** The dead-letter handler tells a task that failed from one that only waited by what is noted here. */
    async function attempt(work: () => Promise<void>, note: NoteAttempt, attempts = 0): Promise<void> {
      if (outOfTime()) throw new RanOutOfTime();
      // Counted beforehand, since the work may kill the function. A first try is spared the write.
      if (receivesOf(message) > 1) await note({ attempts: attempts + 1 });
      await work().catch(async (error) => {
        // If the table is what failed, the log still has the cause.
        const progress = error instanceof RanOutOfTime && { attempts: 0 };
        await note({ lastCause: causeOf(error), ...progress }).catch(() => {});
        throw error;
      });
    }

    if (task.kind === 'dismiss') return dismissDiscrepancy(deps, task, outOfTime);
    if (task.kind === 'rebuild') {
      const job = await jobs.rebuildOf(task.resource);
      const note: NoteAttempt = (fields) => jobs.noteRebuild(task, fields);
      return inTurn(() => attempt(() => runRebuildJob(deps, task, outOfTime), note, job?.attempts));
    }
    const webhook = await webhooks.get(task);
    if (!isAwaiting(webhook, task)) return;
    const note: NoteAttempt = (fields) => webhooks.noteAttempt(webhook, fields);
    const attempts = webhook.attempts || receivesOf(message) - 1;
    const work = () => attempt(() => processWebhook(deps, { ...webhook, attempts }, outOfTime), note, webhook.attempts);
    return webhook.bodyBytes > LARGE_BODY_BYTES ? inTurn(work) : work();
  }

  return retryLater(queue, await runBatch(event, telemetry, run, MAX_RECEIVES));
}

/** Gives a whole batch back to the queue, to be tried later. */
export async function postpone({ queue, telemetry }: ProcessDeps, event: SQSEvent, why: string) {
  return retryLater(queue, await runBatch(event, telemetry, () => Promise.reject(new Error(why)), MAX_RECEIVES));
}

async function retryLater(queue: TaskQueue, unfinished: readonly Unfinished[]): Promise<SQSBatchResponse> {
  // Wait for the batch to end. SQS would give a visible message to another consumer while this one still has its group.
  const releases = unfinished.map(({ message, failure: { error, receives } }) =>
    // Pollers do not slow down for failures, so a failed task is hidden for longer each time.
    queue.retryIn(message.receiptHandle, error instanceof RanOutOfTime ? 1 : retryDelaySeconds(receives)),
  );
  // Should one fail, its message returns when its visibility timeout ends.
  await Promise.allSettled(releases);
  return responseFor(unfinished);
}

/** A message that was not dealt with. The failure is its own, or that of a message ahead of it in its group. */
export interface Unfinished {
  readonly message: SQSRecord;
  readonly failure: { readonly error: unknown; readonly receives: number };
}

export const receivesOf = ({ attributes }: SQSRecord): number => Number(attributes.ApproximateReceiveCount);

/**
 * Runs the groups of a batch side by side, and the tasks of each in order. A failure stops its group, so that a
 * refund cannot overtake its payment, unless the message is at `lastReceive` and so will not be tried again.
 */
export async function runBatch(
  event: SQSEvent,
  telemetry: Telemetry,
  run: (task: Task, message: SQSRecord) => Promise<void>,
  lastReceive = Infinity,
): Promise<Unfinished[]> {
  async function runGroup(messages: SQSRecord[]): Promise<Unfinished[]> {
    const unfinished: Unfinished[] = [];
    for (const [index, message] of messages.entries()) {
      const task = parseTask(message.body);
      if (!task) {
        // Retrying would hold up its group for an hour. If it stood for a record, the sweeper queues that again.
        telemetry.error('dropped an unreadable message', { messageId: message.messageId });
        continue;
      }
      try {
        await run(task, message);
      } catch (error) {
        const failure = { error, receives: receivesOf(message) };
        const about = task.kind === 'webhook' ? { webhookId: task.webhookId } : { resource: task.resource };
        telemetry.warn('attempt failed', { ...about, attempt: failure.receives, cause: causeOf(error) });
        if (failure.receives < lastReceive)
          return [...unfinished, ...messages.slice(index).map((message) => ({ message, failure }))];
        unfinished.push({ message, failure });
      }
    }
    return unfinished;
  }

  const groups = Map.groupBy(event.Records, ({ attributes }) => attributes.MessageGroupId);
  return (await Promise.all(groups.values().map(runGroup))).flat();
}

export const responseFor = (unfinished: readonly Unfinished[]) => ({
  batchItemFailures: unfinished.map(({ message }) => ({ itemIdentifier: message.messageId })),
});
