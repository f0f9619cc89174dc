import { hash } from 'node:crypto';
import { PublishBatchCommand, type PublishBatchRequestEntry, SNSClient } from '@aws-sdk/client-sns';
import pMap from 'p-map';
import { chunksWithin } from '../../domain/values/lists.ts';
import { type CallLimits, sendOf } from './calls.ts';

const BATCH_ENTRIES = 10;
/** SNS allows 262,144 bytes for one message and for a whole batch. The rest is for the attributes. */
export const MESSAGE_BYTES = 261_000;

export interface Message {
  readonly id: string;
  readonly group: string;
  /** What subscriptions filter on. */
  readonly type: string;
  readonly text: string;
}

/** A FIFO topic. */
export function openTopic(TopicArn: string, limits: CallLimits) {
  const send = sendOf('SNS', new SNSClient({ maxAttempts: limits.maxAttempts }), limits);

  return {
    /** Returns the ids of the messages that SNS took, and why it refused any others: a batch can fail in part. */
    async publish(messages: readonly Message[]): Promise<{ accepted: Set<string | undefined>; refusal?: string }> {
      const sendBatch = (batch: Message[]) =>
        send(new PublishBatchCommand({ TopicArn, PublishBatchRequestEntries: batch.map(entryOf) }));
      const batches = chunksWithin(messages, BATCH_ENTRIES, MESSAGE_BYTES, ({ text }) => Buffer.byteLength(text));
      const answers = await pMap(batches, sendBatch, { concurrency: 4 });
      return {
        accepted: new Set(answers.flatMap(({ Successful = [] }) => Successful.map(({ Id }) => Id))),
        refusal: answers.flatMap(({ Failed = [] }) => Failed)[0]?.Code,
      };
    },
  };
}

export type Topic = ReturnType<typeof openTopic>;

function entryOf({ id, group, type, text }: Message): PublishBatchRequestEntry {
  return {
    Id: id,
    Message: text,
    MessageAttributes: { type: { DataType: 'String', StringValue: type } },
    MessageGroupId: hash('sha256', group),
    MessageDeduplicationId: id,
  };
}
