import pMap from 'p-map';
import { type OperatorClient, shortDigest, stateOf } from '../../client/operator-client.ts';
import { outcomeOf } from '../../client/wait.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import type { Acknowledgement, WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { AT_ONCE, after, tally, tallyText } from '../command.ts';
import { printColumns } from './lists.ts';
import { type Format, fail, print, remark } from './print.ts';

export const WEBHOOK_TABLE = columnsOf<WebhookSummaryView>(
  { key: 'createdAt', heading: 'Received (São Paulo)' },
  'webhookId',
  { key: 'externalProvider', heading: 'Provider' },
  { key: 'actionType', heading: 'Action' },
  { key: 'state', value: stateOf },
  { key: 'resource' },
  'error',
);

export const printRecords = (webhooks: readonly WebhookSummaryView[]) => printColumns(WEBHOOK_TABLE, webhooks);

/** Waits for what was submitted, and says how it ended. */
export async function follow(
  api: OperatorClient,
  label: string,
  answer: Acknowledgement,
  { wait, json }: Format & { wait: number },
) {
  const webhook = answer.parked || wait === 0 ? undefined : await outcomeOf(api, answer.webhookId, after(wait));
  const state = webhook ? stateOf(webhook) : answer.parked ? 'PARKED' : 'RECEIVED';
  const [resource, error] = [webhook?.resource ?? null, webhook?.error ?? null];
  const words = [label, answer.webhookId, answer.duplicate && 'already received:', state, resource, error];
  const isIdle = answer.duplicate || (webhook?.status === 'PROCESSED' && state !== 'APPLIED');
  if (!json) print([...words, isIdle && '(no position changed)'].filter(Boolean).join('  '));
  if (wait > 0 && webhook?.status !== 'PROCESSED') fail();
  return { ...answer, state, resource, error };
}

/** The same for many that were sent together. `nameOf` is for one that failed, which is else named by its resource. */
export async function followAll(
  api: OperatorClient,
  webhookIds: readonly string[],
  { wait, json }: Format & { wait: number },
  nameOf?: (place: number) => string,
) {
  const stop = after(wait);
  async function endingOf(webhookId: string, place: number) {
    const webhook = stop.aborted ? undefined : await outcomeOf(api, webhookId, stop);
    if (webhook?.status === 'FAILED')
      remark(`${nameOf?.(place) ?? webhook.resource}: ${webhookId} failed: ${webhook.error}`);
    if (wait > 0 && webhook?.status !== 'PROCESSED') fail();
    return { webhookId, state: webhook ? stateOf(webhook) : 'RECEIVED', error: webhook?.error ?? null };
  }
  const endings = await pMap(webhookIds, endingOf, AT_ONCE);
  if (!json) print(tallyText(tally(endings.map(({ state }) => state))));
  if (endings.some(({ state }) => state === 'RECEIVED'))
    remark('All are stored. `list --status RECEIVED` shows those that wait.');
  return endings;
}

/** The digest of a webhook's only differing repeat, or of the only one that starts with `start`. */
export async function repeatOf(api: OperatorClient, webhookId: string, start = ''): Promise<string> {
  const { differingRepeats } = await api.get('/webhooks/{webhookId}', { webhookId, payload: false });
  if (!differingRepeats) throw new Error('Its repeats cannot be listed just now. Try again.');
  const digests = differingRepeats.map(({ digest }) => digest);
  const [only, ...others] = digests.filter((digest) => digest.startsWith(start.trim().toLowerCase()));
  if (only && others.length === 0) return only;
  if (digests.length === 0) throw new Error('No other body came under the event id of this webhook.');
  throw new Error(`Name one of its differing repeats: ${digests.map(shortDigest).join(', ')}.`);
}
