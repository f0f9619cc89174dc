import { addDays, dayInSaoPaulo, dueDayOf, overdueThrough } from '../../values/calendar.ts';
import { timeOf } from '../../values/ids.ts';
import { type RankedNotice, readable, type StepBack, type UrBlock } from '../notice.ts';
import { canHaveReceived, isLower, isUnpaid } from '../statuses.ts';
import type { ContractFacts } from './contract.ts';
import { type Figures, outstandingOf, owedOn } from './journal.ts';
import {
  boughtBackIn,
  type PaymentNews,
  type PaymentStep,
  paymentsAfter,
  paymentsAfterBehind,
  paymentsAfterReport,
  paymentsIn,
  receivedIn,
} from './payments.ts';
import { withRunTakenOut } from './terms-runs.ts';
import { isPossibleDay, isReleased, termsStepsAfter, type UrTimeline } from './timeline.ts';
import { dataAfter, dataFilledFrom, NO_DATA, type UrData } from './ur-data.ts';
import {
  contradictsOperator,
  isFresh,
  isUrBehind,
  listFactsAfter,
  statusFactsAfter,
  statusFactsBehind,
  type UrNews,
  type UrStatusFacts,
} from './ur-status.ts';
import {
  NO_TERMS,
  receivedOf,
  statedIn,
  termsAfter,
  termsAtStatus,
  termsFilledFrom,
  type UrTerms,
  withValues,
} from './ur-terms.ts';

export interface UrState extends UrStatusFacts, UrTimeline {
  readonly data: UrData;
  readonly terms: UrTerms;
  readonly contract: ContractFacts;
  /** The contract's list does not have it. */
  readonly removed: boolean;
  /** The opening says that it was settled or released before the book began, and nothing has said otherwise since. */
  readonly endedBeforeBook?: true;

  // The rest is for telling its discrepancies.
  /** How it stood when it left the list or its contract was cancelled, for as long as nothing explains that. */
  readonly dropped?: Figures & { readonly day: string };
  /** The date that it had when it was first put off, while overdue or unpaid. */
  readonly postponedFrom?: string;
  /** The notification that first lowered its constituted value to below what it is owed, for as long as that is so. */
  readonly uncoveredBy?: Pick<RankedNotice, 'webhookId' | 'day'>;
  /** Its data gives this other UR's id, so the two may be one. */
  readonly sameAs?: string;
}

const isHeld = ({ removed, endedBeforeBook, contract }: UrState): boolean =>
  !removed && !endedBeforeBook && contract.ending !== 'CANCELLED';

export function figuresOf(ur: UrState): Figures {
  const { status, terms, paymentLine } = ur;
  return {
    status,
    dueDate: terms.known.dueDate ?? null,
    amountCents: terms.known.amountCents ?? null,
    receivedCents: receivedOf(status, terms) ?? (receivedIn(paymentLine) || null),
    released: isReleased(status, isHeld(ur)),
    ...(paymentLine.at(-1)?.writtenOff && { writtenOff: true }),
  };
}

function newUr(contract: ContractFacts): UrState {
  const removed = contract.lists === 'complete';
  return { status: null, data: NO_DATA, terms: NO_TERMS, contract, removed, termsLine: [], paymentLine: [] };
}

