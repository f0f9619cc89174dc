import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import type { WebhookStore } from '../webhooks/store.ts';
import { hasActOf } from '../webhooks/trail.ts';
import { recordKey } from '../webhooks/webhook-index.ts';
import type { Operation, OperationStore, Part, PartFailure } from './store.ts';

/** A request lasts 30 seconds at most, and a client that lost its answer sends it again at once. */
const TO_WRITE_MS = 120_000;
export const TO_FETCH_MS = 10 * 3_600_000;

/** Whether an operation is too old to write any more of its records. */
export const isCutOff = ({ kind, at }: Pick<Operation, 'kind' | 'at'>): boolean =>
  Date.now() > Date.parse(at) + (kind === 'FETCH' ? TO_FETCH_MS : TO_WRITE_MS);

export interface FollowedPart extends Part {
  /** Undefined until it is written, and once retention has deleted it. */
  readonly webhook?: WebhookSummary;
}

export async function follow(
  { operations, webhooks }: { operations: OperationStore; webhooks: WebhookStore },
  operation: Operation,
): Promise<FollowedPart[]> {
  const parts = await operations.partsOf(operation);
  const records = await webhooks.summaries(parts.map(({ record }) => record));
  const byKey = new Map(records.map((webhook) => [recordKey(webhook).pk, webhook]));
  return parts.map((part) => ({ ...part, webhook: byKey.get(recordKey(part.record).pk) }));
}

/** An operation may also find a record there already, which is then not its own to undo. */
export const wasMadeBy = ({ trail = [] }: WebhookSummary, operationId: string): boolean =>
  trail[0]?.operationId === operationId && trail[0].previousStatus === undefined;

export function isWritten({ kind, operationId }: Operation, webhook?: WebhookSummary): webhook is WebhookSummary {
  if (!webhook) return false;
  if (kind === 'VOID' || kind === 'UNDO') return webhook.voided === true;
  return kind === 'ACCEPT' || kind === 'REPLAY' ? hasActOf(webhook, operationId) : true;
}

function stateOfPart(
  operation: Operation,
  { webhook, bodyDigest, ending }: FollowedPart,
): 'pending' | 'done' | PartFailure {
  if (!isWritten(operation, webhook)) {
    if (ending?.failure) return ending.failure;
    // Only a processed record expires.
    if (ending || operation.isWritten) return 'done';
    if (!isCutOff(operation)) return 'pending';
    return { code: 'CUT_OFF', message: 'It was cut off before this was stored. Ask for it again.' };
  }
  if (bodyDigest && bodyDigest !== webhook.bodyDigest) {
    return {
      code: 'DIFFERING_REPEAT',
      message: `Webhook ${webhook.webhookId} has this event id and another body, so this one is its differing repeat.`,
    };
  }
  // A later act queues the record again, and notes how it had ended.
  const { trail = [] } = webhook;
  const own = trail.findIndex(({ operationId }) => operationId === operation.operationId);
  const later = own >= 0 ? trail.slice(own + 1) : trail.filter(({ at }) => at > operation.at);
  const voiding = later.find(({ action }) => action === 'VOID');
  if (voiding?.previousStatus === 'FAILED') return { code: 'VOIDED', message: voiding.previousError ?? '' };
  if (webhook.status === 'PROCESSED' || later.some(({ previousStatus }) => previousStatus === 'PROCESSED'))
    return 'done';
  const { status, failureKind = 'RETRIES_EXHAUSTED', error = '', fault } = webhook;
  return status === 'FAILED' ? { code: failureKind, message: error, fault } : 'pending';
}

export function progressOf(operation: Operation, parts: readonly FollowedPart[]) {
  const states = parts.map((part) => ({ subject: part.subject, state: stateOfPart(operation, part) }));
  const failures = states.flatMap(({ subject, state }) => (typeof state === 'string' ? [] : { subject, ...state }));
  const done = states.filter(({ state }) => state === 'done').length;
  const hasEnded = done + failures.length === operation.total;
  const ending = failures.length > 0 ? 'FAILED' : 'DONE';
  return { status: hasEnded ? ending : 'PENDING', done, failures } as const;
}
