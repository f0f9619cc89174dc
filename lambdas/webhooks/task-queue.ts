import { randomUUID } from 'node:crypto';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { Queue } from '../aws/queue.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import type { DismissTask, RebuildTask, Task } from './task.ts';

/** The consumer's queue. Each resource is one group, so its tasks are taken in order. */
export function taskQueue(queue: Queue, telemetry: Telemetry) {
  /** Queues a pointer to a record. SQS drops a copy of the same pointer for five minutes. */
  function enqueue(webhook: WebhookSummary, requeues?: number): Promise<void> {
    const { externalProvider, externalEventId, webhookId, generation, resource, firstReceipt } = webhook;
    const pointer: Task = { kind: 'webhook', externalProvider, externalEventId, webhookId, generation, requeues };
    return queue.send(pointer, resource ?? webhookId, [webhookId, generation, firstReceipt, requeues].join(':'));
  }

  return {
    enqueue,

    /** The record is the truth and the message only a pointer, so a failed send costs time and nothing else. */
    enqueueOrLeave: (webhook: WebhookSummary): Promise<void> =>
      enqueue(webhook).catch((error) => {
        telemetry.warn('left for the sweeper to queue', { webhookId: webhook.webhookId, cause: causeOf(error) });
      }),

    request: (task: RebuildTask | DismissTask): Promise<void> => queue.send(task, task.resource, randomUUID()),

    retryIn: queue.retryIn,
  };
}

export type TaskQueue = ReturnType<typeof taskQueue>;