/** The merge rules for a UR: first how much, then when. docs/merge-rules.md works through both. */
export function nextUr(before: UrState | undefined, news: UrNews): UrState {
  const { notice, block, isCurrentList, contract } = news;
  const held = before ?? newUr(contract);
  if (block && contradictsOperator(held, block, news)) return afterOverruled(held, block, news);
  const isBehind = block !== undefined && isUrBehind(held, block, news);

  const removed = isCurrentList ? !block && (notice.isCompleteList || held.removed) : held.removed;
  const place = { ...listFactsAfter(held, news), contract, removed };
  if (staysOutOfBook(held, news)) return { ...outOfBook(held, block), ...place };

  let merged = held;
  if (block && isBehind) merged = afterBehind(held, block, news);
  else if (block) merged = afterBlock(held, besideBuyBacks(held, block, notice), news);
  const ur = { ...merged, ...place, endedBeforeBook: undefined };
  // An agenda's URs are only offers, so they have no journal and no discrepancies.
  if (notice.resource.collection === 'agendas') return ur;

  const dated = { ...ur, ...timelineAfter(held, ur, isBehind, news) };
  return {
    ...dated,
    terms: notice.report || dated.status !== held.status ? withBuyBacks(dated) : dated.terms,
    stepBack: stepBackAfterPayments(held, dated, news),
    dropped: droppedAfter(before, figuresOf(dated), notice.day),
    postponedFrom: postponedAfter(held, figuresOf(dated), notice.day),
    uncoveredBy: uncoveredAfter(held, dated, notice),
  };
}

/** VeFlow's API gives another status than an operator did. Its amount and date count, and its status and sum do not. */
function afterOverruled(held: UrState, block: UrBlock, news: UrNews): UrState {
  const terms = Object.fromEntries(statedIn(block).filter(([name]) => name !== 'receivedCents'));
  const ur = nextUr(held, { ...news, block: { ...block, status: null, terms } });
  return { ...ur, disputedStatus: isLower(block.status, held.status) ? undefined : (block.status ?? undefined) };
}

/** Whether a UR counts as having ended before the book began. Lists with no statuses go on naming such a UR. */
function staysOutOfBook(held: UrState, { notice, block, contract }: UrNews): boolean {
  if (block?.hasEnded) return held.status === null || held.status === 'OPEN';
  if (!held.endedBeforeBook || !block) return held.endedBeforeBook ?? false;

  const isInLaterOpening = notice.isOpening;
  const isCalledUnpaid = block.status === 'OPEN' || isUnpaid(block.status);
  const { report } = notice;
  const paidOn = report ? (report.payments?.at(-1)?.day ?? report.on ?? notice.day) : readable(block.terms.paidOn);
  const wasPaidSince = block.status === 'SETTLED' && (paidOn ?? '') > (contract.openedOn ?? '');
  return !isInLaterOpening && !isCalledUnpaid && !wasPaidSince;
}

/** It keeps what it is worth, in case it does come into the book, and has no status, no money and no steps. */
function outOfBook(held: UrState, block: UrBlock | undefined): UrState {
  const { paidOn: _, receivedCents: __, ...terms } = block?.terms ?? {};
  const data = block && !block.hasEnded ? dataAfter(held.data, block, false, block.kind === 'partial') : held.data;
  return { ...newUr(held.contract), data, terms: withValues(held.terms, terms), endedBeforeBook: true };
}

function afterBlock(held: UrState, block: UrBlock, news: UrNews): UrState {
  const status = block.status ?? held.status;
  const fresh = isFresh(block, news);
  const isOutdated = !fresh && !news.isCurrentList;
  const { report } = news.notice;
  const heldCents = figuresOf(held).receivedCents ?? 0;

  const termsBefore =
    status !== null && status !== held.status ? termsAtStatus(held.terms, held.status, status) : held.terms;
  const circumstances = { status, hadReceived: heldCents > 0, isReport: !!report, isFresh: fresh, isOutdated };
  const stated = termsAfter(termsBefore, block, circumstances);
  // The operator did not know of this money, as when a settlement was still queued.
  const wasUnseen = heldCents > (report?.seenCents ?? Infinity);
  const terms = wasUnseen ? { ...stated, claimedCents: heldCents } : stated;
  const data = isOutdated ? dataFilledFrom(held.data, block) : dataAfter(held.data, block, status === 'SETTLED', fresh);
  return { ...held, ...statusFactsAfter(held, block, terms, news), terms, data };
}

