import {
  type Address,
  type Collection,
  ownsUrs,
  pathOf,
  type Resource,
  resourceAt,
} from '../../domain/positions/address.ts';
import type { ContractView, UrView } from '../../domain/positions/api.ts';
import { withLapsed } from '../../domain/positions/discrepancy.ts';
import { withRestatementsJoined } from '../../domain/positions/past-changes.ts';
import { type Position, type Positions, positionsOf, present } from '../../domain/positions/position.ts';
import { fromSegment, toSegment } from '../../domain/values/ids.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { chunksOf, mergeSorted } from '../../domain/values/lists.ts';
import { shardKey, shardKeys } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Stamped, startingWith, type Table } from '../aws/table.ts';
import { discrepancyKeys } from './discrepancy-index.ts';
import { runItem, runReader, withRunsNamed } from './earlier-terms.ts';

const OWN = 'position';
const UR = 'ur#';
/** What an item can hold besides its keys. */
const MOST_PACKED_BYTES = 400_000;

export interface PositionItem extends Key, Stamped {
  readonly format: number;
  readonly packed: Uint8Array;
}

function positionKey({ urId, ...resource }: Address): Key {
  return { pk: pathOf(resource), sk: urId === undefined ? OWN : UR + toSegment(urId) };
}

export const isPositionKey = ({ pk, sk }: Key): boolean => !pk.includes('#') && (sk === OWN || sk.startsWith(UR));

export const isOlderPosition = (item: PositionItem): boolean =>
  isPositionKey(item) && item.format < formatOf(resourceAt(item.pk));

export function addressOfKey({ pk, sk }: Key): Address {
  return sk === OWN ? resourceAt(pk) : { ...resourceAt(pk), urId: fromSegment(sk.slice(UR.length)) };
}

/** A resource is listed in its collection, and among what has discrepancies. The book does both for a UR. */
function indexKeysOf(position: Position) {
  const { address } = position;
  if (address.urId !== undefined) return {};
  const path = pathOf(address);
  const inCollection = { listKey: shardKey(address.collection, path), listOrder: toSegment(address.id) };
  return { ...inCollection, ...discrepancyKeys(path, withLapsed(position)) };
}

const URS_PER_READ = 200;

function packedOf({ address, stamp: _, ...stored }: Position): Uint8Array {
  let packed = pack(stored);
  // Earlier snapshots are only a shortcut.
  if (packed.length > MOST_PACKED_BYTES) packed = pack({ ...stored, snapshots: stored.snapshots.slice(-1) });
  if (packed.length <= MOST_PACKED_BYTES) return packed;
  const message = `${pathOf(address)} would take ${packed.length} bytes, over the limit of ${MOST_PACKED_BYTES}`;
  throw new InvalidPayload(message, { kind: 'TOO_LARGE' });
}

/**
 * Contracts, agendas, URs and billing resources. A resource and its URs share a partition.
 * `withUrs` and `withAllUrs` are for a fold: they give snapshots, and refuse an item that the upgrade has not reached.
 * The other reads show such an item through `fromOlderFormat`.
 */
