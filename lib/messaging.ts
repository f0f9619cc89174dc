import { Duration, Stack } from 'aws-cdk-lib';
import { Alias, type IKey } from 'aws-cdk-lib/aws-kms';
import { type CfnTopic, FifoThroughputScope, Topic } from 'aws-cdk-lib/aws-sns';
import { DeduplicationScope, FifoThroughputLimit, Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { EVENT_TYPES, type EventType } from '../domain/positions/event-types.ts';
import { type SenderEventType, senderEventType } from '../domain/senders/configured.ts';
import { MAX_RECEIVES } from '../lambdas/webhooks/schedule.ts';
import { SIZES } from './bundled-function.ts';
import { acknowledge } from './checks.ts';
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
  acknowledge(queue, 'SQS3', 'It is a dead-letter queue itself.');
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
export function createMessaging(parent: Construct, { encryptionKey, senders }: Settings) {
  const scope = new Construct(parent, 'Messaging');
  const fifo = fifoProps(encryptionKey);

  const deadLetters = new Queue(scope, 'DeadLetters', {
    ...fifo,
    retentionPeriod: Duration.days(14),
    visibilityTimeout: visibilityFor('dead-letter'),
  });
  const queue = new Queue(scope, 'Queue', {
    ...fifo,
    retentionPeriod: Duration.days(7),
    visibilityTimeout: visibilityFor('consumer'),
    deadLetterQueue: { queue: deadLetters, maxReceiveCount: MAX_RECEIVES },
  });

  // The closes and extracts to make.
  const closes = new Queue(scope, 'Closes', { ...fifo, ...longJobProps('closer') });
  acknowledge(closes, 'SQS3', 'A close that is not made says so to whoever asked for it, who can ask again.');

  const senderTypes = Object.keys(senders).map(senderEventType);
  const changes = createFeed(scope, 'Events', EVENT_TYPES, encryptionKey);
  // Configured senders have a topic of their own, so that a subscription with no filter never gets their events.
  const senderEvents = senderTypes[0] && createFeed(scope, 'SenderEvents', senderTypes, encryptionKey);
  return { queue, deadLetters, closes, changes, senderEvents, feeds: [changes, senderEvents ?? []].flat() };
}

export type Messaging = ReturnType<typeof createMessaging>;

/** What to subscribe to for these types. With none, that is every change event. */
export function feedsFor({ feeds, changes }: Messaging, types: readonly SubscribedType[]): Feed[] {
  const known = feeds.flatMap((feed) => feed.types);
  const unknown = types.find((type) => !known.includes(type));
  if (unknown !== undefined) throw new Error(`an event type must be one of ${known.join(', ')}, but is "${unknown}"`);
  if (types.length === 0) return [{ ...changes, types }];
  return feeds
    .map((feed) => ({ ...feed, types: types.filter((type) => feed.types.includes(type)) }))
    .filter((feed) => feed.types.length > 0);
}

function createFeed(scope: Construct, id: string, types: readonly SubscribedType[], key: IKey | undefined): Feed {
  const topic = new Topic(scope, id, {
    fifo: true,
    fifoThroughputScope: FifoThroughputScope.MESSAGE_GROUP,
    masterKey: key ?? Alias.fromAliasName(scope, `${id}Key`, 'alias/aws/sns'),
    enforceSSL: true,
  });
  // The CDK names a FIFO topic itself, at synth.
  const { topicName = '' } = topic.node.defaultChild as CfnTopic;
  return { topic, types, arnByName: Stack.of(scope).formatArn({ service: 'sns', resource: topicName }) };
}