/** By how much a sender's block, with another status, would change what the acquirer has paid. */
function changeOfAcquirersPart({ paymentLine, terms }: UrState, { status, terms: stated }: UrBlock): number {
  const heldCents = receivedIn(paymentLine) - boughtBackIn(paymentLine);
  const unstatedCents = (status === 'SETTLED' && terms.known.amountCents) || heldCents;
  return (canHaveReceived(status) ? readable(stated.receivedCents) || unstatedCents : 0) - heldCents;
}

/** A sender's new status speaks only of the acquirer's part. What the merchant paid stays, so the UR is not unpaid. */
function besideBuyBacks(held: UrState, block: UrBlock, { report }: RankedNotice): UrBlock {
  if (report || boughtBackIn(held.paymentLine) === 0 || (block.status ?? held.status) === held.status) return block;
  const change = changeOfAcquirersPart(held, block);
  if (change === 0 && isLower(block.status, held.status)) return { ...block, status: null };
  const status = canHaveReceived(block.status) ? block.status : 'PARTIALLY_SETTLED';
  return { ...block, status, terms: { ...block.terms, receivedCents: receivedIn(held.paymentLine) + change } };
}

/** VeFlow knows nothing of a merchant's payment. So its sum never replaces the UR's, and is compared with the acquirer's part. */
function withBuyBacks({ terms, paymentLine }: UrState): UrTerms {
  if (boughtBackIn(paymentLine) === 0) return terms;
  const known = { ...terms.known, receivedCents: receivedIn(paymentLine) };
  return { ...terms, known, isReceivedReported: true, claimedCents: undefined };
}

/** A block that is behind only fills what has no value. Its status is noted, since it may be a real reversal. */
function afterBehind(held: UrState, block: UrBlock, news: UrNews): UrState {
  // The sum of a part is not the settlement's. And a payment that lists keep repeating may have been taken back.
  const repeatsPayment = block.kind === 'whole' && block.status === held.listedStatus && canHaveReceived(block.status);
  const takesSum = held.status !== 'SETTLED' && !repeatsPayment;
  return {
    ...held,
    ...statusFactsBehind(held, block, news),
    terms: termsFilledFrom(held.terms, block, takesSum),
    data: dataFilledFrom(held.data, block),
  };
}

/** Puts what has changed from `held` to `ur` on the two timelines. */
function timelineAfter(held: UrState, ur: UrState, isBehind: boolean, news: UrNews): UrTimeline {
  const { notice, block, acceptedAt } = news;
  const origin = { webhookId: notice.webhookId, acceptedAt };
  const { dueDate = null, amountCents = null } = ur.terms.known;
  const statedCents = receivedOf(ur.status, ur.terms);
  // A sum that cannot be read takes nothing back, but a lower status does.
  const unstatedCents = isLower(ur.status, held.status) ? 0 : receivedIn(held.paymentLine);
  const paidOn = readable(block?.terms.paidOn);

  const change: PaymentNews = {
    ...origin,
    status: ur.status,
    receivedCents: statedCents ?? unstatedCents,
    isSumUnknown: statedCents === undefined,
    today: notice.day,
    date: paidOn !== null && isPossibleDay(paidOn, held, dueDate, notice) ? paidOn : undefined,
    guess: guessOf(held, ur, news),
    isOpening: notice.isOpening,
    writtenOff: (ur.status === 'CANCELLED' && (notice.report ?? held.paymentLine.at(-1))?.writtenOff) || undefined,
    isList: block !== undefined && !isFresh(block, news),
  };
  let paymentLine: readonly PaymentStep[];
  if (notice.report && block) paymentLine = paymentsAfterReport(held.paymentLine, change, notice.report);
  else if (isBehind && block) paymentLine = paymentsAfterBehind(held.paymentLine, change, block);
  else paymentLine = paymentsAfter(held.paymentLine, change);

  const terms = { ...origin, day: notice.day, dueDate, amountCents, isHeld: isHeld(ur) };
  const termsLine = termsStepsAfter(held.termsLine, terms, ur.status);
  const isSumUnknown = (change.isSumUnknown && change.receivedCents === 0) || undefined;
  return { paymentLine, ...withRunTakenOut({ termsLine, earlierTerms: held.earlierTerms }), isSumUnknown };
}

