import { join } from 'node:path';
import { createDynamoDb } from './dynamodb.ts';
import { createFauxqs } from './fauxqs.ts';
import { listenOnLoopback, refuseForeign } from './loopback.ts';
import { createSecretsManager } from './secrets-manager.ts';

/** DynamoDB, SQS, SNS, S3 and Secrets Manager behind one loopback endpoint. Without a folder they keep nothing. */
export async function startEmulators(folder?: string) {
  const dynamodb = createDynamoDb(folder && join(folder, 'dynamodb'));
  const fauxqs = await createFauxqs(folder);
  const secrets = createSecretsManager(folder && join(folder, 'secrets.json'));
  /** The pages that may download an object, as a bucket's CORS rule lets them. */
  const corsOrigins = new Set<string>();

  const listener = await listenOnLoopback(0, async (request, response) => {
    const { origin = '' } = request.headers;
    if (request.method === 'GET' && corsOrigins.has(origin)) response.setHeader('access-control-allow-origin', origin);
    else {
      const refusal = refuseForeign(request);
      if (refusal) return refusal;
    }
    const target = String(request.headers['x-amz-target']);
    if (target.startsWith('secretsmanager.')) return secrets.answer(request);
    if (target.startsWith('DynamoDB_')) dynamodb.server.emit('request', request, response);
    else fauxqs.app.routing(request, response);
    return undefined;
  });

  return {
    endpoint: listener.url,
    secrets,
    corsOrigins,
    isQueueEmpty: fauxqs.isEmpty,
    dynalite: dynamodb.store,
    fauxqs: fauxqs.app,
    redefineIndexes: dynamodb.redefineIndexes,
    async stop(): Promise<void> {
      await listener.close();
      await fauxqs.app.close();
      await dynamodb.close();
    },
  };
}

export type Emulators = Awaited<ReturnType<typeof startEmulators>>;
