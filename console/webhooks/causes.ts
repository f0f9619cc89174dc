import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { words } from '../language/index.ts';

type Failed = Pick<WebhookSummaryView, 'failureKind' | 'fault'>;

/** Why a webhook failed, in the reader's language. */
export function errorOf({ failureKind, fault }: Failed): string {
  if (fault) return words.faults[fault.kind](fault.field ?? words.failures.body, fault.value ?? '');
  return failureKind ? words.failureCauses[failureKind] : '';
}

/** The same without which item of a list it was. An unknown label stays, since each needs its own fix. */
export function causeOf({ failureKind, fault }: Failed): string {
  return errorOf({ failureKind, fault: fault && { ...fault, field: fault.field?.replace(/\[\d+\]/g, '[…]') } });
}

/** The largest group first. */
export function byCause(failed: readonly WebhookSummaryView[]): [cause: string, webhooks: WebhookSummaryView[]][] {
  return [...Map.groupBy(failed, causeOf)].sort(
    ([a, first], [b, second]) => second.length - first.length || a.localeCompare(b),
  );
}
