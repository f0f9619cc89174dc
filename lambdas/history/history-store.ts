import { hash } from 'node:crypto';
import { type Address, addressAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import type { EventType } from '../../domain/positions/event-types.ts';
import { type Position, present } from '../../domain/positions/position.ts';
import type { SenderEventType } from '../../domain/senders/configured.ts';
import { chunksFrom, compare, mergeSorted } from '../../domain/values/lists.ts';
import { EVENTS_PREFIX, shardKey, shardKeys } from '../aws/layout.ts';
import { packText, unpackText } from '../aws/packing.ts';
import { between, type Key, type Table } from '../aws/table.ts';
import { type Announced, positionIn, type SenderEvent } from './event-text.ts';

/** What it takes to read one kept event. `order` sorts by time, and within a subject by revision. */
export interface KeptEvent {
  readonly order: string;
  readonly type: EventType | SenderEventType;
  readonly bytes: number;
  /** The entry of its webhook's trail that caused it. Null if none did, and undefined before format 5, which did not say. */
  readonly act?: EventItem['act'] | null;
  text(): string;
}

export interface EventItem extends Key {
  readonly format: number;
  readonly type: KeptEvent['type'];
  readonly act?: Announced['event']['act'];
  readonly packed: Uint8Array;
}

type NewEvent = Pick<EventItem, 'type' | 'act'> & { subject: string; owner?: string; text: string };

/** The earliest that is known of a subject, where no kept event says it. */
export interface Baseline extends Key {
  readonly revision: number;
  readonly updatedAt: string;
  readonly packed: Uint8Array;
}

/** Inclusive bounds on `order`. */
export interface OrderRange {
  readonly low?: string;
  readonly high?: string;
}

// Digests and base 36 keep the keys short, since each is stored three times and an event is billed by the kilobyte.
const digestAt = (subject: string) => hash('sha256', subject, 'base64url').slice(0, 16);
const digestOf = (address: Address) => digestAt(pathOf(address));
export const orderFrom = (time: number) => Math.max(0, time).toString(36).padStart(10, '0');

export const orderThrough = (time: number): string => `${orderFrom(time)}~`;

function eventKey({ address, revision, updatedAt }: Pick<Position, 'address' | 'revision' | 'updatedAt'>): Key {
  const subject = digestOf(address);
  return {
    pk: shardKey(EVENTS_PREFIX, subject),
    sk: orderFrom(Date.parse(updatedAt)) + subject.slice(0, 10) + revision.toString(36).padStart(5, '0'),
  };
}

function senderEventKey({ id, subject, time }: SenderEvent): Key {
  const digest = digestAt(subject);
  // What follows the time in a UUIDv7 orders those of one millisecond.
  return { pk: shardKey(EVENTS_PREFIX, digest), sk: orderFrom(Date.parse(time)) + digest.slice(0, 10) + id.slice(15) };
}

/** Such as `senders/bank`, for `senders/bank/12345-6`. */
const ownerOf = (subject: string) => subject.split('/', 2).join('/');

/** Whether the events of a subject include those of the subjects below it. */
const isOwner = (subject: string) => /^(contracts|senders)\/[^/]+$/.test(subject);

export const isSenderEvent = ({ type }: EventItem): boolean => type.endsWith('.received');

const baselineKey = (address: Address): Key => ({ pk: `baseline#${pathOf(address)}`, sk: 'BASELINE' });
export const isBaseline = (item: Key): item is Baseline => item.sk === 'BASELINE';

/** Every event, in three orders of time: of all, of a contract with its URs or of a sender, and of one subject. */
export function historyStore(table: Table) {
  const keptOf = ({ sk, format, type, act, packed }: EventItem): KeptEvent => ({
    order: sk,
    type,
    act: act ?? (format >= 5 ? null : undefined),
    bytes: packed.length,
    text: () => unpackText(packed),
  });

  async function keepIfLater(baseline: Baseline): Promise<void> {
    const { revision } = baseline;
    const expression = 'attribute_not_exists(pk) OR #revision < :revision';
    await table.put(baseline, { expression, values: { revision } });
  }

  /** One index lists it under its subject, and another under its contract or sender. */
  async function putEvent(key: Key, { subject, owner, type, act, text }: NewEvent): Promise<void> {
    const underOwner = owner && { resource: digestAt(owner), webhookId: key.sk };
    await table.put({
      ...key,
      listKey: digestAt(subject),
      listOrder: key.sk,
      ...underOwner,
      type,
      act,
      packed: packText(text),
    });
  }

  const putBaseline = (address: Address, revision: number, updatedAt: string, text: string) =>
    keepIfLater({ ...baselineKey(address), revision, updatedAt, packed: packText(text) });

  return {
    copyBaseline: keepIfLater,

    keep(position: Announced, text: string): Promise<void> {
      const { address, event } = position;
      const owner = address.collection === 'contracts' ? pathOf(resourceOf(address)) : undefined;
      return putEvent(eventKey(position), { subject: pathOf(address), owner, type: event.type, act: event.act, text });
    },

    keepSenderEvent: (event: SenderEvent) =>
      putEvent(senderEventKey(event), { ...event, owner: ownerOf(event.subject) }),

    hasSenderEvent: async (event: SenderEvent): Promise<boolean> =>
      (await table.getMany([senderEventKey(event)], [])).length > 0,

    /** Keeps a revision that had no event, before the next replaces it. */
    keepBaseline: (position: Position): Promise<void> =>
      putBaseline(position.address, position.revision, position.updatedAt, JSON.stringify(present(position))),

    /** The positions whose latest event has not been published yet. One that has expired was published. */
    async unpublished(positions: readonly Announced[]): Promise<Announced[]> {
      const kept = new Set((await table.getMany(positions.map(eventKey), [])).map(({ sk }) => sk));
      const missing = positions.filter((position) => !kept.has(eventKey(position).sk));
      const keys = missing.map(({ address }) => baselineKey(address));
      const baselines = await table.getMany<Baseline>(keys, ['revision']);
      const expiredThrough = new Map(baselines.map(({ pk, revision }) => [pk, revision]));
      return missing.filter(({ address, revision }) => revision > (expiredThrough.get(baselineKey(address).pk) ?? -1));
    },

    /** In order of time. A contract's include those of its URs. */
    async *events(subject: string | undefined, { low, high }: OrderRange, expected: number, descending = false) {
      if (!subject) {
        const limit = Math.ceil(expected / 4) + 10;
        const shards = shardKeys(EVENTS_PREFIX).map((pk) =>
          table.each<EventItem>({ ...between(undefined, pk, low, high), limit, descending }),
        );
        for await (const item of mergeSorted(shards, ({ sk }) => sk, descending)) yield keptOf(item);
        return;
      }
      const index = isOwner(subject) ? 'ByResource' : 'ByList';
      const keys = table.each({ ...between(index, digestAt(subject), low, high), limit: expected, descending });
      for await (const some of chunksFrom(keys, Math.min(expected, 100), 100)) {
        const items = (await table.getMany<EventItem>(some)).sort((a, b) => compare(a.sk, b.sk));
        yield* (descending ? items.reverse() : items).map(keptOf);
      }
    },

    /** A subject as it was at a time, as JSON, if that is known. */
    async positionAt(address: Address, time: number): Promise<string | undefined> {
      const untilThen = between('ByList', digestOf(address), undefined, orderThrough(time));
      const [key] = (await table.query<Key>({ ...untilThen, descending: true, limit: 1 })).items;
      const event = key && (await table.get<EventItem>({ pk: key.pk, sk: key.sk }));
      if (event) return positionIn(unpackText(event.packed));
      const baseline = await table.get<Baseline>(baselineKey(address));
      return baseline && Date.parse(baseline.updatedAt) <= time ? unpackText(baseline.packed) : undefined;
    },

    /** The events of each shard from before a time, oldest first. A subject's are all in one shard. */
    olderThan: (time: number) =>
      shardKeys(EVENTS_PREFIX).map((pk) =>
        table.each<EventItem>({ ...between(undefined, pk, undefined, orderFrom(time)), limit: 100 }),
      ),

    /** Deletes an event, and keeps what it showed as the earliest that is known of its subject. */
    async expire(item: EventItem): Promise<void> {
      if (isSenderEvent(item)) return table.delete(item);
      const text = unpackText(item.packed);
      const { subject, data }: { subject: string; data: Pick<Position, 'revision' | 'updatedAt'> } = JSON.parse(text);
      await putBaseline(addressAt(subject), data.revision, data.updatedAt, positionIn(text));
      await table.delete(item);
    },
  };
}

export type HistoryStore = ReturnType<typeof historyStore>;
