import type { Resource } from '../positions/address.ts';
import { pathOf } from '../positions/address.ts';
import type { Notice } from '../positions/notice.ts';
import type { Statement } from '../positions/rules/statement.ts';
import { rankOf } from '../positions/rules/statement.ts';
import { dayInSaoPaulo } from '../values/calendar.ts';
import { timeOf } from '../values/receipt-time.ts';
import type { WebhookSummary } from './webhook.ts';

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

/** A statement that says nothing, at the time of a webhook. */
export function emptyStatement(resource: Resource, webhookId: string): Statement {
  const receivedAt = timeOf(webhookId);
  const origin = { webhookId, eventId: '', rank: webhookId, receivedAt, day: dayInSaoPaulo(receivedAt) };
  return { ...origin, resource, urs: [], isCompleteList: false, acceptedAt: () => undefined };
}
