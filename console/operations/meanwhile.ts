import { ifFound } from '../../client/operator-client.ts';
import { positionAt, refreshed } from '../../client/reads.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { type Address, addressAt } from '../../domain/positions/address.ts';
import type { PositionView } from '../../domain/positions/api.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';

// What has happened to something since the page showed it, as a sentence, or undefined if nothing has.

export async function sinceWebhook(seen: WebhookSummaryView): Promise<string | undefined> {
  const now = await refreshed(api, seen);
  const latest = now?.trail.at(-1);
  if (latest && latest.at !== seen.trail.at(-1)?.at) return sentenceForAct(latest);
  return now?.unreviewedRepeat && !seen.unreviewedRepeat ? words.repeats.cameMeanwhile : undefined;
}

/** Who or what last changed a position. */
async function lastChangeOf({ webhookId, updatedAt }: PositionView): Promise<string> {
  const webhook = await ifFound(api.get('/webhooks/{webhookId}', { webhookId, payload: false }));
  const act = webhook?.trail.findLast(({ at }) => at <= updatedAt);
  return act ? sentenceForAct(act) : words.actions.changedAt(format.time(updatedAt));
}

export async function sincePosition(address: Address, seen: PositionView): Promise<string | undefined> {
  const now = await positionAt(api, address);
  return now.revision > seen.revision ? lastChangeOf(now) : undefined;
}

export async function sinceDiscrepancy({ id, subject, since }: DiscrepancyView): Promise<string | undefined> {
  const now = await ifFound(api.get('/discrepancies/{id}', { id }));
  if (now) return now.dismissal ? sentenceForAct({ action: 'DISMISS', ...now.dismissal }) : undefined;
  const position = await ifFound(positionAt(api, addressAt(subject)));
  const cause = position && position.updatedAt > since ? ` ${await lastChangeOf(position)}` : '';
  return words.discrepancies.closed + cause;
}
