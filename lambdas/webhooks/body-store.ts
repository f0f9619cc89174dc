import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { StoredBody, Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import type { Bucket } from '../aws/bucket.ts';
import { BODIES_PREFIX } from '../aws/layout.ts';
import { startingWith, type Table } from '../aws/table.ts';
import type { Description } from './describe.ts';
import { recordKey } from './webhook-index.ts';

/** About where writing a body twice as part of its record starts to cost more than one S3 put. */
const INLINE_BYTES = 16 * 1024;
/** What an item can hold, compressed, besides the rest of the record. */
const ITEM_ROOM_BYTES = 380_000;
/** What a Lambda response can carry once it is in base64. */
export const DIRECT_BYTES = 4_500_000;

const OTHER_BODY = 'body#';
const OTHER_RECEIPT = 'repeat#';

type FolderKey = WebhookKey & Pick<Webhook, 'exactEventId'>;

export type KeptBody = FolderKey & StoredBody;

/** The body of a differing repeat. One that 0.2.0 kept has no `receipt`, and at most the time that S3 gave it. */
export interface OtherBody extends KeptBody {
  /** The id of the first delivery that had this body. */
  readonly receipt?: string;
  readonly description?: Description;
  readonly storedAt?: Date;
}

/** A body is put before its key is claimed, so two events that share a joined id must not share a folder. */
export function folderOf({ externalProvider, externalEventId, exactEventId }: FolderKey): string {
  return `${BODIES_PREFIX}${externalProvider}/${hash('sha256', exactEventId ?? externalEventId)}/`;
}

/**
 * A body is named by its digest, so that no repeat can overwrite another. It is also named by the day, so that
 * a repeat never writes an object that is old enough for retention to be deleting it.
 */
const objectOf = (body: KeptBody) => folderOf(body) + [body.bodyDigest, body.bodyDay].filter(Boolean).join('.');

const today = () => new Date().toISOString().slice(0, 10);

/** Bodies as they were sent. */
export function bodyStore(bucket: Bucket, table: Table) {
  const besideRecord = <T>(key: WebhookKey, prefix: string) =>
    Array.fromAsync(table.each<T>(startingWith(recordKey(key).pk, prefix)));

  return {
    /**
     * Puts a large body in S3, and returns what its record must hold. While S3 is down, that is any body that fits.
     * With an `eventType`, its digest is that of the two together.
     */
    async keep(key: FolderKey, bytes: Uint8Array, eventType?: string): Promise<StoredBody> {
      const digest = hash('sha256', bytes);
      const body = {
        bodyDigest: eventType === undefined ? digest : hash('sha256', digest + eventType),
        bodyBytes: bytes.length,
      };
      if (bytes.length <= INLINE_BYTES) return { ...body, inlineBody: gzipSync(bytes) };
      try {
        const bodyDay = today();
        await bucket.put(objectOf({ ...key, ...body, bodyDay }), bytes);
        return { ...body, bodyDay };
      } catch (error) {
        const inlineBody = gzipSync(bytes);
        if (inlineBody.length > ITEM_ROOM_BYTES || bytes.length > DIRECT_BYTES) throw error;
        return { ...body, inlineBody };
      }
    },

    /** Keeps the body of a repeat that differs from the first: in S3, or else in an item beside the record. */
    async keepOther(key: FolderKey, body: StoredBody): Promise<void> {
      if (!body.inlineBody) return;
      await bucket
        .put(objectOf({ ...key, ...body, bodyDay: today() }), gunzipSync(body.inlineBody))
        .catch(() => table.put({ pk: recordKey(key).pk, sk: OTHER_BODY + body.bodyDigest, ...body }));
    },

    /** Keeps when a differing body first came. Deliveries can be recorded in any order. */
    async keepReceipt(key: WebhookKey, { bodyDigest }: StoredBody, receipt: string, description: Description) {
      await table.put(
        { pk: recordKey(key).pk, sk: OTHER_RECEIPT + bodyDigest, bodyDigest, receipt, description },
        { expression: 'attribute_not_exists(pk) OR #receipt > :receipt', values: { receipt } },
      );
    },

    /** The bodies that came under a record's key and differ from its own, each once. */
    async others({ externalProvider, externalEventId, exactEventId, bodyDigest: own }: KeptBody): Promise<OtherBody[]> {
      const key = { externalProvider, externalEventId, exactEventId };
      const [listed, items, receipts] = await Promise.all([
        bucket.list(folderOf(key)),
        besideRecord<StoredBody>(key, OTHER_BODY),
        besideRecord<Pick<OtherBody, 'bodyDigest' | 'receipt' | 'description'>>(key, OTHER_RECEIPT),
      ]);
      const objects = listed.map(({ key: name, bytes, storedAt }) => {
        const [bodyDigest = '', bodyDay] = name.slice(folderOf(key).length).split('.');
        return { bodyDigest, bodyDay, bodyBytes: bytes, storedAt };
      });
      const receiptOf = new Map(
        receipts.map(({ bodyDigest, receipt, description }) => [bodyDigest, { receipt, description }]),
      );
      // Of a body that was kept on several days, the first is listed first.
      const copies = Map.groupBy([...objects, ...items], ({ bodyDigest }) => bodyDigest);
      return [...copies].flatMap(([digest, [first]]) =>
        first && digest !== own ? { ...first, ...key, ...receiptOf.get(digest) } : [],
      );
    },

    async read(body: KeptBody): Promise<Uint8Array> {
      return body.inlineBody ? gunzipSync(body.inlineBody) : bucket.get(objectOf(body));
    },

    async has(body: KeptBody): Promise<boolean> {
      return body.inlineBody !== undefined || (await bucket.list(objectOf(body))).length > 0;
    },

    link: (body: KeptBody): Promise<string> => bucket.link(objectOf(body)),

    async deleteBesideRecord(key: WebhookKey): Promise<void> {
      for (const prefix of [OTHER_BODY, OTHER_RECEIPT]) {
        for (const item of await besideRecord(key, prefix)) await table.delete(item);
      }
    },
  };
}

export type BodyStore = ReturnType<typeof bodyStore>;
