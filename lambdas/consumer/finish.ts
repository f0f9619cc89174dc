import type { Failure, Outcome, Webhook } from '../../domain/webhooks/webhook.ts';
import { FAILURE_LOG, PROCESSED_LOG } from '../telemetry/catalogue.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { WebhookStore } from '../webhooks/store.ts';

export interface FinishDeps {
  readonly webhooks: WebhookStore;
  readonly telemetry: Telemetry;
}

function about({ webhookId, externalProvider, actionType, resource }: Webhook) {
  return { webhookId, provider: externalProvider, action: actionType, resource };
}

/** Returns false if the record has ended or changed since it was read. */
export async function markProcessed(
  deps: FinishDeps,
  webhook: Webhook,
  outcome: Outcome,
  statedStatus?: string | null,
) {
  const { webhooks, telemetry } = deps;
  const now = new Date();
  const ending = { status: 'PROCESSED', outcome, ...(statedStatus && { statedStatus }) } as const;
  if (!(await webhooks.finish(webhook, ending, now.toISOString()))) return false;
  telemetry.info(PROCESSED_LOG.message, { ...about(webhook), [PROCESSED_LOG.field]: outcome });
  const waited = webhook.queuedAt && now.getTime() - webhook.queuedAt;
  telemetry.measure('processing', {}, { TimeToProcessed: waited });
  return true;
}

export async function markFailed(
  { webhooks, telemetry }: FinishDeps,
  webhook: Webhook,
  { fault, ...failure }: Failure,
) {
  const ending = { status: 'FAILED', ...failure, ...(fault && { fault }) } as const;
  if (!(await webhooks.finish(webhook, ending, new Date().toISOString()))) return;
  const fields = { ...about(webhook), ...failure } satisfies Record<(typeof FAILURE_LOG.fields)[number], unknown>;
  telemetry.error(FAILURE_LOG.message, fields);
  telemetry.measure('delivery', { provider: fields.provider }, { Failures: 1 });
}
