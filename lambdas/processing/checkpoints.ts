import { hash } from 'node:crypto';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { isSame } from '../../domain/values/same-json.ts';
import type { Bucket } from '../aws/bucket.ts';
import { FORMAT, REBUILDS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import type { Progress } from './fold-all.ts';

/** How far a resource's fold from the start had got when its time ran out. `basis` is all that the progress depends on. */
export function checkpoints(bucket: Bucket) {
  const keyOf = (resource: Resource) => REBUILDS_PREFIX + hash('sha256', `${FORMAT} ${pathOf(resource)}`);
  return {
    /** The progress is empty if it was made on another basis. Undefined if none is saved. */
    async load(resource: Resource, basis: object): Promise<Progress | undefined> {
      const packed = await bucket.find(keyOf(resource));
      const saved = packed && unpack<{ basis: object; progress: Progress }>(packed);
      return saved && (isSame(saved.basis, basis) ? saved.progress : {});
    },

    save: (resource: Resource, basis: object, progress: Progress): Promise<void> =>
      bucket.put(keyOf(resource), pack({ basis, progress })),

    discard: (resource: Resource): Promise<void> => bucket.delete(keyOf(resource)),
  };
}

export type Checkpoints = ReturnType<typeof checkpoints>;
