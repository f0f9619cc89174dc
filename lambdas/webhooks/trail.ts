import { isSame } from '../../domain/values/json.ts';
import type { Actor, TrailEntry, Webhook, WebhookSummary } from '../../domain/webhooks/webhook.ts';

/** What an item can hold of a record's body and its trail together. */
const ROOM_BYTES = 395_000;

/** Something that is being done to a record. */
export interface Act extends Omit<TrailEntry, 'at' | 'by' | 'byName' | `previous${string}`> {
  readonly actor?: Actor;
}

/** Oldest first. A dismissal that was stored with no trail is the whole of it. */
export function trailOf({ trail, dismissal, error }: WebhookSummary): readonly TrailEntry[] {
  return (
    trail ?? (dismissal ? [{ action: 'DISMISS', ...dismissal, previousStatus: 'FAILED', previousError: error }] : [])
  );
}

/** What operators have done about one differing repeat. */
export function reviewOf(webhook: WebhookSummary, digest: string) {
  const entry = (action: TrailEntry['action']) =>
    webhook.trail?.find((one) => one.action === action && one.repeat === digest);
  const [imported, dismissal] = [entry('IMPORT_REPEAT'), entry('DISMISS_REPEAT')];
  return { imported, dismissal, isReviewed: imported !== undefined || dismissal !== undefined };
}

export const hasActOf = ({ trail = [] }: WebhookSummary, operationId: string | undefined): boolean =>
  operationId !== undefined && trail.some((entry) => entry.operationId === operationId);

export function entryFor({ actor, ...act }: Act, at: string): TrailEntry {
  return { ...act, at, by: actor?.id, byName: actor?.name };
}

/** The trail with one more entry. Only where the item has no more room do the oldest give way. */
function trailWith(webhook: Webhook, act: Act, at: string): TrailEntry[] {
  const before = { previousStatus: webhook.status, previousOutcome: webhook.outcome, previousError: webhook.error };
  const trail = [...trailOf(webhook), { ...entryFor(act, at), ...(!act.repeat && before) }];
  const room = ROOM_BYTES - (webhook.inlineBody?.length ?? 0) - 40 * (webhook.repeatIds?.size ?? 0);
  while (trail.length > 1 && Buffer.byteLength(JSON.stringify(trail)) > room) trail.shift();
  return trail;
}

/**
 * Carries out an act whose write is conditional on the record as it was read. `write` gives undefined if it was
 * refused, which means that someone else got there first, or that the SDK's first try did.
 */
export async function recorded(
  get: (webhook: Webhook) => Promise<Webhook | undefined>,
  read: Webhook,
  act: Act,
  write: (webhook: Webhook, trail: TrailEntry[], at: string) => Promise<Webhook | undefined>,
): Promise<Webhook | undefined> {
  const at = new Date().toISOString();
  const isThisAct = (entry: TrailEntry) => isSame(entry, { ...entry, ...entryFor(act, at) });
  for (let webhook = read; ; ) {
    const written = await write(webhook, trailWith(webhook, act, at), at);
    const latest = written ?? (await get(webhook));
    if (written || latest?.trail?.some(isThisAct)) return latest;
    const hasChanged =
      latest?.generation !== webhook.generation ||
      latest.updatedAt !== webhook.updatedAt ||
      latest.trail?.length !== webhook.trail?.length;
    if (latest?.webhookId !== webhook.webhookId || !hasChanged) return undefined;
    webhook = latest;
  }
}

/** A replay finds nothing left to do, which does not undo what the webhook did before. */
export const hasBeenApplied = ({ outcome, trail = [] }: WebhookSummary): boolean =>
  outcome === 'APPLIED' || trail.some(({ previousOutcome }) => previousOutcome === 'APPLIED');
