import type { StoredDiscrepancy } from '../positions/discrepancy.ts';
import { withLapsed } from '../positions/discrepancy.ts';
import type { Position, Restatement } from '../positions/position.ts';
import { stepsIn } from '../positions/position.ts';
import type { Step } from '../positions/rules/journal.ts';
import type { UrState } from '../positions/rules/ur.ts';
import { NO_PARTIES, type Parties } from '../positions/view.ts';

/** What the book holds of one UR. Every report reads these, and nothing in one depends on today's date. */
export interface Line extends Parties {
  readonly id: string;
  /** Oldest first. The last is how it stands now. A UR that no webhook names any more has none. */
  readonly steps: readonly Step[];
  readonly discrepancies?: readonly StoredDiscrepancy[];
  readonly restatements?: readonly Restatement[];
}

/** Undefined for a UR of which the book has nothing to say. */
export function lineOf(ur: Position<UrState>): Line | undefined {
  const { address, view, restatements } = ur;
  const [steps, discrepancies] = [stepsIn(ur), withLapsed(ur)];
  if (steps.length === 0 && discrepancies.length === 0 && !restatements) return undefined;
  const { acquirer, acquirerName, scheme, merchant, merchantName } = { ...NO_PARTIES, ...view };
  const parties = { acquirer, acquirerName, scheme, merchant, merchantName };
  const notes = { discrepancies: discrepancies.length > 0 ? discrepancies : undefined, restatements };
  return { id: address.urId ?? '', ...parties, steps, ...notes };
}

/** How a UR stood at the end of a day, if it was known by then. */
export const stepOn = ({ steps }: Line, day: string): Step | undefined => steps.findLast((step) => step.day <= day);
