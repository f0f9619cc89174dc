import { Duration } from 'aws-cdk-lib';
import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Watch } from './signals.ts';

const period = Duration.minutes(5);

/** Covers every subscription, also one made by hand or from another account. */
export function watchTopics(topics: readonly ITopic[]): Watch {
  return {
    section: 'Undelivered events',
    advice: "A subscriber's queue refused an event. Check that queue's policy and key, then resend what it missed.",
    metric: new MathExpression({
      expression: 'SUM(METRICS())',
      usingMetrics: Object.fromEntries(
        topics.flatMap((topic, index) => [
          [`failed${index}`, topic.metricNumberOfNotificationsFailed()],
          [`redriven${index}`, topic.metric('NumberOfNotificationsRedrivenToDlq', { statistic: 'Sum' })],
        ]),
      ),
      period,
    }),
  };
}

export function watchDeadLetters(deadLetters: IQueue, subscriber: string): Watch {
  return {
    section: 'Undelivered events',
    advice: `Events did not reach ${subscriber}. Fix the cause, resend them, then purge ${deadLetters.queueName}.`,
    metric: deadLetters.metricApproximateNumberOfMessagesVisible({ period }),
  };
}

export function watchEndpoint(queue: IQueue, name: string): Watch {
  return {
    section: 'Stuck endpoint',
    advice: `Events for ${name} have been waiting for 15 minutes. Read "forwarding failed" in its forwarder's log.`,
    // SQS may leave a message that keeps failing out of the age, so retrying with nothing delivered counts too.
    metric: new MathExpression({
      expression: 'IF(FILL(age, 0) >= 300 OR (FILL(retrying, 0) > 0 AND FILL(delivered, 0) == 0), 1, 0)',
      usingMetrics: {
        age: queue.metricApproximateAgeOfOldestMessage(),
        retrying: queue.metricApproximateNumberOfMessagesNotVisible(),
        delivered: queue.metricNumberOfMessagesDeleted(),
      },
      period,
    }),
    evaluationPeriods: 3,
  };
}
