import type { ChangesView } from '../domain/operations/api.ts';
import type { Movements } from '../domain/positions/rules/journal.ts';
import { ENTRY_FIGURES } from '../domain/positions/statuses.ts';
import type { Previewed } from './operator-client.ts';

// What an action would do to each month, for the command line and for the console. It runs in a browser too.

export interface MovementEffect {
  readonly movement: keyof Movements;
  /** By how much the month's total would change. */
  readonly cents: number;
  /** What some days of the month would lose and others gain, which its total does not show. */
  readonly redatedCents: number;
}

export interface MonthEffect {
  /** `YYYY-MM` */
  readonly month: string;
  readonly effects: readonly MovementEffect[];
}

/** Several dry runs as one. They must be about different URs. */
export function together(previews: readonly Previewed[]): Previewed {
  const changes = previews.flatMap(({ changes }) => changes);
  const unlisted = previews.reduce((count, { unlisted = 0 }) => count + unlisted, 0);
  return {
    // A part of the changes would pass for all of them.
    ...(unlisted > 0 ? { changes: [], unlisted: unlisted + changes.length } : { changes }),
    days: previews.flatMap(({ days }) => days),
    discrepancies: previews.flatMap(({ discrepancies }) => discrepancies),
    keptMonths: [...new Set(previews.flatMap(({ keptMonths }) => keptMonths))].sort(),
  };
}

/** Oldest first, with only what would change. The days may be those of several dry runs. */
export function monthsChanged(days: ChangesView['days']): MonthEffect[] {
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
