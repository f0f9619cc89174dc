import { randomUUID } from 'node:crypto';
import { stateOf } from '../../client/operator-client.ts';
import { outcomeOf, untilEnded } from '../../client/wait.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { after } from '../batch.ts';
import { postAsSender } from '../stack/sender.ts';
import type { Connection } from '../stack/target.ts';

const REASON = 'Smoke test';

/** Sends made-up webhooks to a stack, and remembers them, so that all can be taken back. */
export function probeOf(stack: Connection, waitSeconds: number) {
  const { api, outputs } = stack;
  const provider = outputAt(outputs, OUTPUTS.callbackUrl('veflow')) ? 'veflow' : 'billing_interface';
  const sent = new Set<string>();

  async function post(body: string, key: string = randomUUID()) {
    const answer = await postAsSender(stack, provider, body, key);
    sent.add(answer.webhookId);
    if (answer.parked) throw new Error('it was parked in S3, as the table could not be written');
    return answer;
  }

  async function recordOf(webhookId: string, seconds = waitSeconds): Promise<WebhookSummaryView> {
    const webhook = await outcomeOf(api, webhookId, after(seconds));
    if (!webhook) throw new Error(`webhook ${webhookId} cannot be found`);
    return webhook;
  }

  function expectState(webhook: WebhookSummaryView, state: string): void {
    if (stateOf(webhook) === state) return;
    throw new Error(`webhook ${webhook.webhookId} is ${stateOf(webhook)}${webhook.error ? `: ${webhook.error}` : ''}`);
  }

  async function takeBack(webhookId: string): Promise<void> {
    const webhook = await recordOf(webhookId, 0);
    if (webhook.status === 'FAILED')
      await api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: REASON } });
    else
      expectState(
        await untilEnded(
          api,
          await api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason: REASON } }),
          after(waitSeconds),
        ),
        'VOIDED',
      );
  }

  return {
    provider,
    post,
    recordOf,
    expectState,

    /** The last first, so that no payment is left without its UR. Gives the ids of those that remain. */
    async takeAllBack(): Promise<string[]> {
      const left: string[] = [];
      for (const webhookId of [...sent].reverse()) await takeBack(webhookId).catch(() => left.push(webhookId));
      return left;
    },
  };
}

export type Probe = ReturnType<typeof probeOf>;
