import { allows } from '../../domain/values/allows.ts';
import type { Webhook, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { hasBeenApplied } from './trail.ts';
import { type IndexEntry, type Partition, partitions } from './webhook-index.ts';

export interface Filters {
  readonly provider?: string;
  readonly eventType?: string;
  readonly actionType?: string;
  readonly status?: Webhook['status'];
  readonly outcome?: Webhook['outcome'];
  readonly failureKind?: Webhook['failureKind'];
  readonly dismissed?: boolean;
  readonly unreviewedRepeat?: boolean;
  /** Inclusive bounds on `createdAt`, in epoch milliseconds. */
  readonly from?: number;
  readonly to?: number;
  readonly externalEventId?: string;
  readonly resource?: string;
}

/** The narrowest stretches of an index that hold every match. */
export function partitionsFor({ resource, status, failureKind, dismissed, unreviewedRepeat }: Filters): Partition[] {
  if (unreviewedRepeat) return [partitions.withUnreviewedRepeat];
  if (resource !== undefined) return [partitions.about(resource)];
  if (dismissed) return [partitions.dismissed];
  const failed = dismissed === false ? partitions.failed : [...partitions.failed, partitions.dismissed];
  if (status === 'FAILED' || failureKind) return failed;
  return status === 'RECEIVED' ? partitions.received : partitions.all;
}

/** Judges by what the index carries, which spares reading most records that cannot match. */
export function couldMatch(entry: IndexEntry, { provider, eventType, actionType }: Filters): boolean {
  if (!allows(provider, entry.externalProvider)) return false;
  return (
    entry.actionType === undefined ||
    (allows(eventType?.toUpperCase(), entry.externalEventType?.toUpperCase()) && allows(actionType, entry.actionType))
  );
}

export function matches(webhook: WebhookSummary, filters: Filters): boolean {
  return (
    couldMatch(webhook, filters) &&
    allows(filters.status, webhook.status) &&
    allows(filters.outcome, webhook.outcome && hasBeenApplied(webhook) ? 'APPLIED' : webhook.outcome) &&
    allows(filters.failureKind, webhook.failureKind) &&
    allows(filters.dismissed, webhook.dismissal !== undefined) &&
    allows(filters.unreviewedRepeat, webhook.unreviewedRepeat !== undefined) &&
    allows(filters.resource, webhook.resource)
  );
}
