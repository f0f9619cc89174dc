import { type Address, type Collection, pathOf, type Resource, resourceAt } from '../../domain/positions/address.ts';
import { withLapsed } from '../../domain/positions/discrepancy.ts';
import type { Position, Positions } from '../../domain/positions/position.ts';
import { positionsOf } from '../../domain/positions/position.ts';
import { fromSegment, toSegment } from '../../domain/values/ids.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { mergeSorted } from '../../domain/values/sorted.ts';
import { shardKey, shardKeys } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Stamped, startingWith, type Table } from '../aws/table.ts';
import { discrepancyKeys } from './discrepancy-index.ts';
import { formatOf, OlderFormat } from './out-of-date.ts';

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
  return {
    listKey: shardKey(address.collection, path),
    listOrder: toSegment(address.id),
    ...discrepancyKeys(path, withLapsed(position)),
  };
}

function packedOf({ address, stamp: _, ...stored }: Position): Uint8Array {
  let packed = pack(stored);
  // Earlier snapshots are only a shortcut.
  if (packed.length > MOST_PACKED_BYTES) packed = pack({ ...stored, snapshots: stored.snapshots.slice(-1) });
  if (packed.length <= MOST_PACKED_BYTES) return packed;
  throw new InvalidPayload(
    `${pathOf(address)} would take ${packed.length} bytes, over the limit of ${MOST_PACKED_BYTES}`,
    { kind: 'TOO_LARGE' },
  );
}

/**
 * Contracts, agendas, URs and billing resources. A resource and its URs share a partition.
 * `fromOlderFormat` shows an item that the upgrade has not reached. The two reads that are for a fold refuse one.
 */
export function positionStore(table: Table, fromOlderFormat: (address: Address, item: PositionItem) => Position) {
  function read(item: PositionItem): Position {
    const address = addressOfKey(item);
    const position = isOlderPosition(item) ? fromOlderFormat(address, item) : unpack<Position>(item.packed);
    return { ...position, address, stamp: item.stamp };
  }

  function toFoldOn(resource: Resource, items: readonly PositionItem[]): Positions {
    if (items.some(isOlderPosition)) throw new OlderFormat(resource);
    return positionsOf(items.map(read));
  }
  const itemsAt = (addresses: readonly Address[]) => table.getMany<PositionItem>(addresses.map(positionKey));
  const itemsOf = (resource: Resource) =>
    Array.fromAsync(table.each<PositionItem>(between(undefined, pathOf(resource), OWN)));

  return {
    itemsOf,

    getMany: async (addresses: readonly Address[]) => (await itemsAt(addresses)).map(read),

    /** The position in an item that was read some other way. */
    read,

    async get(address: Address): Promise<Position | undefined> {
      const item = await table.get<PositionItem>(positionKey(address));
      return item && read(item);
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
      for await (const item of table.each<PositionItem>({ ...query, limit: expected })) yield read(item);
    },

    /** The resources of a collection, in the same order. */
    async *resourcesAfter(collection: Collection, segment = '', expected: number): AsyncGenerator<Resource> {
      const shards = shardKeys(collection).map((key) =>
        table.each<{ listOrder: string }>({ ...between('ByList', key, `${segment}!`), limit: expected }),
      );
      for await (const { pk } of mergeSorted(shards, ({ listOrder }) => listOrder)) yield resourceAt(pk);
    },

    /** Readies a write, so that one that cannot fit is known before any other is made. It throws `WriteConflict`. */
    prepare(position: Position): () => Promise<Position> {
      const item = { ...positionKey(position.address), ...indexKeysOf(position), packed: packedOf(position) };
      return async () => ({ ...position, stamp: await table.replace({ ...item, stamp: position.stamp }) });
    },
  };
}

export type PositionStore = ReturnType<typeof positionStore>;
