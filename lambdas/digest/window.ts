import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';

/** When the e-mail goes, in São Paulo. The stack reads this too. */
export const DIGEST_HOUR = 8;

/** An event is kept a moment after its time, or after a retry. So an e-mail leaves the last hour to the next one. */
const CUT_OFF_HOUR = DIGEST_HOUR - 1;

export const startOf = (day: string): number => parseInstant(day) ?? 0;

const cutOffOn = (day: string) => startOf(day) + CUT_OFF_HOUR * 3_600_000;

/**
 * What a banking day's e-mail tells of or, with no day, the time from the last e-mail until now. Each window starts
 * where the one before it ended, whenever either is really sent. `since` is in it, and `until` is not.
 */
export function windowOf(day: string | undefined, now: number) {
  const today = day ?? dayInSaoPaulo(now);
  const lastBankingDay = overdueThrough(today);
  const until = day ? cutOffOn(day) : now + 1;
  return { today, lastBankingDay, since: cutOffOn(lastBankingDay), until, isPast: today < dayInSaoPaulo(now) };
}

export type Window = Readonly<ReturnType<typeof windowOf>>;
