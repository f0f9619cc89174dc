import pMap from 'p-map';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { nextSweepAt } from '../webhooks/schedule.ts';
import type { WebhookStore } from '../webhooks/store.ts';
import type { TaskQueue } from '../webhooks/task-queue.ts';
import { type IndexEntry, type Partition, partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';

interface Deps {
  readonly index: WebhookIndex;
  readonly webhooks: WebhookStore;
  readonly queue: TaskQueue;
  readonly telemetry: Telemetry;
}

/** Queues the RECEIVED records whose turn has come by `dueBy`, and reports the age of the oldest of all. */
export async function queueStranded({ index, webhooks, queue, telemetry }: Deps, dueBy: number, outOfTime: OutOfTime) {
  const now = Date.now();
  const isDue = ({ sweepAt = 0 }: IndexEntry) => sweepAt <= dueBy;
  let oldest = now;

  async function queueAgain(webhook: WebhookSummary): Promise<void> {
    if (outOfTime()) return;
    const sweeps = (webhook.sweeps ?? 0) + 1;
    await queue.enqueue(webhook);
    await webhooks.postponeSweep(webhook, sweeps, nextSweepAt(now, sweeps));
    telemetry.info('queued by the sweeper', { webhookId: webhook.webhookId, sweeps });
  }

  async function walk(partition: Partition): Promise<void> {
    for await (const entries of index.oldestFirst(partition, 500)) {
      const records = await webhooks.summaries(entries.filter(isDue));
      const received = records.filter(({ status }) => status === 'RECEIVED');
      const waiting = [...received, ...entries.filter((entry) => !isDue(entry))];
      oldest = Math.min(oldest, ...waiting.map(({ queuedAt = now }) => queuedAt));
      await pMap(received.filter(isDue), queueAgain, { concurrency: 4 });
      if (outOfTime()) return;
    }
  }

  const walks = await Promise.allSettled(partitions.received.map(walk));
  const failure = walks.find((outcome) => outcome.status === 'rejected');
  // After a failure the age is only a lower bound, but the backlog alarm needs it most while SQS is down.
  if (!failure || oldest < now) {
    telemetry.measure('sweep', {}, { OldestReceivedAge: Math.round((now - oldest) / 1000) });
  }
  if (failure) throw failure.reason;
}

/** Reports how many records are FAILED and not dismissed. */
export async function measureFailed({ index, telemetry }: Pick<Deps, 'index' | 'telemetry'>): Promise<void> {
  telemetry.measure('sweep', {}, { FailedWebhooks: await index.count(partitions.failed) });
}
