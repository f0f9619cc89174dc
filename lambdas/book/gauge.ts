import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { JOB_PREFIX } from '../aws/layout.ts';
import type { Table } from '../aws/table.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type DiscrepancyDeps, listDiscrepancies } from './discrepancies.ts';

/** The discrepancies that opened up to this time have been reported as new. */
const KEY = { pk: `${JOB_PREFIX}gauge`, sk: 'discrepancies' };

/**
 * Reports the discrepancies that have stayed open for `lateAfterSeconds`, since notifications that cross open and close
 * some within seconds. Each is also reported once as new, so that it reaches a person while the other alarm is on.
 */
export async function measureDiscrepancies(
  deps: DiscrepancyDeps & { table: Table; readers: Readers; telemetry: Telemetry },
  outOfTime: OutOfTime,
): Promise<void> {
  const { table, readers, telemetry } = deps;
  const now = Date.now();
  const through = new Date(now - readers.settings.lateAfterMs).toISOString();
  const { through: reportedThrough = '' } = (await table.get<{ through: string }>(KEY)) ?? {};
  let [count, cents, fresh, isWhole] = [0, 0, 0, true];
  for await (const { discrepancy } of listDiscrepancies(
    deps,
    { lastOverdue: overdueThrough(dayInSaoPaulo(now)) },
    1000,
  )) {
    if (discrepancy.since > through) continue;
    count++;
    cents += discrepancy.amountCents ?? 0;
    if (discrepancy.since > reportedThrough) fresh++;
    // If there are too many to count in the time, the alarms still get those that were.
    isWhole = !outOfTime();
    if (!isWhole) break;
  }
  telemetry.measure(
    'sweep',
    {},
    { Discrepancies: count, DiscrepancyReais: cents / 100, NewDiscrepancies: fresh || undefined },
  );
  if (fresh > 0 && isWhole) await table.put({ ...KEY, through });
}
