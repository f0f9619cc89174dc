import { DEFAULT_LIMITS, type OutOfTime, outOfTimeFor } from '../aws/calls.ts';
import { openTable } from '../aws/table.ts';
import { refoldMarked } from '../catch-up/catch-up.ts';
import { endUpgrade, surveyTable } from '../catch-up/survey.ts';
import { measureFailed, queueStranded } from '../consumer/stranded.ts';
import { measureDiscrepancies } from '../discrepancies/list.ts';
import { measureFetches } from '../fetch/gauge.ts';
import { unpark } from '../intake/parking.ts';
import { endRecovery, recover } from '../recovery/recover.ts';
import { causeOf, loggedHandler } from '../telemetry/telemetry.ts';
import { optionalSetting, previousTableName } from '../wiring/settings.ts';
import { wireProcessing, wireStores } from '../wiring/stores.ts';

const deps = wireProcessing(DEFAULT_LIMITS);

/** Finds and folds whatever a deploy, a recovery or a failure has left. A recovery's copy comes before all that. */
async function catchUpPositions(outOfTime: OutOfTime): Promise<void> {
  const name = previousTableName();
  if (name && (await deps.isCopying())) {
    return recover({ ...deps, previous: wireStores(openTable(name, DEFAULT_LIMITS), deps.readers) }, name, outOfTime);
  }
  await surveyTable(deps, outOfTime);
  await refoldMarked(deps, outOfTime);
  if (!(await deps.isUpgraded())) await endUpgrade(deps);
  if (name && (await deps.isRecovering())) await endRecovery(deps, name);
}

/**
 * Finishes what others left undone, and takes the gauges. The chores are independent, so one service
 * being down stops only those that need it. `everything` ignores the waiting times.
 */
export const handler = loggedHandler(deps.telemetry, async ({ everything }: { everything?: boolean }, context) => {
  const outOfTime = outOfTimeFor(context);
  const chores = await Promise.allSettled([
    unpark(deps, outOfTime),
    queueStranded(deps, everything ? Infinity : Date.now(), outOfTime),
    catchUpPositions(outOfTime),
    measureDiscrepancies(deps, outOfTime),
    measureFailed(deps),
    optionalSetting('ASKS_VEFLOW') && measureFetches(deps, Date.now()),
  ]);
  const causes = chores.flatMap((chore) => (chore.status === 'rejected' ? causeOf(chore.reason) : []));
  if (causes.length > 0) throw new Error([...new Set(causes)].join('; '));
  deps.telemetry.measure('sweep', {}, { Sweeps: 1 });
});
