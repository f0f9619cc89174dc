// The usual recipe, for comparison: Powertools' makeIdempotent around a put and a send.
// It has the ingress's token check, logger and metrics, and nothing that the recipe does not need.
import { randomUUID } from 'node:crypto';
import { IdempotencyConfig, makeIdempotent } from '@aws-lambda-powertools/idempotency';
import { DynamoDBPersistenceLayer } from '@aws-lambda-powertools/idempotency/dynamodb';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { DynamoDBDocumentClient, PutCommand } from '@aws-sdk/lib-dynamodb';
import middy from '@middy/core';
import { parseTokens } from '../../domain/senders/tokens.ts';
import { INGRESS_LIMITS } from '../../lambdas/aws/calls.ts';
import { openSecrets } from '../../lambdas/aws/secrets.ts';
import { createTokenCheck, proofIn } from '../../lambdas/intake/proofs.ts';
import { createTelemetry, logInvocation } from '../../lambdas/telemetry/telemetry.ts';

const { TABLE_NAME, QUEUE_URL, TOKEN_SECRETS, SERVICE_NAME } = process.env;
const telemetry = createTelemetry(SERVICE_NAME);
const secrets = openSecrets(INGRESS_LIMITS);
const checkToken = createTokenCheck(
  () => secrets.read(JSON.parse(TOKEN_SECRETS).veflow).then(parseTokens),
  console.error,
);
const dynamodb = new DynamoDBClient();
const documents = DynamoDBDocumentClient.from(dynamodb);
const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });
const config = new IdempotencyConfig({ eventKeyJmesPath: 'headers."idempotency-key"' });
const persistenceStore = new DynamoDBPersistenceLayer({
  tableName: TABLE_NAME,
  keyAttr: 'pk',
  sortKeyAttr: 'sk',
  awsSdkV3Client: dynamodb,
});

const record = makeIdempotent(
  async ({ body }) => {
    const id = randomUUID();
    const MessageGroupId = JSON.parse(body).contrato.identificador;
    // Its record is in the same three indexes as ours. The emulator writes them before it answers, and DynamoDB does not.
    const indexed = { webhookId: id, timeKey: `ALL#${id[0]}`, stateKey: `RECEIVED#${id[0]}`, resource: MessageGroupId };
    const Item = {
      pk: id,
      sk: 'baseline',
      ...indexed,
      status: 'RECEIVED',
      payload: body,
      createdAt: new Date().toISOString(),
    };
    await documents.send(new PutCommand({ TableName: TABLE_NAME, Item }));
    await sqs.send(
      new SendMessageCommand({ QueueUrl: QUEUE_URL, MessageBody: id, MessageGroupId, MessageDeduplicationId: id }),
    );
    return id;
  },
  { persistenceStore, config },
);

export const handler = middy()
  .use(logInvocation(telemetry))
  .handler(async (event, context) => {
    if ((await checkToken(await proofIn({ type: 'token' }, event.headers))) !== 'current') return { statusCode: 401 };
    config.registerLambdaContext(context);
    const webhookId = await record(event);
    telemetry.info('delivery recorded', { webhookId, provider: 'veflow' });
    telemetry.measure('delivery', { provider: 'veflow' }, { Deliveries: 1 });
    return { statusCode: 200, body: JSON.stringify({ webhookId }) };
  });
