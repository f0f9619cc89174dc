import { FETCH_HOUR } from '../../domain/fetch/answer.ts';
import { addBankingDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { TO_FETCH_MS } from '../operations/progress.ts';
import type { OperationStore } from '../operations/store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';

/** The evening that a moment follows: a day's own from `FETCH_HOUR` on, and until then that of the day before. */
export const eveningBefore = (instant: number): string => dayInSaoPaulo(instant - FETCH_HOUR * 3_600_000);

/**
 * Gauges 1 while the latest fetch of the whole book had a failure, or a banking evening has had its time and no such
 * fetch has ended since it began. The sweeper takes it, because a fetcher that never runs could not say so.
 */
export async function measureFetches(
  { operations, telemetry }: { operations: OperationStore; telemetry: Telemetry },
  now: number,
): Promise<void> {
  const latest = await operations.latestWholeFetch();
  // A stack that has just been given the setting has missed no evening.
  if (!latest) return operations.noteWholeFetch({ evening: eveningBefore(now), failures: 0 });
  const isOverdue = addBankingDays(latest.evening, 1) <= eveningBefore(now - TO_FETCH_MS);
  telemetry.measure('sweep', {}, { UncheckedBook: Number(isOverdue || latest.failures > 0) });
}
