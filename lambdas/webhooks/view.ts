import { viewOf } from '../../domain/api/schemas.ts';
import { isoTimeOf } from '../../domain/values/ids.ts';
import { later } from '../../domain/values/lists.ts';
import { type RepeatView, type WebhookSummaryView, webhookSummarySchema } from '../../domain/webhooks/api.ts';
import type { TrailEntry, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { DifferingRepeat } from './repeats.ts';
import { hasBeenApplied, reviewOf, trailOf } from './trail.ts';

export function presentWebhook(webhook: WebhookSummary): WebhookSummaryView {
  // Derived from the delivery ids, because repeats can be counted in any order and this must not go back.
  const lastReceivedAt = isoTimeOf([...(webhook.repeatIds ?? [])].reduce(later, webhook.webhookId));
  return viewOf(webhookSummarySchema, {
    ...webhook,
    wasApplied: hasBeenApplied(webhook),
    accepted: webhook.accepted ?? false,
    acceptedFor: webhook.acceptedFor?.map(({ subject }) => subject) ?? [],
    voided: webhook.voided ?? false,
    trail: trailOf(webhook).map((entry) => ({
      action: entry.action,
      operationId: entry.operationId,
      ...whoAndWhy(entry),
      subject: entry.subject,
      on: entry.on,
      repeat: entry.repeat,
      repeatOf: entry.repeatOf,
      importedAs: entry.importedAs,
      previousStatus: entry.previousStatus ?? null,
      previousOutcome: entry.previousOutcome,
      previousError: entry.previousError ?? null,
    })),
    unreviewedRepeat: webhook.unreviewedRepeat !== undefined,
    firstReceivedAt: isoTimeOf(webhook.firstReceipt ?? webhook.webhookId),
    lastReceivedAt,
    updatedAt: later(webhook.updatedAt, lastReceivedAt),
  });
}

export function presentRepeat(
  webhook: WebhookSummary,
  { bodyDigest, bodyBytes, receipt, description }: DifferingRepeat,
): RepeatView {
  const { imported, dismissal } = reviewOf(webhook, bodyDigest);
  return {
    digest: bodyDigest,
    bytes: bodyBytes,
    externalEventType: description?.externalEventType ?? null,
    receivedAt: isoTimeOf(receipt),
    imported: imported?.importedAs ? { webhookId: imported.importedAs, ...whoAndWhy(imported) } : null,
    dismissal: dismissal ? whoAndWhy(dismissal) : null,
  };
}

function whoAndWhy({ at, by, byName, reason }: TrailEntry) {
  return { at, by: by ?? null, byName: byName ?? null, reason: reason ?? null };
}
