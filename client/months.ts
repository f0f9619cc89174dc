import type { ChangesView } from '../domain/operations/api.ts';
import type { Movements } from '../domain/positions/rules/journal.ts';
import { ENTRY_FIGURES } from '../domain/positions/statuses.ts';

// What an action would do to each month.

export interface MovementEffect {
  readonly movement: keyof Movements;
  /** By how much the month's total would change. */
  readonly cents: number;
  /** What some days of the month would lose and others gain, which its total does not show. */
  readonly redatedCents: number;
}

/** Oldest first, with only what would change. The days may be those of several dry runs. */
export function monthsChanged(days: ChangesView['days']) {
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))].sort();
  return months.flatMap((month) => {
    const ofMonth = days.filter(({ day }) => day.startsWith(month));
    const effects = ENTRY_FIGURES.map((movement) => effectOn(movement, ofMonth));
    const changed = effects.filter(({ cents, redatedCents }) => cents !== 0 || redatedCents !== 0);
    return changed.length > 0 ? { month, effects: changed } : [];
  });
}

function effectOn(movement: keyof Movements, days: ChangesView['days']): MovementEffect {
  const byDay = new Map<string, number>();
  for (const one of days) byDay.set(one.day, (byDay.get(one.day) ?? 0) + one[movement]);
  let [gained, lost] = [0, 0];
  for (const cents of byDay.values()) {
    if (cents > 0) gained += cents;
    else lost -= cents;
  }
  return { movement, cents: gained - lost, redatedCents: Math.min(gained, lost) };
}
