import type { Resource } from '../../domain/positions/address.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { apply } from '../folding/update.ts';
import type { Work } from '../folding/work.ts';
import { OlderFormat, OutOfDate } from '../positions/out-of-date.ts';
import type { RebuildRequest } from '../rebuild/plan-rebuild.ts';
import { rebuild } from '../rebuild/rebuild.ts';
import type { UpgradeDeps } from '../upgrade/upgrade.ts';
import { upgrade } from '../upgrade/upgrade.ts';

// A deploy can bring a new profile, new rules or a new format. Each resource catches up with it once.

/** Rebuilds a resource, whichever release stored it. Returns why it cannot, if no retry could. */
export function catchUp(
  deps: UpgradeDeps,
  resource: Resource,
  request: RebuildRequest,
  outOfTime: OutOfTime,
): Promise<string | undefined> {
  return rebuild(deps, resource, request, outOfTime)
    .catch((error) =>
      error instanceof OlderFormat ? upgrade(deps, resource, request, outOfTime) : Promise.reject(error),
    )
    .catch((error) => (error instanceof InvalidPayload ? error.message : Promise.reject(error)));
}

/** Applies some work that is no webhook's, after catching up if need be. Returns why it cannot, if no retry could. */
export async function applyUpToDate(
  deps: UpgradeDeps,
  resource: Resource,
  work: Work,
  outOfTime: OutOfTime,
): Promise<string | undefined> {
  try {
    await apply(deps, resource, work, outOfTime);
    return undefined;
  } catch (error) {
    if (error instanceof InvalidPayload) return error.message;
    if (!(error instanceof OutOfDate)) throw error;
    const refusal = await catchUp(deps, resource, {}, outOfTime);
    return refusal || !work.dismissal ? refusal : applyUpToDate(deps, resource, work, outOfTime);
  }
}
