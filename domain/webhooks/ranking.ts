import { ownsUrs, pathOf, type Resource } from '../positions/address.ts';
import { type Notice, type RankedNotice, rankOf } from '../positions/notice.ts';
import { dayInSaoPaulo } from '../values/calendar.ts';
import { timeOf } from '../values/ids.ts';
import { InvalidPayload } from '../values/invalid-payload.ts';
import type { WebhookSummary } from './webhook.ts';

const DAY_MS = 86_400_000;

/** A time of change that is far ahead would outrank all that comes until then. */
function checkNotAhead({ changedAt = 0, resource, report }: Notice, webhookId: string): void {
  if (report || !ownsUrs(resource.collection) || changedAt <= timeOf(webhookId) + DAY_MS) return;
  const value = new Date(changedAt).toISOString();
  const message = `its time of change, ${value}, is more than a day after it was received`;
  throw new InvalidPayload(message, { kind: 'MALFORMED', field: 'changedAt', value });
}

/** Throws `InvalidPayload`. */
export function withRank(webhook: WebhookSummary, notice: Notice): RankedNotice {
  checkNotAhead(notice, webhook.webhookId);
  const { webhookId, firstReceipt = webhookId, accepted, acceptedFor, trail, createdAt } = webhook;
  const receivedAt = timeOf(firstReceipt);
  const acceptance = accepted && trail?.find(({ action, subject }) => action === 'ACCEPT' && !subject);
  const allAcceptedAt = accepted && (acceptance?.at ?? createdAt);
  // Nothing is entered on a day that has not come.
  const day = dayInSaoPaulo(Math.min(notice.changedAt ?? receivedAt, receivedAt));
  const isForEarlierDay = day < dayInSaoPaulo(timeOf(webhookId));
  return {
    ...notice,
    // A report that counts as received on an earlier day is for that day.
    ...(notice.report && isForEarlierDay && { report: { ...notice.report, on: notice.report.on ?? day } }),
    webhookId,
    eventId: webhook.externalEventId,
    rank: rankOf(notice, firstReceipt, webhookId),
    receivedAt,
    day,
    acceptedAt: (urId) =>
      acceptedFor?.find(({ subject }) => subject === pathOf({ ...notice.resource, urId }))?.at ?? allAcceptedAt,
  };
}

/** A notice that says nothing, at the time of a webhook. */
export function emptyNotice(resource: Resource, webhookId: string): RankedNotice {
  const receivedAt = timeOf(webhookId);
  const origin = { webhookId, eventId: '', rank: webhookId, receivedAt, day: dayInSaoPaulo(receivedAt) };
  return { ...origin, resource, urs: [], isCompleteList: false, acceptedAt: () => undefined };
}
