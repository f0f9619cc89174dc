import { Duration, Token } from 'aws-cdk-lib';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import { type IQueue, Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { CONTENT_TYPES, parseEndpointUrl } from '../domain/values/endpoint-url.ts';
import { bundledFunction } from './bundled-function.ts';
import { check, checkKeys, checkWhole, keysOf } from './checks.ts';
import { keyForSubscribedQueues } from './encryption.ts';
import { createDeadLetterQueue, feedsFor, fifoProps, type SubscribedType, visibilityFor } from './messaging.ts';
import type { Watched } from './monitoring/alarms.ts';
import type { Settings } from './props.ts';
import { createSecret } from './storage.ts';
import { eventsTo } from './subscription.ts';

/** The forwarder gives an event up after a day. If it cannot run at all, SQS does so after this many tries. */
const MAX_RECEIVES = 300;

export interface ForwardProps {
  /** An HTTPS URL. It is readable in the template, so it should hold no secret. */
  readonly url: string;

  /** @default - every type of change event, and no configured sender's */
  readonly types?: readonly SubscribedType[];

  /**
   * The most requests that the endpoint gets at once, from 2 to 1000.
   * @default 10
   */
  readonly concurrency?: number;

  /**
   * Express and Fastify, as they come, read only `application/json`.
   * @default 'application/cloudevents+json'
   */
  readonly contentType?: (typeof CONTENT_TYPES)[number];

  /**
   * A secret whose text is the whole `Authorization` header, such as `Bearer abc`.
   * @default - no such header
   */
  readonly authorization?: ISecret;
}

const KEYS = keysOf<ForwardProps>({
  url: true,
  types: true,
  concurrency: true,
  contentType: true,
  authorization: true,
});

/** An HTTPS endpoint that is sent change events. It has a queue and a function to itself, so it delays no other. */
export class Endpoint extends Construct {
  /** The key that signs each request, in base64. */
  readonly secret: ISecret;
  /** The events that are still to be posted. */
  readonly queue: IQueue;
  /** The events that were given up. */
  readonly deadLetterQueue: IQueue;

  private readonly settings: Settings;

  /** @internal Made by `WebhookReceiver.forward`. */
  constructor(scope: Construct, name: string, props: ForwardProps, { settings, messaging, alarms }: Watched) {
    super(scope, name);
    this.settings = settings;
    const { url, types, concurrency = 10, contentType = CONTENT_TYPES[0], authorization } = props;
    const { isLocal } = settings;
    checkKeys(`The endpoint ${name}`, props, KEYS);
    if (!Token.isUnresolved(url)) parseEndpointUrl(url, isLocal);
    const areTypes = types === undefined || (Array.isArray(types) && types.length > 0);
    check('types', types, areTypes, 'one or more, or left out');
    const feeds = feedsFor(messaging, types ?? []);
    checkWhole('concurrency', concurrency, 2, 1000);
    check('contentType', contentType, CONTENT_TYPES.includes(contentType), CONTENT_TYPES.join(' or '));
    // Text given here by mistake is a credential, so the message does not quote it.
    if (authorization !== undefined && !authorization.secretArn) throw new Error('authorization must be an ISecret');

    const topicArns = feeds.map(({ arnByName }) => arnByName);
    const key = settings.encryptionKey && keyForSubscribedQueues(this, settings.encryptionKey, topicArns);
    const reason = "The endpoint's owner has to install a new key, so an operator rotates it.";
    this.secret = createSecret(this, 'Secret', settings, reason, {
      description: `The key with which ${settings.serviceName} signs what it posts to ${name}`,
      // Any 64 letters and digits are base64 for 48 bytes, and the scheme asks for 24 to 64.
      // Any change to this, in any release, makes CloudFormation replace the live key.
      generateSecretString: { passwordLength: 64, excludePunctuation: true },
    });
    this.deadLetterQueue = createDeadLetterQueue(this, key, { fifo: true });
    this.queue = new Queue(this, 'Queue', {
      ...fifoProps(key),
      retentionPeriod: Duration.days(14),
      visibilityTimeout: visibilityFor('forwarder'),
      deadLetterQueue: { queue: this.deadLetterQueue, maxReceiveCount: MAX_RECEIVES },
    });
    for (const feed of feeds) feed.topic.addSubscription(eventsTo(this.queue, feed.types, this.deadLetterQueue));

    const handler = bundledFunction(this, 'Forwarder', 'forwarder', settings, {
      ENDPOINT_URL: url,
      ENDPOINT_CONTENT_TYPE: contentType,
      ENDPOINT_IS_LOCAL: String(isLocal),
      ENDPOINT_QUEUE_URL: this.queue.queueUrl,
      DEAD_LETTERS_URL: this.deadLetterQueue.queueUrl,
      SIGNING_SECRET: this.secret.secretArn,
      AUTHORIZATION_SECRET: authorization?.secretArn,
    });
    // A larger batch can hold several events of one subject. Those behind a failing one would count as received,
    // and use up their day without being tried.
    handler.addEventSource(
      new SqsEventSource(this.queue, { batchSize: 1, reportBatchItemFailures: true, maxConcurrency: concurrency }),
    );
    this.allow(handler, 'secretsmanager:GetSecretValue', this.secret.secretArn);
    if (authorization) {
      // A secret that was imported by its name lacks the last six characters of its ARN.
      const arn = authorization.secretFullArn ?? `${authorization.secretArn}-??????`;
      this.allow(handler, 'secretsmanager:GetSecretValue', arn);
    }
    this.allow(handler, 'sqs:SendMessage', this.deadLetterQueue.queueArn);

    alarms.watchEndpoint(this, this.queue, name);
    alarms.watchDeadLetters(this, this.deadLetterQueue, name);
  }

  /** Allows putting events in the endpoint's queue, as `events resend` does, if need be by one of the grantee's policies. */
  grantResend(grantee: IGrantable, policy: IGrantable = grantee): Grant {
    return this.allow(grantee, 'sqs:SendMessage', this.queue.queueArn, policy);
  }

  private allow(grantee: IGrantable, action: string, arn: string, policy = grantee): Grant {
    // The key's own policy may have to name the grantee, and it cannot name a policy.
    this.settings.encryptionKey?.grant(grantee, 'kms:Decrypt', 'kms:GenerateDataKey');
    return Grant.addToPrincipal({ grantee: policy, actions: [action], resourceArns: [arn] });
  }
}
