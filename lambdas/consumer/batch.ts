import type { SQSEvent, SQSRecord } from 'aws-lambda';
import { causeOf } from '../telemetry/cause.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { parseTask, type Task } from '../webhooks/task.ts';

/** A message that was not dealt with, and the failure that is the reason: its own, or that of one ahead of it. */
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
