import { Duration, Stack, Validations } from 'aws-cdk-lib';
import { Alias, type IKey } from 'aws-cdk-lib/aws-kms';
import { type CfnTopic, FifoThroughputScope, Topic } from 'aws-cdk-lib/aws-sns';
import { DeduplicationScope, FifoThroughputLimit, Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { EVENT_TYPES, type EventType } from '../domain/positions/event-types.ts';
import { type SenderEventType, senderEventType } from '../domain/senders/configured.ts';
import { MAX_RECEIVES } from '../lambdas/webhooks/schedule.ts';
import { SIZES } from './bundled-function.ts';
import type { Settings } from './props.ts';

/** AWS advises six times the function's timeout, to leave room for its own retries when throttled. */
export const visibilityFor = (name: keyof typeof SIZES) => Duration.seconds(6 * SIZES[name].timeoutSeconds);

/** For a function that runs for 15 minutes. Six timeouts would leave a killed job waiting for an hour and a half. */
export const longJobProps = (name: 'closer' | 'fetcher') => ({
  retentionPeriod: Duration.days(1),
  visibilityTimeout: Duration.seconds(SIZES[name].timeoutSeconds + 60),
});

const securedBy = (key: IKey | undefined) => ({
  enforceSSL: true,
  ...(key ? { encryptionMasterKey: key } : { encryption: QueueEncryption.SQS_MANAGED }),
});

export const fifoProps = (key: IKey | undefined) => ({
  fifo: true,
  deduplicationScope: DeduplicationScope.MESSAGE_GROUP,
  fifoThroughputLimit: FifoThroughputLimit.PER_MESSAGE_GROUP_ID,
  ...securedBy(key),
});

/** For events that did not reach a subscriber. SNS wants it to be of the same kind as the subscriber's queue. */
export function createDeadLetterQueue(scope: Construct, key: IKey | undefined, { fifo }: { fifo: boolean }): Queue {
  const queue = new Queue(scope, 'DeadLetters', {
    ...(fifo ? fifoProps(key) : securedBy(key)),
    retentionPeriod: Duration.days(14),
  });
  Validations.of(queue).acknowledge({ id: 'AwsSolutions-SQS3', reason: 'It is a dead-letter queue itself.' });
  return queue;
}

export type SubscribedType = EventType | SenderEventType;

/** A topic, and some of the types of event that it carries. With none, it stands for all of them. */
export interface Feed {
  readonly topic: Topic;
  /** The topic's ARN as plain text, for where a reference would cross accounts or make a cycle. */
  readonly arnByName: string;
  readonly types: readonly SubscribedType[];
}

/** The queue of pointers, its dead-letter queue, and the topics of events. */
export class Messaging extends Construct {
  readonly queue: Queue;
  readonly deadLetters: Queue;
  /** The closes and extracts to make. */
  readonly closes: Queue;
  readonly changes: Feed;
  /** Configured senders have a topic of their own, so that a subscription with no filter never gets their events. */
  readonly senderEvents: Feed | undefined;
  readonly feeds: readonly Feed[];

  constructor(scope: Construct, id: string, { encryptionKey, senders }: Settings) {
    super(scope, id);
    const fifo = fifoProps(encryptionKey);

    this.deadLetters = new Queue(this, 'DeadLetters', {
      ...fifo,
      retentionPeriod: Duration.days(14),
      visibilityTimeout: visibilityFor('dead-letter'),
    });
    this.queue = new Queue(this, 'Queue', {
      ...fifo,
      retentionPeriod: Duration.days(7),
      visibilityTimeout: visibilityFor('consumer'),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: MAX_RECEIVES },
    });

    this.closes = new Queue(this, 'Closes', {
      ...fifo,
      ...longJobProps('closer'),
    });
    Validations.of(this.closes).acknowledge({
      id: 'AwsSolutions-SQS3',
      reason: 'A close that is not made says so to whoever asked for it, who can ask again.',
    });
    const senderTypes = Object.keys(senders).map(senderEventType);
    this.changes = this.addFeed('Events', EVENT_TYPES, encryptionKey);
    this.senderEvents = senderTypes.length > 0 ? this.addFeed('SenderEvents', senderTypes, encryptionKey) : undefined;
    this.feeds = [this.changes, this.senderEvents ?? []].flat();
  }

  /** What to subscribe to for these types. With none, that is every change event. */
  feedsFor(types: readonly SubscribedType[]): Feed[] {
    const known = this.feeds.flatMap((feed) => feed.types);
    const unknown = types.find((type) => !known.includes(type));
    if (unknown !== undefined) throw new Error(`an event type must be one of ${known.join(', ')}, but is "${unknown}"`);
    if (types.length === 0) return [{ ...this.changes, types }];
    return this.feeds
      .map((feed) => ({ ...feed, types: types.filter((type) => feed.types.includes(type)) }))
      .filter((feed) => feed.types.length > 0);
  }

  private addFeed(id: string, types: readonly SubscribedType[], key: IKey | undefined): Feed {
    const topic = new Topic(this, id, {
      fifo: true,
      fifoThroughputScope: FifoThroughputScope.MESSAGE_GROUP,
      masterKey: key ?? Alias.fromAliasName(this, `${id}Key`, 'alias/aws/sns'),
      enforceSSL: true,
    });
    // The CDK names a FIFO topic itself, at synth.
    const { topicName = '' } = topic.node.defaultChild as CfnTopic;
    return { topic, types, arnByName: Stack.of(this).formatArn({ service: 'sns', resource: topicName }) };
  }
}
