import { isoTimeOf } from '../../domain/values/ids.ts';
import { later } from '../../domain/values/lists.ts';
import type { RepeatView, WebhookSummaryView } from '../../domain/webhooks/api.ts';
import type { TrailEntry, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { DifferingRepeat } from './repeats.ts';
import { hasBeenApplied, reviewOf, trailOf } from './trail.ts';

export function presentWebhook(webhook: WebhookSummary): WebhookSummaryView {
  // Derived from the delivery ids, because repeats can be counted in any order and this must not go back.
  const lastReceivedAt = isoTimeOf([...(webhook.repeatIds ?? [])].reduce(later, webhook.webhookId));
  return {
    webhookId: webhook.webhookId,
    externalProvider: webhook.externalProvider,
    externalEventId: webhook.externalEventId,
    externalEventType: webhook.externalEventType,
    actionType: webhook.actionType,
    resource: webhook.resource ?? null,
    status: webhook.status,
    outcome: webhook.outcome ?? null,
    wasApplied: hasBeenApplied(webhook),
    statedStatus: webhook.statedStatus ?? null,
    error: webhook.error ?? null,
    fault: webhook.fault ?? null,
    failureKind: webhook.failureKind ?? null,
    dismissal: webhook.dismissal ?? null,
    accepted: webhook.accepted ?? false,
    acceptedFor: webhook.acceptedFor?.map(({ subject }) => subject) ?? [],
    voided: webhook.voided ?? false,
    trail: trailOf(webhook).map((entry) => ({
      action: entry.action,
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
    receivedCount: webhook.receivedCount,
    firstReceivedAt: isoTimeOf(webhook.firstReceipt ?? webhook.webhookId),
    lastReceivedAt,
    processedAt: webhook.processedAt ?? null,
    createdBy: webhook.createdBy ?? null,
    createdAt: webhook.createdAt,
    updatedBy: webhook.updatedBy ?? null,
    updatedAt: later(webhook.updatedAt, lastReceivedAt),
  };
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
