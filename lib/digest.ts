import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { Alias } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { DIGEST_HOUR } from '../lambdas/digest/window.ts';
import type { BundledFunction } from './bundled-function.ts';
import { createFunction, digestEnvironment, type Resources, runDaily } from './functions.ts';
import type { Alarms } from './monitoring/alarms.ts';

interface DigestProps extends Resources {
  readonly email: string;
  readonly alarms: Alarms;
}

/** The morning e-mail. It goes through SNS, which needs no verified sender and sends only plain text. */
export class Digest extends Construct {
  readonly sender: BundledFunction;

  constructor(scope: Construct, id: string, props: DigestProps) {
    super(scope, id);
    const { email, settings, alarms } = props;
    const topic = new Topic(this, 'Topic', {
      masterKey: settings.encryptionKey ?? Alias.fromAliasName(this, 'SnsKey', 'alias/aws/sns'),
      enforceSSL: true,
    });
    topic.addSubscription(new EmailSubscription(email));

    const environment = {
      VEFLOW_PROFILE: JSON.stringify(settings.veflowProfile),
      DIGEST_TOPIC_ARN: topic.topicArn,
      ...digestEnvironment(settings),
    };
    const sender = createFunction(this, 'Sender', 'digest', environment, props);
    sender.handler.addToRolePolicy(new PolicyStatement({ actions: ['sns:Publish'], resources: [topic.topicArn] }));

    this.sender = sender;
    runDaily(this, sender.handler, DIGEST_HOUR, 'MON-FRI');

    alarms.add(this, {
      section: 'Unsent digest',
      advice:
        'The morning e-mail could not be sent. Read the digest log. `veflow-webhooks digest --day DAY` prints it.',
      // Lambda tries three times, and only then drops the event.
      metric: sender.handler.metric('AsyncEventsDropped', { statistic: 'Sum' }),
    });
  }
}
