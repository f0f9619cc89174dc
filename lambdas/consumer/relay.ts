import { payloadOf } from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { compare } from '../../domain/values/lists.ts';
import type { Webhook, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import type { Topic } from '../aws/topic.ts';
import { senderEventOf } from '../history/event-text.ts';
import type { HistoryStore } from '../history/history-store.ts';
import type { BodyStore } from '../webhooks/body-store.ts';
import { ALL_IDS, type IndexEntry, partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';
import { type FinishDeps, markFailed, markProcessed } from './finish.ts';

// A configured sender's webhook makes no position. It is only announced.

export interface RelayDeps extends FinishDeps {
  readonly bodies: BodyStore;
  readonly index: WebhookIndex;
  readonly history: HistoryStore;
  /** Undefined once the stack has no configured sender left. */
  readonly senderTopic: Topic | undefined;
  readonly source: string;
}

/** How many of a subject's webhooks are looked at together. */
const PAGE = 10;

/** The waits before each look at the index, which usually lags by less than the queue does. */
const INDEX_WAITS_MS = [0, 100, 300, 1000];

/** Announces a webhook, after any earlier one of its subject whose own message is late or was never sent. */
export async function relay(deps: RelayDeps, webhook: Webhook, subject: string, outOfTime: OutOfTime): Promise<void> {
  for (const key of await waitingBefore(deps, webhook.webhookId, subject)) {
    if (outOfTime()) throw new RanOutOfTime();
    const earlier = await deps.webhooks.get(key);
    if (earlier?.status === 'RECEIVED') await relayOne(deps, earlier);
  }
  await relayOne(deps, webhook);
}

/** Oldest first. It looks back until a whole page has none that waits. */
async function waitingBefore(deps: RelayDeps, webhookId: string, subject: string): Promise<WebhookSummary[]> {
  const waiting: WebhookSummary[] = [];
  for (let last: string | undefined = webhookId; last; ) {
    const entries = await entriesBefore(deps.index, subject, last);
    const found = (await deps.webhooks.summaries(entries)).filter(({ status }) => status === 'RECEIVED');
    waiting.push(...found);
    last = found.length > 0 ? entries[PAGE - 1]?.webhookId : undefined;
  }
  return waiting.sort((a, b) => compare(a.webhookId, b.webhookId));
}

/** An index that does not have this webhook yet may lack earlier ones too, so its answer does not count. */
async function entriesBefore(index: WebhookIndex, subject: string, webhookId: string): Promise<IndexEntry[]> {
  for (const waitMs of INDEX_WAITS_MS) {
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
    const { entries } = await index.newest(partitions.about(subject), PAGE + 1, { ...ALL_IDS, high: webhookId });
    if (entries[0]?.webhookId === webhookId) return entries.slice(1);
  }
  throw new Error('the index of its subject has not caught up');
}

async function relayOne(deps: RelayDeps, webhook: Webhook): Promise<void> {
  try {
    if (!webhook.wasApplied) await announceOnce(deps, webhook);
    await markProcessed(deps, webhook, 'APPLIED');
  } catch (error) {
    if (!(error instanceof InvalidPayload)) throw error;
    await markFailed(deps, webhook, { failureKind: 'INVALID_PAYLOAD', error: error.message, fault: error.fault });
  }
}

/** As for a position, being in the history is the proof that it was published. */
async function announceOnce({ bodies, history, senderTopic, source }: RelayDeps, webhook: Webhook): Promise<void> {
  const event = senderEventOf(webhook, payloadOf(await bodies.read(webhook), webhook.isForm), source);
  if (await history.hasSenderEvent(event)) return;
  if (!senderTopic) throw new Error('this stack no longer has a configured sender, and so no topic for its events');
  const { accepted, refusal } = await senderTopic.publish([{ ...event, group: event.subject }]);
  if (!accepted.has(event.id)) throw new Error(`SNS refused the event with ${refusal}`);
  await history.keepSenderEvent(event);
}
