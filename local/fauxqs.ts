import type { IncomingMessage } from 'node:http';
import type { DatabaseSync } from 'node:sqlite';
import { buffer } from 'node:stream/consumers';
import { type BuildAppOptions, buildApp } from 'fauxqs';
import { type FifoQueue, handOutAsSqs } from './fifo-batches.ts';
import { LOCAL_REGION } from './local-aws.ts';

type Stores = NonNullable<BuildAppOptions['stores']>;
type Persistence = NonNullable<Stores['sqsStore']['persistence']>;

const MESSAGE_COUNTS = [
  'ApproximateNumberOfMessages',
  'ApproximateNumberOfMessagesNotVisible',
  'ApproximateNumberOfMessagesDelayed',
] as const;

/** fauxqs persists only through `startFauxqs`, which binds 0.0.0.0. So this uses its inner modules, at a pinned version. */
async function inner<Instance>(path: string, name: string): Promise<new (folder?: string) => Instance> {
  return (await import(new URL(path, import.meta.resolve('fauxqs')).href))[name];
}

const SqsStore = await inner<Stores['sqsStore']>('sqs/sqsStore.js', 'SqsStore');
const SnsStore = await inner<Stores['snsStore']>('sns/snsStore.js', 'SnsStore');
const S3Store = await inner<Stores['s3Store']>('s3/s3Store.js', 'S3Store');
const PersistenceManager = await inner<Persistence>('persistence.js', 'PersistenceManager');

handOutAsSqs((await inner<FifoQueue>('sqs/sqsStore.js', 'SqsQueue')).prototype);

/** SQS, SNS and S3, not yet listening. With a folder, they come back from it after any kind of stop. */
export async function createFauxqs(folder: string | undefined) {
  const stores = { sqsStore: new SqsStore(), snsStore: new SnsStore(), s3Store: new S3Store() };
  const app = buildApp({ logger: false, defaultRegion: LOCAL_REGION, stores });

  // Its own parser refuses an object over 11 MiB, which S3 takes and a large fund's close is.
  app.addContentTypeParser('application/octet-stream', (_: unknown, body: IncomingMessage) => buffer(body));
  if (folder) {
    const persistence = new PersistenceManager(folder);
    // As with dynalite's database, a write outlives the process without waiting for the disk.
    (persistence as unknown as { db: DatabaseSync }).db.exec('PRAGMA synchronous = NORMAL');
    persistence.load(stores.sqsStore, stores.snsStore, stores.s3Store);
    const queues = [...stores.sqsStore.allQueues()];
    for (const store of [...Object.values(stores), ...queues]) store.persistence = persistence;
    // Whoever had received these is gone.
    for (const message of queues.flatMap((queue) => [...queue.inflightMessages.values()]))
      message.visibilityDeadline = 0;
    app.addHook('onClose', () => persistence.close());
  }
  await app.ready();
  const isEmpty = (arn: string) =>
    MESSAGE_COUNTS.every((count) => stores.sqsStore.getQueueByArn(arn)?.getAttribute(count) === '0');
  return { app, isEmpty };
}