/** The day of a payment that has no date. */
function guessOf(held: UrState, ur: UrState, { notice, block, contract }: UrNews): string {
  const { day: today } = notice;
  const dueDay = dueDayOf(ur.terms.known.dueDate ?? today);
  // A list does not say when it learnt of a payment. Unless something has called the UR unpaid since, it came when due.
  const cameWhenDue = block?.kind === 'whole' && dueDay < today && (held.calledUnpaidOn ?? '') < dueDay;
  const guess = cameWhenDue ? dueDay : today;

  // The opening says what was owed at the end of its day. A settled UR that it lacks had been paid by then.
  const { openedOn = '' } = contract;
  const wasPaidBeforeOpening = cameWhenDue && ur.status === 'SETTLED' && !wasInOpening(held);
  if (guess > openedOn || notice.isOpening || wasPaidBeforeOpening) return guess;
  if (today > openedOn) return today;
  // It was imported for the opening's own day. It goes on the next, if that has come.
  return dayInSaoPaulo(timeOf(notice.webhookId)) > openedOn ? addDays(openedOn, 1) : today;
}

/** Whether the UR was in the book when a fund's existing book was taken in. */
export const wasInOpening = ({ termsLine: [first], contract: { openedOn = '' } }: UrState): boolean =>
  first !== undefined && first.day <= openedOn;

/** A settlement that moves the last payment to a later day may be a repayment, so the step back before it stays. */
function stepBackAfterPayments(held: UrState, ur: UrState, { notice, block }: UrNews): StepBack | undefined {
  // Of a UR that its merchant has paid, the sender rightly goes on saying that it is unpaid, partly paid or cancelled.
  const isLowerWord = block && boughtBackIn(ur.paymentLine) > 0 && isLower(block.status, ur.status);
  if (isLowerWord && ur.stepBack && changeOfAcquirersPart(ur, block) === 0) return held.stepBack;
  if (!held.stepBack || notice.report || held.status !== ur.status) return ur.stepBack;
  const [before, after] = [paymentsIn(held.paymentLine), paymentsIn(ur.paymentLine)];
  const hasMovedLater = before.length === after.length && (after.at(-1)?.day ?? '') > (before.at(-1)?.day ?? '');
  return hasMovedLater || held.stepBack.mayBeRepaid ? { ...held.stepBack, mayBeRepaid: true } : ur.stepBack;
}

function droppedAfter(before: UrState | undefined, figures: Figures, day: string): UrState['dropped'] {
  const isUnexplained = figures.released && figures.status !== 'CANCELLED';
  if (!before || !isUnexplained) return undefined;
  const hasJustLeft = !figuresOf(before).released && outstandingOf(figures) !== 0;
  return hasJustLeft ? { ...figures, day } : before.dropped;
}

function postponedAfter(held: UrState, { status, dueDate }: Figures, day: string): string | undefined {
  const from = held.postponedFrom ?? held.terms.known.dueDate;
  if (from === undefined || dueDate === null || dueDate <= from) return undefined;
  const wasInArrears = from <= overdueThrough(day) || isUnpaid(status) || isUnpaid(held.status);
  return held.postponedFrom ?? (wasInArrears && status !== 'SETTLED' ? from : undefined);
}

function uncoveredAfter(held: UrState, ur: UrState, { webhookId, day }: RankedNotice): UrState['uncoveredBy'] {
  const [before, after] = [held.terms.known.constitutedCents, ur.terms.known.constitutedCents];
  if (after === undefined || after >= (owedOn(figuresOf(ur)) ?? 0)) return undefined;
  const hasFallen = before !== undefined && after < before;
  return held.uncoveredBy ?? (hasFallen ? { webhookId, day } : undefined);
}
