import { Annotations, Names, Resource, Stack, Token } from 'aws-cdk-lib';
import { AccountPrincipal, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { type ITopic, SubscriptionFilter, Topic } from 'aws-cdk-lib/aws-sns';
import { SqsSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { createDeadLetterQueue, type Feed } from './messaging.ts';
import type { Alarms } from './monitoring/alarms.ts';

/** A subscription whose messages are the CloudEvents themselves. With no type, it takes all of them. */
export function eventsTo(queue: IQueue, types: Feed['types'], deadLetterQueue?: IQueue): SqsSubscription {
  const allowlist = [...types];
  const filterPolicy = types.length > 0 ? { type: SubscriptionFilter.stringFilter({ allowlist }) } : undefined;
  return new SqsSubscription(queue, { rawMessageDelivery: true, filterPolicy, deadLetterQueue });
}

/**
 * A queue's subscription to the change events. It lives beside the queue, because SNS wants the dead-letter queue
 * in the subscription's account, and needs no confirmation when a queue's own account subscribes it.
 */
export class QueueSubscription extends Construct {
  /** What the queue refused. There is none if the queue is in another region, or of unknown kind. */
  readonly deadLetterQueue: IQueue | undefined;

  /** @internal Made by `WebhookReceiver.subscribe`. */
  constructor(queue: IQueue, receiver: Construct, feeds: readonly Feed[], alarms: Alarms) {
    super(queue, Names.uniqueId(receiver));
    const [ours, theirs] = [Stack.of(receiver), Stack.of(queue)];
    const isOurAccount = theirs.account === ours.account;

    if (areKnownToDiffer(theirs.region, ours.region)) {
      this.warn('noDeadLetterQueue', 'This queue is in another region, so its subscription has no dead-letter queue.');
    } else if (!queue.fifo && !Resource.isOwnedResource(queue) && Token.isUnresolved(queue.queueName)) {
      const advice = 'unless its queue is imported with `fifo: true`';
      this.warn('noDeadLetterQueue', `This subscription has no dead-letter queue, ${advice}.`);
    } else {
      // SNS can use the queue's own key already.
      this.deadLetterQueue = createDeadLetterQueue(this, queue.encryptionMasterKey, { fifo: queue.fifo });
    }
    if (areKnownToDiffer(queue.env.account, theirs.account)) {
      this.warn('needsConfirmation', 'This queue gets no events until its own account confirms the subscription.');
    }
    for (const feed of feeds) {
      const topic = isOurAccount ? feed.topic : this.shareTopic(feed);
      const subscription = eventsTo(queue, feed.types, this.deadLetterQueue);
      // The CDK writes the topic's ARN into the policy of the queue's key. If the topic is under that key too,
      // a reference would make each wait for the other, so the CDK is shown the ARN as plain text.
      const shown: ITopic = queue.encryptionMasterKey
        ? Object.create(topic, { topicArn: { value: feed.arnByName } })
        : topic;
      topic.addSubscription({ bind: () => subscription.bind(shown) });
    }

    // Another account cannot reach the alarm topic. The alarm on the event topic itself covers its queues.
    if (this.deadLetterQueue && isOurAccount) alarms.watchDeadLetters(this, this.deadLetterQueue, queue.node.path);
  }

  /** Lets this account subscribe its queues, and names the topic in a way that needs no reference between stacks. */
  private shareTopic({ topic, arnByName }: Feed): ITopic {
    const [ours, theirs] = [Stack.of(topic), Stack.of(this)];
    if ([ours.account, ours.region, theirs.account, theirs.region].some((part) => Token.isUnresolved(part))) {
      throw new Error('To subscribe a queue in another account, both stacks need env.account and env.region');
    }
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new AccountPrincipal(theirs.account)],
        actions: ['sns:Subscribe'],
        resources: [topic.topicArn],
        conditions: { StringLike: { 'sns:Endpoint': theirs.formatArn({ service: 'sqs', resource: '*' }) } },
      }),
    );
    theirs.addStackDependency(ours);
    // The subscription's logical id comes from this id, so that of the change events must stay.
    return Topic.fromTopicArn(this, topic.node.id === 'Events' ? 'Topic' : topic.node.id, arnByName);
  }

  private warn(id: string, message: string): void {
    Annotations.of(this).addWarningV2(`veflow-webhooks:${id}`, message);
  }
}

function areKnownToDiffer(one: string, other: string): boolean {
  return !Token.isUnresolved(one) && !Token.isUnresolved(other) && one !== other;
}
