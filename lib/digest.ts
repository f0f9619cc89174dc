import { Alias } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { DIGEST_HOUR } from '../lambdas/digest/window.ts';
import { allow } from './bundled-function.ts';
import { createFunction, digestEnvironment, runDaily } from './functions.ts';
import type { Watched } from './monitoring/alarms.ts';

/** The morning e-mail. It goes through SNS, which needs no verified sender and sends only plain text. */
export function createDigest(parent: Construct, email: string, receiver: Watched): void {
  const scope = new Construct(parent, 'Digest');
  const { settings, alarms } = receiver;
  const masterKey = settings.encryptionKey ?? Alias.fromAliasName(scope, 'SnsKey', 'alias/aws/sns');
  const topic = new Topic(scope, 'Topic', { masterKey, enforceSSL: true });
  topic.addSubscription(new EmailSubscription(email));

  const environment = { ...digestEnvironment(settings), DIGEST_TOPIC_ARN: topic.topicArn };
  const sender = createFunction(scope, 'Sender', 'digest', environment, receiver);
  allow(sender, 'sns:Publish', topic.topicArn);
  runDaily(scope, sender, DIGEST_HOUR, 'MON-FRI');
  // Lambda tries three times, and only then drops the event.
  alarms.watch('Unsent digest', sender.metric('AsyncEventsDropped', { statistic: 'Sum' }), { scope });
}
