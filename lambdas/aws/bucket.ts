import { type CallLimits, callsTo, sendOf } from './calls.ts';

/** The bucket. Its client loads on first use, because most deliveries never need it. */
export function openBucket(Bucket: string, limits: CallLimits) {
  const connect = async () => {
    const sdk = await import('./s3.ts');
    const client = new sdk.S3Client({ maxAttempts: limits.maxAttempts });
    return { ...sdk, client, send: sendOf('S3', client, limits) };
  };
  let connection: ReturnType<typeof connect> | undefined;
  const s3 = () => {
    connection ??= connect();
    return connection;
  };

  async function get(Key: string): Promise<Uint8Array> {
    const { client, GetObjectCommand } = await s3();
    // The deadline is for reading the body too.
    return callsTo(
      'S3',
      limits,
    )(async (options) => {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }), options);
      if (!Body) throw new Error(`${Key} came without a body`);
      return Body.transformToByteArray();
    });
  }

  /** The objects under a prefix, in order of key, a thousand at a time. */
  async function* pages(Prefix: string) {
    const { send, ListObjectsV2Command } = await s3();
    let ContinuationToken: string | undefined;
    do {
      const page = await send(new ListObjectsV2Command({ Bucket, Prefix, ContinuationToken }));
      yield (page.Contents ?? []).map(({ Key: key = '', Size: bytes = 0, LastModified: storedAt = new Date() }) => ({
        key,
        bytes,
        storedAt,
      }));
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  const list = async (prefix: string) => (await Array.fromAsync(pages(prefix))).flat();

  return {
    get,
    pages,
    list,

    /** An object that may not be there. It lists first, because S3 answers a get of a missing one with 403. */
    find: async (key: string) => ((await list(key)).length > 0 ? get(key) : undefined),

    async put(Key: string, Body: Uint8Array): Promise<void> {
      const { send, PutObjectCommand } = await s3();
      await send(new PutObjectCommand({ Bucket, Key, Body }));
    },

    async delete(Key: string): Promise<void> {
      const { send, DeleteObjectCommand } = await s3();
      await send(new DeleteObjectCommand({ Bucket, Key }));
    },

    /** A link that downloads the object during the next minute. */
    async link(Key: string): Promise<string> {
      const { client, GetObjectCommand, getSignedUrl } = await s3();
      return getSignedUrl(client, new GetObjectCommand({ Bucket, Key }), { expiresIn: 60 });
    },
  };
}

export type Bucket = ReturnType<typeof openBucket>;
