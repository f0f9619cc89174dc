import { pathOf } from '../../domain/positions/address.ts';
import type { Notice } from '../../domain/positions/notice.ts';
import { rankOf, type Statement, webhookIdIn } from '../../domain/positions/rules/statement.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { timeOf } from '../../domain/values/receipt-time.ts';
import type { Webhook, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { LogEntry } from '../positions/log-store.ts';
import type { BodyStore } from '../webhooks/body-store.ts';
import { parseOrEmpty } from '../webhooks/describe.ts';
import type { WebhookStore } from '../webhooks/webhook-store.ts';

export interface StatementDeps {
  readonly webhooks: WebhookStore;
  readonly bodies: BodyStore;
  readonly readers: Readers;
}

export function statementOf(webhook: WebhookSummary, notice: Notice): Statement {
  const { webhookId, firstReceipt = webhookId, accepted, acceptedFor, trail, createdAt } = webhook;
  const receivedAt = timeOf(firstReceipt);
  const acceptance = accepted && trail?.find(({ action, subject }) => action === 'ACCEPT' && !subject);
  const allAcceptedAt = accepted && (acceptance?.at ?? createdAt);
  return {
    ...notice,
    webhookId,
    eventId: webhook.externalEventId,
    rank: rankOf(notice, firstReceipt, webhookId),
    receivedAt,
    // Nothing is entered on a day that has not come.
    day: dayInSaoPaulo(Math.min(notice.changedAt ?? receivedAt, receivedAt)),
    acceptedAt: (urId) =>
      acceptedFor?.find(({ subject }) => subject === pathOf({ ...notice.resource, urId }))?.at ?? allAcceptedAt,
  };
}

/** What a stored webhook says under today's profile. Undefined if it cannot be read, or has no action. */
export async function readStatement(
  { bodies, readers }: StatementDeps,
  webhook: Webhook,
  bytes?: Uint8Array,
): Promise<Statement | undefined> {
  const body = parseOrEmpty(bytes ?? (await bodies.read(webhook)));
  const notice = unlessInvalid(() => readers.read(webhook, body));
  return notice && statementOf(webhook, notice);
}

export function logEntryOf({ externalProvider, externalEventId }: WebhookSummary, rank: string): LogEntry {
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
