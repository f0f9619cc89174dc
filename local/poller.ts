import { setTimeout as sleep } from 'node:timers/promises';
import { type Message, SQS } from '@aws-sdk/client-sqs';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { QueuePlan } from './blueprint.ts';
import { localClientConfig } from './local-aws.ts';

/** More would only queue for the same few cores. */
const BATCHES_IN_FLIGHT = 4;

export type Handle = (event: SQSEvent) => Promise<unknown>;

/** What Lambda's event source mapping does for one queue. */
export function pollerOf(endpoint: string, queue: QueuePlan) {
  const client = new SQS({ ...localClientConfig(endpoint), useQueueUrlAsEndpoint: false, cacheMiddleware: true });
  const QueueUrl = queue.url;

  async function receive(WaitTimeSeconds = 0): Promise<Message[]> {
    const request = { QueueUrl, WaitTimeSeconds, MaxNumberOfMessages: queue.batchSize };
    return (await client.receiveMessage({ ...request, MessageSystemAttributeNames: ['All'] })).Messages ?? [];
  }

  /** Deletes the messages that the handler does not report as failed. If it throws, all stay. */
  async function deliver(messages: Message[], handle: Handle): Promise<void> {
    const Records = messages.map((message) => ({
      messageId: message.MessageId,
      receiptHandle: message.ReceiptHandle,
      body: message.Body,
      attributes: message.Attributes,
      eventSource: 'aws:sqs',
      eventSourceARN: queue.arn,
    }));
    const response = (await handle({ Records } as unknown as SQSEvent)) as SQSBatchResponse | undefined;
    const failed = queue.reportsFailures ? (response?.batchItemFailures ?? []) : [];
    const Entries = messages
      .filter(({ MessageId }) => !failed.some(({ itemIdentifier }) => itemIdentifier === MessageId))
      .map(({ ReceiptHandle }, index) => ({ Id: String(index), ReceiptHandle }));
    if (Entries.length > 0) await client.deleteMessageBatch({ QueueUrl, Entries });
  }

  async function run(handle: Handle, stopped: AbortSignal, onError: (error: Error) => void): Promise<void> {
    const inFlight = new Set<Promise<unknown>>();
    const report = (error: Error) => stopped.aborted || onError(error);
    while (!stopped.aborted) {
      if (inFlight.size >= BATCHES_IN_FLIGHT) await Promise.race(inFlight);
      // A short wait, because fauxqs gives a message even to a long poll whose caller has gone.
      const messages = await receive(1).catch((error) => sleep(200, [], { ref: false }).finally(() => report(error)));
      if (messages.length === 0 || stopped.aborted) continue;
      const batch = deliver(messages, handle)
        .catch(report)
        .finally(() => inFlight.delete(batch));
      inFlight.add(batch);
    }
  }

  return { receive, deliver, run };
}
