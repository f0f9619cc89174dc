import pMap from 'p-map';
import { outcomeOf, untilEnded } from '../../client/wait.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import type { Ending, Meanwhile, Receipt, Request } from './action.ts';

/** What the record's outcome means for the action that queued it. */
export type Verdict = (webhook: WebhookSummaryView) => Ending;

/** For an action that is meant to change a position. */
export const ifApplied: Verdict = ({ outcome }) =>
  !outcome || outcome === 'APPLIED' ? { state: 'done' } : { state: 'unchanged', why: words.actions.why[outcome] };

export const ifProcessed: Verdict = () => ({ state: 'done' });

function endingOf(webhook: WebhookSummaryView | undefined, verdict: Verdict): Ending | undefined {
  if (!webhook || webhook.status === 'RECEIVED') return undefined;
  return webhook.status === 'FAILED' ? { state: 'failed' } : verdict(webhook);
}

/** For a record that was queued again. */
export const requeued = (webhook: WebhookSummaryView, verdict: Verdict): Receipt => ({
  path: `webhooks/${webhook.webhookId}`,
  ending: async (stop) => endingOf(await untilEnded(api, webhook, stop), verdict),
});

/** For a new record. */
export const submitted = ({ webhookId }: { webhookId: string }, verdict: Verdict): Receipt => ({
  path: `webhooks/${webhookId}`,
  ending: async (stop) => endingOf(await outcomeOf(api, webhookId, stop), verdict),
});

/** For what the API did at once. */
export const finished = (path?: string): Receipt => ({ path, ending: async () => ({ state: 'done' }) });

/** For one request that stores many records. It has ended when all have, and has failed if any has. */
export function allOf(receipts: readonly Receipt[], path?: string): Receipt {
  const endings = new Map<Receipt, Ending>();
  async function ending(stop: AbortSignal) {
    async function look(receipt: Receipt) {
      const found = !endings.has(receipt) && !stop.aborted && (await receipt.ending(stop));
      if (found) endings.set(receipt, found);
    }
    await pMap(receipts, look, { concurrency: 4 });
    if (endings.size < receipts.length) return undefined;
    return endings.values().find(({ state }) => state !== 'done') ?? ({ state: 'done' } as const);
  }
  return { path, ending };
}

/** For a request that the API takes twice as once. If its answer is lost, it is sent again as it was shown. */
export const repeatable = (send: Request['send'], meanwhile: Meanwhile = async () => undefined): Request => ({
  meanwhile,
  send,
  find: send,
});
