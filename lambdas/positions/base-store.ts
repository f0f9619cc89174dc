import { hash } from 'node:crypto';
import { ownsUrs, pathOf, type Resource } from '../../domain/positions/address.ts';
import type { ProfileFingerprint } from '../../domain/positions/fingerprint.ts';
import type { Snapshots } from '../../domain/positions/snapshots.ts';
import type { Bucket } from '../aws/bucket.ts';
import { BASES_PREFIX, checkFormat, FORMAT } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { type StoredSnapshots, snapshotsIn, storedSnapshots } from './earlier-terms.ts';
import { OlderFormat } from './out-of-date.ts';

/** A resource and all its URs, folded through a rank. It stands for the webhooks up to there, which may be gone. */
export interface Base {
  readonly through: string;
  readonly snapshots: Snapshots;
  /** The one that those webhooks were read with. */
  readonly profile: ProfileFingerprint;
}

/** A contract's or an agenda's base names its profile since format 5. */
export const isOlderBase = ({ collection }: Resource, { format }: { format: number }) =>
  ownsUrs(collection) && format < 5;

/** A base is one object in the bucket. So it is replaced at once, and a restore of the table does not take it back. */
export function baseStore(bucket: Bucket) {
  const keyOf = (resource: Resource) => BASES_PREFIX + hash('sha256', pathOf(resource));
  /** In whichever format it was stored. */
  async function find(resource: Resource): Promise<(Base & { format: number }) | undefined> {
    const packed = await bucket.find(keyOf(resource));
    if (!packed) return undefined;
    const base = unpack<Base & { format: number; snapshots: StoredSnapshots }>(packed);
    checkFormat(base.format);
    return { ...base, snapshots: snapshotsIn(base.snapshots) };
  }

  return {
    find,

    async get(resource: Resource): Promise<Base | undefined> {
      const base = await find(resource);
      if (base && isOlderBase(resource, base)) throw new OlderFormat(resource);
      return base;
    },

    save: (resource: Resource, base: Base): Promise<void> =>
      bucket.put(keyOf(resource), pack({ ...base, snapshots: storedSnapshots(base.snapshots), format: FORMAT })),
  };
}

export type BaseStore = ReturnType<typeof baseStore>;
