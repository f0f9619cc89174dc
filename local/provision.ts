import { randomBytes } from 'node:crypto';
import {
  CreateTableCommand,
  type CreateTableInput,
  DynamoDBClient,
  ListTablesCommand,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import { CreateBucketCommand, ListBucketsCommand, S3Client } from '@aws-sdk/client-s3';
import {
  CreateTopicCommand,
  ListSubscriptionsCommand,
  SNSClient,
  SubscribeCommand,
  type SubscribeInput,
  UnsubscribeCommand,
} from '@aws-sdk/client-sns';
import { CreateQueueCommand, ListQueuesCommand, SetQueueAttributesCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Emulators } from './emulators.ts';
import { localClientConfig } from './local-aws.ts';
import type { ReadTemplate } from './template.ts';

type Config = ReturnType<typeof localClientConfig>;

/** Creates what the template declares and the emulators do not yet hold. */
export async function provision(template: ReadTemplate, emulators: Emulators): Promise<void> {
  const config = localClientConfig(emulators.endpoint);
  await Promise.all([
    createTables(template, config, emulators),
    createBuckets(template, config),
    createQueues(template, config),
  ]);
  await createTopics(template, config);
  await replaceSubscriptions(template, config);

  type Generation = { GenerateSecretString?: { GenerateStringKey?: string; PasswordLength: number } };
  for (const { arn, GenerateSecretString: generation } of template.all<Generation>('AWS::SecretsManager::Secret')) {
    if (emulators.secrets.read(arn)) continue;
    if (!generation) {
      emulators.secrets.store(arn, '');
      continue;
    }
    const { PasswordLength, GenerateStringKey: key } = generation;
    const password = randomBytes(PasswordLength / 2).toString('hex');
    emulators.secrets.store(arn, key ? JSON.stringify({ [key]: password }) : password);
  }
}

async function createTables(template: ReadTemplate, config: Config, emulators: Emulators): Promise<void> {
  const client = new DynamoDBClient(config);
  const { TableNames = [] } = await client.send(new ListTablesCommand());
  for (const table of template.all<CreateTableInput>('AWS::DynamoDB::GlobalTable')) {
    const { ref: TableName, KeySchema, AttributeDefinitions, GlobalSecondaryIndexes, BillingMode } = table;
    const definition = { TableName, KeySchema, AttributeDefinitions, GlobalSecondaryIndexes, BillingMode };
    if (TableNames.includes(TableName)) await emulators.redefineIndexes(definition);
    else await client.send(new CreateTableCommand(definition));
    await waitUntilTableExists({ client, minDelay: 0.02, maxDelay: 0.1, maxWaitTime: 10 }, { TableName });
  }
}

async function createBuckets(template: ReadTemplate, config: Config): Promise<void> {
  const client = new S3Client({ ...config, forcePathStyle: true });
  const { Buckets = [] } = await client.send(new ListBucketsCommand());
  for (const { ref } of template.all('AWS::S3::Bucket')) {
    if (!Buckets.some(({ Name }) => Name === ref)) await client.send(new CreateBucketCommand({ Bucket: ref }));
  }
}

async function createQueues(template: ReadTemplate, config: Config): Promise<void> {
  const client = new SQSClient({ ...config, useQueueUrlAsEndpoint: false });
  const { QueueUrls = [] } = await client.send(new ListQueuesCommand());
  for (const queue of template.all<{ VisibilityTimeout?: number; RedrivePolicy?: object }>('AWS::SQS::Queue')) {
    const { id, ref: QueueUrl, VisibilityTimeout = 30, RedrivePolicy } = queue;
    const QueueName = `${id}.fifo`;
    if (!QueueUrls.some((url) => url.endsWith(`/${QueueName}`))) {
      await client.send(new CreateQueueCommand({ QueueName, Attributes: { FifoQueue: 'true' } }));
    }
    const Attributes = {
      VisibilityTimeout: String(VisibilityTimeout),
      ...(RedrivePolicy && { RedrivePolicy: JSON.stringify(RedrivePolicy) }),
    };
    await client.send(new SetQueueAttributesCommand({ QueueUrl, Attributes }));
  }
}

async function createTopics(template: ReadTemplate, config: Config): Promise<void> {
  const client = new SNSClient(config);
  for (const { id, FifoTopic } of template.all<{ FifoTopic?: boolean }>('AWS::SNS::Topic')) {
    if (FifoTopic) await client.send(new CreateTopicCommand({ Name: `${id}.fifo`, Attributes: { FifoTopic: 'true' } }));
  }
}

/** They hold nothing, so those of the last run are replaced. It may have had an endpoint that this one has not. */
async function replaceSubscriptions(template: ReadTemplate, config: Config): Promise<void> {
  const client = new SNSClient(config);
  // A queue that a developer subscribed by hand has no logical id, with its hash, for a name.
  const isFromTemplate = (queueArn = '') => /[0-9A-F]{8}\.fifo$/.test(queueArn);
  const { Subscriptions = [] } = await client.send(new ListSubscriptionsCommand());
  for (const { SubscriptionArn } of Subscriptions.filter(({ Endpoint }) => isFromTemplate(Endpoint))) {
    await client.send(new UnsubscribeCommand({ SubscriptionArn }));
  }

  type Subscription = SubscribeInput & { RawMessageDelivery?: boolean; RedrivePolicy?: object };
  for (const subscription of template.all<Subscription>('AWS::SNS::Subscription')) {
    const { TopicArn, Protocol, Endpoint, RawMessageDelivery = false, RedrivePolicy } = subscription;
    if (Protocol !== 'sqs') continue;
    const Attributes = {
      RawMessageDelivery: String(RawMessageDelivery),
      ...(RedrivePolicy && { RedrivePolicy: JSON.stringify(RedrivePolicy) }),
    };
    await client.send(new SubscribeCommand({ TopicArn, Protocol, Endpoint, Attributes }));
  }
}
