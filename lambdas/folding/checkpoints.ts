import { hash } from 'node:crypto';
import type { Resource } from '../../domain/positions/address.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { isSame } from '../../domain/values/same-json.ts';
import type { Bucket } from '../aws/bucket.ts';
import { FORMAT, REBUILDS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import type { StoredSnapshots } from '../positions/earlier-terms.ts';
import { snapshotsIn, storedSnapshots } from '../positions/earlier-terms.ts';
import type { Folding } from './fold-all.ts';

/** How far some work on a resource had got when its time ran out. */
export function checkpointOf<Progress extends { folding?: Folding }>(
  bucket: Bucket,
  resource: Resource,
  prefix = REBUILDS_PREFIX,
) {
  const key = prefix + hash('sha256', `${FORMAT} ${pathOf(resource)}`);
  let progress: Partial<Progress> | undefined;
  let isSaved = false;

  return {
    /** `basis` is all that the progress depends on. It is empty if none was saved on that basis. */
    async load(basis: object): Promise<Partial<Progress>> {
      const packed = await bucket.find(key);
      const saved = packed && unpack<{ basis: object; progress: Progress; snapshots?: StoredSnapshots }>(packed);
      isSaved = saved !== undefined;
      progress = saved && isSame(saved.basis, basis) ? saved.progress : {};
      if (progress.folding && saved?.snapshots) progress.folding.snapshots = snapshotsIn(saved.snapshots);
      return progress;
    },

    /** Saves what `load` gave, as the work has since changed it. */
    async save(basis: object): Promise<void> {
      if (!progress) return;
      const folding: Folding | undefined = progress.folding;
      const rest = { ...progress, folding: folding && { ...folding, snapshots: undefined } };
      await bucket.put(key, pack({ basis, progress: rest, snapshots: folding && storedSnapshots(folding.snapshots) }));
    },

    async discard(): Promise<void> {
      if (isSaved) await bucket.delete(key);
    },
  };
}
