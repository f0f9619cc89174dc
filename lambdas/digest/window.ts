import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';

/** When the e-mail goes, in São Paulo. The stack reads this too. */
export const DIGEST_HOUR = 8;

/** An event is kept a moment after its time, or after a retry. So an e-mail leaves the last hour to the next one. */
const CUT_OFF_HOUR = DIGEST_HOUR - 1;

/** What one e-mail tells of. Each starts where the one before it ended, whenever either is really sent. */
export interface Window {
  readonly today: string;
  readonly lastBankingDay: string;
  /** In epoch milliseconds. What happened at `since` is in it, and what happened at `until` is not. */
  readonly since: number;
  readonly until: number;
  readonly isPast: boolean;
}

export const startOf = (day: string): number => parseInstant(day) ?? 0;

const cutOffOn = (day: string) => startOf(day) + CUT_OFF_HOUR * 3_600_000;

/** That of a banking day's e-mail or, with no day, from the last banking day's e-mail until now. */
export function windowOf(day: string | undefined, now: number): Window {
  const today = day ?? dayInSaoPaulo(now);
  const lastBankingDay = overdueThrough(today);
  const until = day ? cutOffOn(day) : now + 1;
  return { today, lastBankingDay, since: cutOffOn(lastBankingDay), until, isPast: today < dayInSaoPaulo(now) };
}
