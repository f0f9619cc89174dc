import { readable, type Term } from '../notice.ts';
import type { DiscrepancyKind, DiscrepancyReason } from '../statuses.ts';
import type { BillingState } from './billing.ts';
import type { ResourceState } from './fold.ts';
import { type Figures, outstandingOf } from './journal.ts';
import type { StepBack } from './statement.ts';
import { figuresOf, isUnpaid, type UrState } from './ur.ts';
import { receivedOf } from './ur-terms.ts';

/** Something about a position that needs a person. */
export interface Discrepancy {
  readonly kind: DiscrepancyKind;
  /** Tells one occurrence from the next, so that a dismissal closes only what it was given for. */
  readonly cause: string;
  /** What is in doubt. */
  readonly amountCents: number | null;
  /** If it has this, it opens only when the due day of this date has ended. */
  readonly opensAfter?: string;
  readonly reason?: DiscrepancyReason;
  readonly webhookId?: string;
  readonly statedStatus?: string | null;
  readonly statedCents?: number;
  /** A field that is missing has the value null. */
  readonly unreadable?: readonly { readonly field: string; readonly value: string | null }[];
}

/** What telling discrepancies takes from the profile. */
export interface DiscrepancySettings {
  readonly lateAfterMs: number;
  /** Where each term is looked for, to say so when it is missing. */
  readonly places: Readonly<Record<'dueDate' | 'amountCents' | 'receivedCents', string>>;
}

function steppedBack({ webhookId, status }: Omit<StepBack, 'afterMs'>, amountCents: number | null): Discrepancy {
  return { kind: 'STEP_BACK', cause: webhookId, amountCents, webhookId, statedStatus: status };
}

export function discrepanciesOfResource({ contract, billing }: ResourceState, settings: DiscrepancySettings) {
  const isLate = contract?.stepBack && contract.stepBack.afterMs > settings.lateAfterMs;
  const stepBack = isLate ? contract.stepBack : billing && doubtedEventOf(billing, settings);
  return stepBack ? [steppedBack(stepBack, null)] : [];
}

/** An undated event that lost may be news, if it came long after the winner or is further along. */
function doubtedEventOf({ doubted, winner, reportedAt }: BillingState, { lateAfterMs }: DiscrepancySettings) {
  if (!doubted || !winner || doubted.status === winner.status) return undefined;
  const afterMs = doubted.receivedAt - reportedAt;
  return afterMs > lateAfterMs || (afterMs > 0 && doubted.stage > winner.stage) ? doubted : undefined;
}

/** At most one of each kind. */
export function discrepanciesOfUr(ur: UrState, settings: DiscrepancySettings): Discrepancy[] {
  const figures = figuresOf(ur);
  const atStake = figures.receivedCents || figures.amountCents;
  const found: (Discrepancy | false | undefined)[] = [
    ur.stepBack && ur.stepBack.afterMs > settings.lateAfterMs && steppedBack(ur.stepBack, atStake),
    !figures.released && unreadable(ur, settings),
    !figures.released && missed(ur, figures),
    dropped(ur),
    ur.contract.lists && !ur.wasListed && { kind: 'UNLISTED', cause: String(atStake), amountCents: atStake },
    inconsistent(ur, figures),
  ];
  return found.flatMap((discrepancy) => discrepancy || []);
}

function unreadable({ status, terms: { values } }: UrState, { places }: DiscrepancySettings): Discrepancy | undefined {
  const { dueDate, amountCents } = values;
  const needed: [place: string, Term<string | number> | undefined][] = [
    [places.dueDate, dueDate],
    [places.amountCents, amountCents],
  ];
  // A settlement that names no sum paid the amount, and that is reported once.
  if (status !== 'SETTLED' || values.receivedCents !== undefined) {
    needed.push([places.receivedCents, receivedOf(status, values)]);
  }
  const faults = needed.flatMap(([field, term]) => {
    if (term === undefined) return { unreadable: `${field} is missing`, field, value: null as string | null };
    return typeof term === 'object' ? term : [];
  });
  if (faults.length === 0) return undefined;
  return {
    kind: 'UNREADABLE',
    cause: faults.map((fault) => fault.unreadable).join('; '),
    amountCents: readable(amountCents),
    unreadable: faults.map(({ field, value }) => ({ field, value })),
  };
}

function missed({ calledUnpaidOn = '' }: UrState, figures: Figures): Discrepancy | undefined {
  const { status, dueDate } = figures;
  if (status === 'SETTLED' || dueDate === null || (isUnpaid(status) && calledUnpaidOn >= dueDate)) return undefined;
  return { kind: 'MISSED', cause: dueDate, amountCents: outstandingOf(figures), opensAfter: dueDate };
}

/** A UR that leaves before its date, with nothing wrong, has simply been given back. */
function dropped({ dropped: then, removed }: UrState): Discrepancy | undefined {
  if (!then) return undefined;
  const discrepancy = {
    kind: 'DROPPED',
    cause: then.day,
    amountCents: outstandingOf(then),
    reason: removed ? 'LEFT_LIST' : 'CONTRACT_CANCELLED',
  } as const;
  // With no date, nothing shows that it left in time.
  if (isUnpaid(then.status) || then.dueDate === null) return discrepancy;
  return then.dueDate <= then.day ? { ...discrepancy, opensAfter: then.dueDate } : undefined;
}

function inconsistent({ terms, contract }: UrState, figures: Figures): Discrepancy | undefined {
  const { status, amountCents, receivedCents, released } = figures;
  const { claimedCents, lastAmountCents } = terms;
  const because = (reason: DiscrepancyReason, inDoubt: number, statedCents?: number): Discrepancy => ({
    kind: 'INCONSISTENT',
    cause: [reason, inDoubt, statedCents].join(),
    amountCents: inDoubt,
    reason,
    statedCents,
  });

  if (receivedCents !== null) {
    if (amountCents !== null && receivedCents > amountCents) return because('OVERPAID', receivedCents - amountCents);
    if (receivedCents === 0 && lastAmountCents && (status === 'SETTLED' || status === 'PARTIALLY_SETTLED')) {
      return because('NOTHING_RECEIVED', lastAmountCents);
    }
    if (claimedCents !== undefined && claimedCents !== receivedCents) {
      return because('OTHER_AMOUNT', Math.abs(claimedCents - receivedCents), claimedCents);
    }
  }
  const owed = status === 'SETTLED' || released ? 0 : outstandingOf(figures);
  return owed && contract.ending === 'SETTLED' ? because('CONTRACT_SETTLED', owed) : undefined;
}
