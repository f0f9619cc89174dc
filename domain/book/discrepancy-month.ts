import type { Discrepancy } from '../positions/rules/discrepancies.ts';
import type { Step } from '../positions/rules/journal.ts';
import { dueDayOf } from '../values/calendar.ts';

/**
 * Whether a discrepancy could change a month's figures. `steps` are its UR's, and a contract's own has none.
 * One that is about a later day cannot, and nor can one whose UR was finished before the month began.
 */
export function bearsOn(
  { from, to }: { from: string; to: string },
  discrepancy: Discrepancy,
  steps: readonly Step[],
): boolean {
  const { kind, cause, statedOn = '' } = discrepancy;
  if (kind === 'UNKNOWN_CONTRACT') return true;
  // An earlier release kept only the dismissal of a discrepancy that had closed.
  if (cause === '') return false;
  switch (kind) {
    case 'STEP_BACK':
    case 'UNCOVERED':
      return statedOn <= to;
    case 'MISSED':
    case 'POSTPONED':
      return dueDayOf(cause) <= to;
    case 'DROPPED':
      return cause <= to;
    default: {
      const [first, last] = [steps[0], steps.at(-1)];
      const paidOn = steps.findLast(({ dayFrom }) => dayFrom)?.day;
      const wasFinishedBefore = last && last.day < from && (last.status === 'SETTLED' || last.released);
      const day = kind === 'INCONSISTENT' ? (paidOn ?? last?.day) : first?.day;
      return day !== undefined && day <= to && !wasFinishedBefore;
    }
  }
}
