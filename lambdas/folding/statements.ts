import { START, type Statement, webhookIdIn } from '../../domain/positions/rules/statement.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { InvalidPayload, unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { statementOf } from '../../domain/webhooks/statement.ts';
import type { Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import type { LogEntry } from '../positions/log-store.ts';
import type { BodyStore } from '../webhooks/body-store.ts';
import { parseOrEmpty } from '../webhooks/describe.ts';
import type { WebhookStore } from '../webhooks/webhook-store.ts';

export interface StatementDeps {
  readonly webhooks: WebhookStore;
  readonly bodies: BodyStore;
  readonly readers: Readers;
}

/** What a stored webhook says under today's profile. Undefined if it cannot be read, or has no action. */
export async function readStatement(
  { bodies, readers }: StatementDeps,
  webhook: Webhook,
  bytes?: Uint8Array,
): Promise<Statement | undefined> {
  const body = parseOrEmpty(bytes ?? (await bodies.read(webhook)));
  return unlessInvalid(() => {
    const notice = readers.read(webhook, body);
    return notice && statementOf(webhook, notice);
  });
}

export function logEntryOf({ externalProvider, externalEventId }: WebhookKey, rank: string): LogEntry {
  return { rank, externalProvider, externalEventId };
}

/** The records that some entries lead to, by id. One that has expired is left out. */
export async function recordsOf(
  { webhooks }: StatementDeps,
  entries: readonly LogEntry[],
): Promise<Map<string, Webhook>> {
  const ids = new Set(entries.map(({ rank }) => webhookIdIn(rank)));
  const distinct = new Map(entries.map((entry) => [`${entry.externalProvider}#${entry.externalEventId}`, entry]));
  // Once a record has expired, its event id can come again as another webhook.
  const records = (await webhooks.getMany([...distinct.values()])).filter(({ webhookId }) => ids.has(webhookId));
  return new Map(records.map((webhook) => [webhook.webhookId, webhook]));
}

export const BEFORE_THE_BASE =
  'it is older than webhooks that retention has deleted, so it can no longer be put in its place';

export function checkNotTooOld(statement: Statement | undefined, baseThrough = START): void {
  if (statement && statement.rank <= baseThrough) throw new InvalidPayload(BEFORE_THE_BASE, { kind: 'TOO_OLD' });
}
