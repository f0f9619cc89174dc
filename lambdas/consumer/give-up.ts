import { isSenderSubject } from '../../domain/senders/configured.ts';
import { abandonRebuild } from '../catch-up/catch-up.ts';
import type { JobStore } from '../folding/job-store.ts';
import { isAwaiting, type Task } from '../webhooks/task.ts';
import type { TaskQueue } from '../webhooks/task-queue.ts';
import { type FinishDeps, markFailed } from './finish.ts';

export interface GiveUpDeps extends FinishDeps {
  readonly jobs: JobStore;
  readonly queue: TaskQueue;
}

/** SQS counts a receive for every message of a batch, also for one that only waited. So attempts are counted apart. */
const FAIR_ATTEMPTS = 8;
/** Enough to outlast every other message of a batch. Without a bound, a consumer that cannot start would fail nothing. */
const MOST_REQUEUES = 10;

const UNKNOWN_CAUSE = 'no attempt could record its cause, so DynamoDB was down or the consumer was killed';

/** Deals with a task that has reached the dead-letter queue: it has failed, or it goes back for its turn. */
export async function giveUp(deps: GiveUpDeps, task: Task): Promise<void> {
  const { webhooks, jobs, queue, telemetry } = deps;
  const requeues = (task.requeues ?? 0) + 1;
  const hasFailed = (attempts = 0) => attempts >= FAIR_ATTEMPTS || requeues > MOST_REQUEUES;

  if (task.kind === 'webhook') {
    const webhook = await webhooks.get(task);
    if (!isAwaiting(webhook, task)) return;
    if (!hasFailed(webhook.attempts)) return queue.enqueue(webhook, requeues);
    if (webhook.resource && !isSenderSubject(webhook.resource)) await jobs.markForRefold(webhook.resource);
    const error = `retries ran out: ${webhook.lastCause ?? UNKNOWN_CAUSE}`;
    return markFailed(deps, webhook, { failureKind: 'RETRIES_EXHAUSTED', error });
  }

  const job = task.kind === 'rebuild' ? await jobs.rebuildOf(task.resource) : undefined;
  if (!hasFailed(job?.attempts)) return queue.request({ ...task, requeues });
  await jobs.markForRefold(task.resource);
  if (task.kind === 'rebuild') await abandonRebuild(deps, task, `retries ran out: ${job?.lastCause ?? UNKNOWN_CAUSE}`);
  else telemetry.error('a discrepancy could not be dismissed, and stays open', { resource: task.resource });
}
