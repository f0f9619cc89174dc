import { viewOf } from '../../domain/api/schemas.ts';
import { isoTimeOf } from '../../domain/values/ids.ts';
import { later } from '../../domain/values/lists.ts';
import {
  type RepeatView,
  trailEntrySchema,
  type WebhookSummaryView,
  webhookSummarySchema,
  whoAndWhy,
} from '../../domain/webhooks/api.ts';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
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
    trail: trailOf(webhook).map((entry) => viewOf(trailEntrySchema, entry)),
    unreviewedRepeat: webhook.unreviewedRepeat !== undefined,
    firstReceivedAt: isoTimeOf(webhook.firstReceipt ?? webhook.webhookId),
    lastReceivedAt,
    updatedAt: later(webhook.updatedAt, lastReceivedAt),
  });
}

export function presentRepeat(webhook: WebhookSummary, repeat: DifferingRepeat): RepeatView {
  const { imported, dismissal } = reviewOf(webhook, repeat.bodyDigest);
  return {
    digest: repeat.bodyDigest,
    bytes: repeat.bodyBytes,
    externalEventType: repeat.description?.externalEventType ?? null,
    receivedAt: isoTimeOf(repeat.receipt),
    imported: imported?.importedAs ? { webhookId: imported.importedAs, ...viewOf(whoAndWhy, imported) } : null,
    dismissal: dismissal ? viewOf(whoAndWhy, dismissal) : null,
  };
}
