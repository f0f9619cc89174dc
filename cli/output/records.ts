import pMap from 'p-map';
import { ifFound, type OperatorClient, REQUESTS_AT_ONCE, stateOf } from '../../client/operator-client.ts';
import { webhookAt } from '../../client/reads.ts';
import { follow, waitFor } from '../../client/wait.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import type { Acknowledgement, WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { withProgress } from '../command.ts';
import type { Options } from '../input/options.ts';
import { printColumns } from './lists.ts';
import { fail, print } from './print.ts';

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

const MOST_NAMED = 100;

/** A record once it has ended, or as it is after some seconds. A new one is found only when the index has caught up. */
export const endingOf = (api: OperatorClient, webhookId: string, seconds: number) =>
  waitFor(
    () => ifFound(webhookAt(api, webhookId)),
    (webhook) => (webhook && webhook.status !== 'RECEIVED' ? 'ended' : 0),
    { seconds },
  );

/** Prints the ids of operations, and waits for them. `total` is how many things they asked for. */
export async function followed(api: OperatorClient, operationIds: readonly string[], total: number, { wait }: Options) {
  for (const id of operationIds.slice(0, MOST_NAMED)) print(`Operation ${id}`);
  if (operationIds.length > MOST_NAMED) print(`And ${operationIds.length - MOST_NAMED} more. See \`operations\`.`);
  let shown = 0;
  const showing = (advance?: (steps: number) => void) =>
    follow(api, operationIds, { seconds: wait }, ({ done, failures }) => {
      advance?.(done + failures.length - shown);
      shown = done + failures.length;
    });
  const progress = await (total > 1 && wait > 0 ? withProgress('Processing', total, showing) : showing());
  const { status = 'PENDING', done = 0, failures = [] } = progress ?? {};
  if (wait > 0 && status !== 'DONE') fail();
  return { status, total, done, failures };
}

export function printProgress({ status, total, done, failures }: Awaited<ReturnType<typeof followed>>): void {
  for (const { subject, message } of failures) print(`${subject} failed: ${message}`);
  print(`${done} of ${total} done.${status === 'PENDING' ? ' The rest is under way.' : ''}`);
}

/** A delivery has no operation. */
type Answer = Acknowledgement & { readonly operationId?: string };

/** Waits for one import, report or delivery, and says how it ended. */
export async function followOne(api: OperatorClient, label: string, answer: Answer, options: Options) {
  const { operationId, parked, webhookId, duplicate } = answer;
  const { wait } = options;
  const isStalled = operationId && (await followed(api, [operationId], 1, options)).status === 'PENDING';
  const webhook = parked || wait === 0 ? undefined : await endingOf(api, webhookId, isStalled ? 0 : wait);
  const state = webhook ? stateOf(webhook) : parked ? 'PARKED' : 'RECEIVED';
  const [resource, error] = [webhook?.resource ?? null, webhook?.error ?? null];
  const words = [label, webhookId, duplicate && 'already received:', state, resource, error];
  const isIdle = duplicate || (webhook?.status === 'PROCESSED' && state !== 'APPLIED');
  print([...words, isIdle && '(no position changed)'].filter(Boolean).join('  '));
  if (wait > 0 && webhook?.status !== 'PROCESSED') fail();
  return { ...answer, state, resource, error };
}

/** The same for many that were sent together. Only `--json` has each record's state, which takes a request for each. */
export async function followAll(api: OperatorClient, operationIds: string[], webhookIds: string[], options: Options) {
  const progress = await followed(api, operationIds, webhookIds.length, options);
  const hasEnded = progress.status !== 'PENDING';
  async function recordOf(webhookId: string) {
    const webhook = options.wait > 0 ? await endingOf(api, webhookId, hasEnded ? options.wait : 0) : undefined;
    return { webhookId, state: webhook ? stateOf(webhook) : 'RECEIVED', error: webhook?.error ?? null };
  }
  printProgress(progress);
  return { hasEnded, records: options.json ? await pMap(webhookIds, recordOf, REQUESTS_AT_ONCE) : [] };
}