export function positionStore(table: Table, fromOlderFormat: (address: Address, item: PositionItem) => Position) {
  function unpacked(item: PositionItem): Position {
    const address = addressOfKey(item);
    const position = isOlderPosition(item)
      ? fromOlderFormat(address, item)
      : withRestatementsJoined(unpack<Position>(item.packed));
    return { ...position, address, stamp: item.stamp };
  }

  async function read(items: readonly PositionItem[]): Promise<Position[]> {
    const [withRuns, positions] = [runReader(table), [] as Position[]];
    for (const some of chunksOf(items, URS_PER_READ)) positions.push(...(await withRuns(some.map(unpacked))));
    return positions;
  }

  /** What an item shows, and nothing to fold on. It reads no other item. */
  const shownBy = (item: PositionItem): Position => ({ ...unpacked(item), snapshots: [] });

  async function toFoldOn(resource: Resource, items: readonly PositionItem[]): Promise<Positions> {
    if (items.some(isOlderPosition)) throw new OlderFormat(resource);
    return positionsOf(await read(items));
  }
  const itemsAt = (addresses: readonly Address[]) => table.getMany<PositionItem>(addresses.map(positionKey));
  const itemsOf = (resource: Resource) =>
    Array.fromAsync(table.each<PositionItem>(between(undefined, pathOf(resource), OWN)));

  return {
    // These three are for the upgrade and the recovery, which handle the items themselves.
    itemsOf,
    read,
    shownBy,

    getMany: async (addresses: readonly Address[]) => (await itemsAt(addresses)).map(shownBy),

    async get(address: Address): Promise<Position | undefined> {
      const item = await table.get<PositionItem>(positionKey(address));
      return item && shownBy(item);
    },

    isOlder: async (resource: Resource): Promise<boolean> => (await itemsAt([resource])).some(isOlderPosition),

    async withUrs(resource: Resource, urIds: Iterable<string>): Promise<Positions> {
      return toFoldOn(resource, await itemsAt([resource, ...Array.from(urIds, (urId) => ({ ...resource, urId }))]));
    },

    async withAllUrs(resource: Resource): Promise<Positions> {
      return toFoldOn(resource, await itemsOf(resource));
    },

    /** The URs of a resource, in order of their ids as a route writes them. */
    async *ursAfter(resource: Resource, segment: string | undefined, expected: number): AsyncGenerator<Position> {
      const path = pathOf(resource);
      const query = segment === undefined ? startingWith(path, UR) : between(undefined, path, `${UR}${segment}!`);
      for await (const item of table.each<PositionItem>({ ...query, limit: expected })) yield shownBy(item);
    },

    /** The resources of a collection, in the same order. */
    async *resourcesAfter(collection: Collection, segment = '', expected: number): AsyncGenerator<Resource> {
      const shards = shardKeys(collection).map((key) =>
        table.each<{ listOrder: string }>({ ...between('ByList', key, `${segment}!`), limit: expected }),
      );
      for await (const { pk } of mergeSorted(shards, ({ listOrder }) => listOrder)) yield resourceAt(pk);
    },

    /** Readies a write, so that one that cannot fit is known before any other is made. It throws `WriteConflict`. */
    prepare(position: Position): () => Promise<void> {
      const key = positionKey(position.address);
      const { snapshots, runs } = withRunsNamed(position.snapshots);
      const packed = packedOf({ ...position, snapshots, storedRuns: runs.size > 0 ? [...runs.keys()] : undefined });
      return async () => {
        for (const [digest, run] of runs) {
          if (!position.storedRuns?.includes(digest)) await table.put(runItem(key.pk, digest, run));
        }
        await table.replace({ ...key, ...indexKeysOf(position), packed, stamp: position.stamp });
      };
    },
  };
}

export type PositionStore = ReturnType<typeof positionStore>;

/** Nothing can be folded onto a resource's positions until they have caught up with the latest deploy. */
export class OutOfDate extends Error {
  readonly resource: Resource;

  constructor(resource: Resource) {
    super(`${pathOf(resource)} has yet to be folded again`);
    this.resource = resource;
  }
}

/** The same, because an earlier release stored them. */
export class OlderFormat extends OutOfDate {}

/** The format since which a resource's positions have been stored as they are today. */
export const formatOf = ({ collection }: Resource): number => (ownsUrs(collection) ? 4 : 3);

/** Why some work on a resource cannot be done. No retry would help, and nothing has been lost. */
export interface RefusedRebuild {
  readonly kind: 'refused';
  readonly cause: string;
}

export const refusedBecause = (cause: string): RefusedRebuild => ({ kind: 'refused', cause });

/** A stored view has its data as text, and serves every kind of position. This says what a route may count on. */
export const presentPosition = (position: Position) => present(position) as UrView & ContractView;
