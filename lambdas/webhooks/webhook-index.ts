import { hash } from 'node:crypto';
import { canonicalId } from '../../domain/values/ids.ts';
import { LIMITS } from '../../domain/values/invalid-payload.ts';
import type { Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import { type INDEXES, type IndexName, RECORD_PREFIX, shardKey, shardKeys } from '../aws/layout.ts';
import { between, type Key, type Table } from '../aws/table.ts';

// Dismissals and differing repeats are rare, so their keys need no shards.
export const DISMISSED_KEY = 'DISMISSED';
export const UNREVIEWED_KEY = 'unreviewed-repeats';

/** One stretch of an index, in order of receipt. */
export interface Partition {
  readonly index: IndexName;
  readonly key: string;
}

/** What an index knows of a record. It can lag, so it finds records and the table has the last word. */
export type IndexEntry = WebhookKey & Pick<Webhook, 'webhookId'> & Partial<Pick<Webhook, Carried>>;

type Carried = (typeof INDEXES)['ByTime' | 'ByState']['carries'][number];

/** Inclusive bounds on `webhookId`. */
export interface IdRange {
  readonly low: string;
  readonly high: string;
}

export const ALL_IDS: IdRange = { low: '0', high: 'g' };

const within = (index: IndexName, keys: string[]): Partition[] => keys.map((key) => ({ index, key }));

export const partitions = {
  all: within('ByTime', shardKeys('ALL')),
  received: within('ByState', shardKeys('RECEIVED')),
  failed: within('ByState', shardKeys('FAILED')),
  dismissed: { index: 'ByState', key: DISMISSED_KEY } satisfies Partition,
  withUnreviewedRepeat: { index: 'ByList', key: UNREVIEWED_KEY } satisfies Partition,
  about: (resource: string): Partition => ({ index: 'ByResource', key: resource }),
};

export function webhookIndex(table: Table) {
  const queryOf = ({ index, key }: Partition, { low, high }: IdRange) => between(index, key, low, high);
  const entryOf = (item: IndexEntry & Key & { listOrder?: string }): IndexEntry => ({
    ...item,
    ...webhookKeyAt(item.pk),
    webhookId: item.listOrder ?? item.webhookId,
  });

  return {
    async locate(webhookId: string): Promise<IndexEntry | undefined> {
      const partition: Partition = { index: 'ByTime', key: shardKey('ALL', webhookId) };
      const { items } = await table.query<IndexEntry>(queryOf(partition, { low: webhookId, high: webhookId }));
      return items.map(entryOf)[0];
    },

    async newest(partition: Partition, limit: number, range = ALL_IDS) {
      const { items, next } = await table.query<IndexEntry>({ ...queryOf(partition, range), descending: true, limit });
      return { entries: items.map(entryOf), more: next !== undefined };
    },

    /** How many records these partitions have, of one provider or of all. */
    async count(partitions: readonly Partition[], provider?: string): Promise<number> {
      let count = 0;
      const countIn = async (partition: Partition) => {
        for await (const item of table.each<IndexEntry>(queryOf(partition, ALL_IDS))) {
          if (provider === undefined || entryOf(item).externalProvider === provider) count++;
        }
      };
      await Promise.all(partitions.map(countIn));
      return count;
    },

    /** The records about a resource, oldest first, from an id on. */
    about: (resource: string, low = ALL_IDS.low): Promise<IndexEntry[]> =>
      Array.fromAsync(table.each<IndexEntry>(queryOf(partitions.about(resource), { ...ALL_IDS, low })), entryOf),

    async *oldestFirst(partition: Partition, pageSize: number, range = ALL_IDS): AsyncGenerator<IndexEntry[]> {
      for await (const items of table.pages<IndexEntry>({ ...queryOf(partition, range), limit: pageSize }))
        yield items.map(entryOf);
    },
  };
}

export type WebhookIndex = ReturnType<typeof webhookIndex>;

/** The record's key in the table. */
export function recordKey({ externalProvider, externalEventId }: WebhookKey): Key {
  return { pk: `${RECORD_PREFIX}${externalProvider}#${externalEventId}`, sk: 'RECORD' };
}

function webhookKeyAt(pk: string): WebhookKey {
  const [externalProvider = '', ...eventId] = pk.slice(RECORD_PREFIX.length).split('#');
  return { externalProvider, externalEventId: eventId.join('#') };
}

/** A joined id, followed by a digest that depends on where its parts were cut. */
export const exactEventIdOf = (parts: readonly string[]): string =>
  storedEventId(`${parts.join('_')}~${hash('sha256', JSON.stringify(parts)).slice(0, 16)}`);

/** A sender's event id as it is stored. One that cannot be a key is shortened, never refused, and still deduplicates. */
export function storedEventId(sent: string): string {
  if (sent.isWellFormed() && Buffer.byteLength(sent) <= LIMITS.idBytes) return canonicalId(sent);
  return `${sent.slice(0, 64).toWellFormed()}…${hash('sha256', JSON.stringify(sent))}`;
}
