import { randomBytes } from 'node:crypto';
import { type CreateTableInput, DynamoDB, waitUntilTableExists } from '@aws-sdk/client-dynamodb';
import { S3 } from '@aws-sdk/client-s3';
import { SNS, type SubscribeInput } from '@aws-sdk/client-sns';
import { SQS } from '@aws-sdk/client-sqs';
import type { Emulators } from './emulators.ts';
import { localClientConfig } from './local-aws.ts';
import type { ReadTemplate } from './template.ts';

/** Creates what the template declares and the emulators do not yet hold. */
export async function provision(template: ReadTemplate, emulators: Emulators): Promise<void> {
  const config = localClientConfig(emulators.endpoint);
  await Promise.all([
    createTables(template, new DynamoDB(config), emulators),
    createBuckets(template, new S3({ ...config, forcePathStyle: true })),
    createQueues(template, new SQS({ ...config, useQueueUrlAsEndpoint: false })),
  ]);
  await createTopics(template, new SNS(config));

  type Secret = { GenerateSecretString?: { GenerateStringKey?: string; PasswordLength: number } };
  for (const { arn, GenerateSecretString } of template.all<Secret>('AWS::SecretsManager::Secret')) {
    const { PasswordLength = 0, GenerateStringKey: key } = GenerateSecretString ?? {};
    const password = randomBytes(PasswordLength / 2).toString('hex');
    if (!emulators.secrets.read(arn))
      emulators.secrets.store(arn, key ? JSON.stringify({ [key]: password }) : password);
  }
}

async function createTables(template: ReadTemplate, client: DynamoDB, emulators: Emulators): Promise<void> {
  const { TableNames = [] } = await client.listTables();
  for (const table of template.all<CreateTableInput>('AWS::DynamoDB::GlobalTable')) {
    const { ref: TableName, KeySchema, AttributeDefinitions, GlobalSecondaryIndexes, BillingMode } = table;
    const definition = { TableName, KeySchema, AttributeDefinitions, GlobalSecondaryIndexes, BillingMode };
    await (TableNames.includes(TableName) ? emulators.redefineIndexes(definition) : client.createTable(definition));
    await waitUntilTableExists({ client, minDelay: 0.02, maxDelay: 0.1, maxWaitTime: 10 }, { TableName });
  }
}

async function createBuckets(template: ReadTemplate, s3: S3): Promise<void> {
  const { Buckets = [] } = await s3.listBuckets();
  for (const { ref } of template.all('AWS::S3::Bucket'))
    if (!Buckets.some(({ Name }) => Name === ref)) await s3.createBucket({ Bucket: ref });
}

type Redriven = { RedrivePolicy?: object };

const redriveOf = ({ RedrivePolicy }: Redriven) => RedrivePolicy && { RedrivePolicy: JSON.stringify(RedrivePolicy) };

async function createQueues(template: ReadTemplate, sqs: SQS): Promise<void> {
  const { QueueUrls = [] } = await sqs.listQueues();
  for (const queue of template.all<Redriven & { VisibilityTimeout?: number }>('AWS::SQS::Queue')) {
    const QueueName = `${queue.id}.fifo`;
    if (!QueueUrls.some((url) => url.endsWith(`/${QueueName}`)))
      await sqs.createQueue({ QueueName, Attributes: { FifoQueue: 'true' } });
    const Attributes = { VisibilityTimeout: String(queue.VisibilityTimeout ?? 30), ...redriveOf(queue) };
    await sqs.setQueueAttributes({ QueueUrl: queue.ref, Attributes });
  }
}

async function createTopics(template: ReadTemplate, sns: SNS): Promise<void> {
  for (const { id, FifoTopic } of template.all<{ FifoTopic?: boolean }>('AWS::SNS::Topic'))
    if (FifoTopic) await sns.createTopic({ Name: `${id}.fifo`, Attributes: { FifoTopic: 'true' } });

  // The last run's subscriptions are replaced, since it may have had an endpoint that this one has not. Those that a
  // developer made by hand stay: their queues' names do not end in the hash of a logical id.
  for (const { SubscriptionArn, Endpoint = '' } of (await sns.listSubscriptions()).Subscriptions ?? [])
    if (/[0-9A-F]{8}\.fifo$/.test(Endpoint)) await sns.unsubscribe({ SubscriptionArn });

  type Subscription = SubscribeInput & Redriven & { RawMessageDelivery?: boolean };
  for (const subscription of template.all<Subscription>('AWS::SNS::Subscription')) {
    const { TopicArn, Protocol, Endpoint, RawMessageDelivery = false } = subscription;
    const Attributes = { RawMessageDelivery: String(RawMessageDelivery), ...redriveOf(subscription) };
    if (Protocol === 'sqs') await sns.subscribe({ TopicArn, Protocol, Endpoint, Attributes });
  }
}
