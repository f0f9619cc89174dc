import type { DiscrepancyDismissalView } from '../domain/discrepancies/api.ts';
import { pathOf, type Resource, type UrOwner } from '../domain/positions/address.ts';
import type { RebuildView } from '../domain/positions/api.ts';
import type { WebhookSummaryView } from '../domain/webhooks/api.ts';
import { ifFound, isPassing, type OperatorClient } from './operator-client.ts';
import { dismissalsOf, refreshed } from './reads.ts';

// Most actions only queue work. These wait for its result, or until `stop`, and return what they saw last.
// They run in a browser too.

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

async function waitFor<T>(look: () => Promise<T | undefined>, isDone: (seen: T) => boolean, stop: AbortSignal) {
  let seen: T | undefined;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    seen = (await look().catch((error) => (isPassing(error) ? undefined : Promise.reject(error)))) ?? seen;
    if ((seen !== undefined && isDone(seen)) || stop.aborted) return seen;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

const hasEnded = ({ status }: WebhookSummaryView) => status !== 'RECEIVED';

/** For a record that an action has just answered with. */
export async function untilEnded(api: OperatorClient, webhook: WebhookSummaryView, stop: AbortSignal) {
  return hasEnded(webhook) ? webhook : ((await waitFor(() => refreshed(api, webhook), hasEnded, stop)) ?? webhook);
}

/** For a new record, which is found by its id only once it is recorded and the index has caught up. */
export async function outcomeOf(api: OperatorClient, webhookId: string, stop: AbortSignal) {
  const webhook = await waitFor(() => ifFound(api.get('/webhooks/{webhookId}', { webhookId })), Boolean, stop);
  return webhook && untilEnded(api, webhook, stop);
}

export async function untilRebuilt(
  api: OperatorClient,
  owner: Resource<UrOwner>,
  stop: AbortSignal,
): Promise<RebuildView> {
  const isOver = ({ status }: RebuildView) => status !== 'WAITING';
  const seen = await waitFor(() => api.get(`/${owner.collection}/{id}/rebuild`, { id: owner.id }), isOver, stop);
  return seen ?? { resource: pathOf(owner), status: 'WAITING', error: null };
}

/** Whether the dismissal of a discrepancy has been stored. */
export async function untilDismissed(api: OperatorClient, dismissal: DiscrepancyDismissalView, stop: AbortSignal) {
  const isStored = async () => (await dismissalsOf(api, dismissal.discrepancyId)).some(({ at }) => at === dismissal.at);
  return (await waitFor(isStored, Boolean, stop)) ?? false;
}

/** The stack calls a close FAILED once it has taken too long, so this needs no limit of its own but a last one. */
export const untilClosed = (api: OperatorClient, closeId: string) =>
  waitFor(
    () => api.get('/closes/{id}', { id: closeId }),
    ({ status }) => status !== 'PENDING',
    AbortSignal.timeout(30 * 60_000),
  );
