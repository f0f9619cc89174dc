import { dayInSaoPaulo, dueDayOf } from '../../values/calendar.ts';
import { timeOf } from '../../values/ids.ts';
import type { StepBack, Unreadable } from '../notice.ts';
import { canHaveReceived, type DiscrepancyKind, type DiscrepancyReason, isUnpaid } from '../statuses.ts';
import type { ResourceState } from '../view.ts';
import type { BillingState } from './billing.ts';
import { NEW_CONTRACT } from './contract.ts';
import { type Figures, outstandingOf, owedOn } from './journal.ts';
import { boughtBackIn } from './payments.ts';
import { figuresOf, type UrState, wasInOpening } from './ur.ts';
import { isNamedBySender } from './ur-data.ts';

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
  readonly statedOn?: string;
  readonly statedCents?: number;
  readonly sameAs?: string;
  /** A field that is missing has the value null. */
  readonly unreadable?: readonly { readonly field: string; readonly value: string | null }[];
}

/** What telling discrepancies takes from the profile. */
export interface DiscrepancySettings {
  readonly lateAfterMs: number;
  /** Where each term is looked for, to say so when it is missing. */
  readonly places: Readonly<Record<'dueDate' | 'amountCents' | 'receivedCents', string>>;
}

function steppedBack({ webhookId, status, day }: Omit<StepBack, 'afterMs'>, amountCents: number | null): Discrepancy {
  const statedOn = day ?? dayInSaoPaulo(timeOf(webhookId));
  return { kind: 'STEP_BACK', cause: webhookId, amountCents, webhookId, statedStatus: status, statedOn };
}

export function discrepanciesOfResource(
  { contract, billing }: ResourceState,
  settings: DiscrepancySettings,
): Discrepancy[] {
  const isKnownOnlyFromType3s = contract?.data === NEW_CONTRACT.data && !contract.list;
  if (isKnownOnlyFromType3s) return [{ kind: 'UNKNOWN_CONTRACT', cause: '', amountCents: null }];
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
    isUnlisted(ur) && { kind: 'UNLISTED', cause: String(atStake), amountCents: atStake },
    inconsistent(ur, figures),
    postponed(ur, figures),
    uncovered(ur, figures),
  ];
  return found.flatMap((discrepancy) => discrepancy || []);
}

const isUnlisted = (ur: UrState) =>
  !ur.wasListed && (ur.contract.lists !== undefined || !isNamedBySender(ur.data.text));

function unreadable({ status, terms }: UrState, { places }: DiscrepancySettings): Discrepancy | undefined {
  const { known, unreadable = {} } = terms;
  const missing = (field: string) => ({ unreadable: `${field} is missing`, field, value: null });
  const needed = (name: keyof typeof places) =>
    unreadable[name] ?? (known[name] === undefined && missing(places[name]));
  const faults = [
    needed('dueDate'),
    needed('amountCents'),
    status === 'PARTIALLY_SETTLED' ? needed('receivedCents') : canHaveReceived(status) && unreadable.receivedCents,
    unreadable.acquirer,
    unreadable.scheme,
  ].flatMap((fault): (Unreadable | ReturnType<typeof missing>)[] => (fault ? [fault] : []));
  if (faults.length === 0) return undefined;
  return {
    kind: 'UNREADABLE',
    cause: faults.map((fault) => fault.unreadable).join('; '),
    amountCents: known.amountCents ?? null,
    unreadable: faults.map(({ field, value }) => ({ field, value })),
  };
}

/** VeFlow reports each UR by 19:00 on its day, paid or not. */
function missed(ur: UrState, figures: Figures): Discrepancy | undefined {
  const { status, dueDate } = figures;
  if (status === 'SETTLED' || dueDate === null) return undefined;
  const wasCalledUnpaid = isUnpaid(status) && (ur.calledUnpaidOn ?? '') >= dueDate;
  const wasInArrearsAtOpening = wasInOpening(ur) && dueDayOf(dueDate) <= (ur.contract.openedOn ?? '');
  if (wasCalledUnpaid || wasInArrearsAtOpening) return undefined;
  return { kind: 'MISSED', cause: dueDate, amountCents: outstandingOf(figures), opensAfter: dueDate };
}

/** A UR that leaves before its date, with nothing wrong, has simply been given back. */
function dropped({ dropped: then, removed }: UrState): Discrepancy | undefined {
  if (!then) return undefined;
  const reason = removed ? 'LEFT_LIST' : 'CONTRACT_CANCELLED';
  const discrepancy = { kind: 'DROPPED', cause: then.day, amountCents: outstandingOf(then), reason } as const;
  // With no date, nothing shows that it left in time.
  if (isUnpaid(then.status) || then.dueDate === null) return discrepancy;
  return then.dueDate <= then.day ? { ...discrepancy, opensAfter: then.dueDate } : undefined;
}

/** Arrears that get a later date are no longer overdue, and would otherwise look sound. */
function postponed({ postponedFrom }: UrState, figures: Figures): Discrepancy | undefined {
  const amountCents = owedOn(figures);
  return postponedFrom && amountCents ? { kind: 'POSTPONED', cause: postponedFrom, amountCents } : undefined;
}

function uncovered({ uncoveredBy, terms }: UrState, figures: Figures): Discrepancy | undefined {
  if (!uncoveredBy) return undefined;
  const { webhookId, day: statedOn } = uncoveredBy;
  const statedCents = terms.known.constitutedCents ?? 0;
  const amountCents = (owedOn(figures) ?? 0) - statedCents;
  return { kind: 'UNCOVERED', cause: webhookId, amountCents, webhookId, statedOn, statedCents };
}

function inconsistent(ur: UrState, figures: Figures): Discrepancy | undefined {
  const { terms, contract, paymentLine, sameAs, disputedStatus } = ur;
  const { status, amountCents, receivedCents } = figures;
  const { claimedCents, lastAmountCents } = terms;
  const because = (reason: DiscrepancyReason, inDoubt: number, statedCents?: number): Discrepancy => ({
    kind: 'INCONSISTENT',
    cause: [reason, inDoubt, statedCents].join(),
    amountCents: inDoubt,
    reason,
    statedCents,
  });

  const owed = owedOn(figures);
  const heldCents = receivedCents || owed;
  if (sameAs !== undefined && heldCents) return { ...because('DUPLICATE', heldCents), sameAs };
  if (disputedStatus) {
    const inDoubt = owed || (amountCents ?? 0);
    return { ...because('OTHER_STATUS', inDoubt), cause: disputedStatus, statedStatus: disputedStatus };
  }
  if (receivedCents !== null) {
    if (amountCents !== null && receivedCents > amountCents) return because('OVERPAID', receivedCents - amountCents);
    if (receivedCents === 0 && lastAmountCents && (status === 'SETTLED' || status === 'PARTIALLY_SETTLED')) {
      return because('NOTHING_RECEIVED', lastAmountCents);
    }
    const fromAcquirer = receivedCents - boughtBackIn(paymentLine);
    if (claimedCents !== undefined && claimedCents !== fromAcquirer) {
      return because('OTHER_AMOUNT', Math.abs(claimedCents - fromAcquirer), claimedCents);
    }
  }
  return owed && contract.ending === 'SETTLED' ? because('CONTRACT_SETTLED', owed) : undefined;
}
