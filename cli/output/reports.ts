import pMap from 'p-map';
import { type OperatorClient, stateOf } from '../../client/operator-client.ts';
import { outcomeOf } from '../../client/wait.ts';
import { AT_ONCE, after, tally, tallyText } from '../batch.ts';
import type { MendOptions } from './preview.ts';
import { print, remark } from './print.ts';

/** Waits for reports that were sent together, and says how they ended. `nameOf` is for one that failed. */
export async function followReports(
  api: OperatorClient,
  webhookIds: readonly string[],
  nameOf: (place: number) => string,
  { wait, json }: MendOptions,
) {
  const stop = after(wait);
  async function endingOf(webhookId: string, place: number) {
    const webhook = stop.aborted ? undefined : await outcomeOf(api, webhookId, stop);
    if (webhook?.status === 'FAILED') remark(`${nameOf(place)}: ${webhookId} failed: ${webhook.error}`);
    if (wait > 0 && webhook?.status !== 'PROCESSED') process.exitCode = 1;
    return { webhookId, state: webhook ? stateOf(webhook) : 'RECEIVED', error: webhook?.error ?? null };
  }
  const endings = await pMap(webhookIds, endingOf, AT_ONCE);
  if (!json) print(tallyText(tally(endings.map(({ state }) => state))));
  if (endings.some(({ state }) => state === 'RECEIVED'))
    remark('All are stored. `list --status RECEIVED` shows those that wait.');
  return endings;
}
