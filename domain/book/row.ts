import { type StoredDiscrepancy, withLapsed } from '../positions/discrepancy.ts';
import type { PastChange } from '../positions/past-changes.ts';
import { type Position, stepsIn } from '../positions/position.ts';
import type { Entry, Step } from '../positions/rules/journal.ts';
import type { UrState } from '../positions/rules/ur.ts';
import { type Parties, partiesIn } from '../positions/view.ts';
import { isoTimeOf } from '../values/ids.ts';

/** What the book holds of one UR. Every report reads these, and nothing in one depends on today's date. */
export interface BookRow extends Parties {
  readonly id: string;
  /** Oldest first. The last is how it stands now. A UR that no webhook names any more has none. */
  readonly steps: readonly Step[];
  readonly discrepancies?: readonly StoredDiscrepancy[];
  readonly pastChanges?: readonly PastChange[];
  /** The rest of what a file of URs shows, so that writing one reads no position. Format 4 did not store it. */
  readonly lastSent?: { readonly removed: boolean; readonly constitutedCents: number | null };
}

/** Undefined for a UR of which the book has nothing to say. */
export function bookRowOf(ur: Position<UrState>): BookRow | undefined {
  const { address, view, pastChanges } = ur;
  const [steps, discrepancies] = [stepsIn(ur), withLapsed(ur)];
  if (steps.length === 0 && discrepancies.length === 0 && !pastChanges) return undefined;

  const notes = { discrepancies: discrepancies.length > 0 ? discrepancies : undefined, pastChanges };
  return { id: address.urId ?? '', ...partiesIn(view), steps, ...notes };
}

/** How a UR stood at the end of a day, if it was known by then. */
export const stepOn = ({ steps }: BookRow, day: string): Step | undefined => steps.findLast((step) => step.day <= day);

/** The first amount above 0 that a UR had. */
export const firstAmountOf = (steps: readonly Step[]): number | null =>
  steps.find((step) => step.amountCents)?.amountCents ?? null;

/** An entry as the routes and the files show it. */
export function presentEntry(contractId: string, row: BookRow, { step, number: _, ...movements }: Entry) {
  const { webhookId, acceptedAt, day } = step;
  return { day, ...urOf(contractId, row), webhookId, recordedAt: acceptedAt ?? isoTimeOf(webhookId), ...movements };
}

export const urOf = (contractId: string, row: BookRow) => ({ contractId, urId: row.id, ...partiesIn(row) });
