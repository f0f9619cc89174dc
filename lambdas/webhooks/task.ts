import * as z from 'zod/mini';
import type { Webhook } from '../../domain/webhooks/webhook.ts';

const shared = {
  /** How often it has come back from the dead-letter queue without having had its turn. */
  requeues: z.optional(z.number()),
};

const webhook = z.object({
  ...shared,
  kind: z.literal('webhook'),
  externalProvider: z.string(),
  externalEventId: z.string(),
  webhookId: z.string(),
  generation: z.number(),
});

const rebuild = z.object({
  ...shared,
  kind: z.literal('rebuild'),
  resource: z.string(),
  keep: z.optional(z.boolean()),
  requestId: z.optional(z.string()),
});

const dismiss = z.object({
  ...shared,
  kind: z.literal('dismiss'),
  resource: z.string(),
  dismissal: z.object({
    discrepancyId: z.string(),
    reason: z.string(),
    by: z.string(),
    byName: z.string(),
    at: z.string(),
  }),
});

const task = z.union([webhook, rebuild, dismiss]);

export type WebhookTask = z.infer<typeof webhook>;
export type RebuildTask = z.infer<typeof rebuild>;
export type DismissTask = z.infer<typeof dismiss>;

/** What a queue message asks for. */
export type Task = z.infer<typeof task>;

export function parseTask(text: string): Task | undefined {
  try {
    return task.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A pointer counts only for a RECEIVED record of its own generation, so a stray copy can do nothing. */
export function isAwaiting(
  webhook: Webhook | undefined,
  { webhookId, generation }: Pick<WebhookTask, 'webhookId' | 'generation'>,
): webhook is Webhook {
  return webhook?.status === 'RECEIVED' && webhook.webhookId === webhookId && webhook.generation === generation;
}
