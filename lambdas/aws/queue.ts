import { hash } from 'node:crypto';
import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { SQSRecord } from 'aws-lambda';
import { type CallLimits, sendOf } from './calls.ts';

/** A FIFO queue of JSON messages. */
export function openQueue(QueueUrl: string, limits: CallLimits) {
  const client = new SQSClient({ maxAttempts: limits.maxAttempts, useQueueUrlAsEndpoint: false });
  const send = sendOf('SQS', client, limits);

  return {
    /** SQS drops a second message with the same deduplication id for five minutes. */
    async send(body: unknown, group: string, MessageDeduplicationId: string): Promise<void> {
      const message = { MessageBody: messageText(body), MessageGroupId: hash('sha256', group), MessageDeduplicationId };
      await send(new SendMessageCommand({ QueueUrl, ...message }));
    },

    /** Takes a message of another queue exactly as it came, as SQS's own redrive would. */
    async takeOver({ body, messageId, attributes: { MessageGroupId } }: SQSRecord): Promise<void> {
      await send(
        new SendMessageCommand({ QueueUrl, MessageBody: body, MessageGroupId, MessageDeduplicationId: messageId }),
      );
    },

    async retryIn(ReceiptHandle: string, seconds: number): Promise<void> {
      await send(new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: seconds }));
    },
  };
}

export type Queue = ReturnType<typeof openQueue>;

/** JSON for SQS and SNS. `JSON.stringify` escapes every character that they refuse except these two. */
export function messageText(value: unknown): string {
  return JSON.stringify(value).replace(/[\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
}
