import { dayOfBreakId, isBreak } from '../../domain/bank/days.ts';
import { isoTimeOf } from '../../domain/values/ids.ts';
import { OPERATION_PREFIX } from '../aws/layout.ts';
import { type Stamped, type Table, writeAll } from '../aws/table.ts';
import { type BankDeps, readDays } from '../bank/reconcile.ts';
import { conflict } from '../http/answers.ts';
import type { Asked, OperationDeps } from './operate.ts';
import { follow, isCutOff, progressOf } from './progress.ts';

/**
 * Makes sure that one credit mends one break. The breaks must still be there, and since the book shows a report only
 * once it is applied, no other request for one of them may be under way.
 */
export async function holdBreaks(
  deps: OperationDeps & BankDeps & { table: Table },
  breakIds: readonly string[],
  asked: Asked,
): Promise<void> {
  const { table, operations } = deps;
  const keys = [...new Set(breakIds)].sort().map((sk) => ({ pk: `${OPERATION_PREFIX}breaks`, sk }));
  const holds = await table.getMany<Stamped & { operationId: string }>(keys);
  for (const operationId of new Set(holds.map((hold) => hold.operationId)).difference(new Set([asked.operationId]))) {
    const other = await operations.get(operationId);
    const isPending = other
      ? progressOf(other, await follow(deps, other)).status === 'PENDING'
      : !isCutOff({ kind: 'REPORT', at: isoTimeOf(operationId) });
    if (isPending) throw conflict('BREAK_GONE', `Operation ${operationId} is mending one of these breaks just now.`);
  }

  const range = { from: dayOfBreakId(keys[0]?.sk ?? ''), to: dayOfBreakId(keys.at(-1)?.sk ?? '') };
  const { days } = await readDays(deps, range, asked.outOfTime);
  const present = new Set(days.flatMap(({ rows }) => rows.filter(isBreak).map(({ breakId }) => breakId)));
  const missing = breakIds.find((id) => !present.has(id));
  if (missing) throw conflict('BREAK_GONE', `The break ${missing} is gone, or its difference has changed.`);
  if (asked.dryRun) return;

  const stamps = new Map(holds.map(({ sk, stamp }) => [sk, stamp]));
  // A conflict answers 503, and the request that is then sent again finds out who won.
  await writeAll(keys, (key) => table.replace({ ...key, operationId: asked.operationId, stamp: stamps.get(key.sk) }));
}
