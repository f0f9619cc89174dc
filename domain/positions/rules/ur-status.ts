import { timeOf } from '../../values/ids.ts';
import { later } from '../../values/lists.ts';
import type { RankedNotice, StepBack, UrBlock } from '../notice.ts';
import { isLower, isUnpaid, levelOf } from '../statuses.ts';
import type { ContractFacts } from './contract.ts';
import type { UrTerms } from './ur-terms.ts';

// Which status a UR has, and what is noted of a lower one that comes after it.

export interface UrStatusFacts {
  readonly status: string | null;
  /** Whether any list has ever named it. */
  readonly wasListed?: true;
  /** The status that the latest list gave it. */
  readonly listedStatus?: string;
  /** When the status was reached, or a type 3 last repeated it. */
  readonly reportedAt?: number;
  /** When an operator last made a report. A lower status from before then was known to them. */
  readonly operatorReportedAt?: number;
  /** An operator reported or accepted this status. */
  readonly isOperatorsStatus?: true;
  /** The higher status that VeFlow's API last gave in its place. */
  readonly disputedStatus?: string;
  readonly stepBack?: StepBack;
  /** The last day on which it was called unpaid or partly paid. */
  readonly calledUnpaidOn?: string;
}

/** What one notice means for one UR. */
export interface UrNews {
  readonly notice: RankedNotice;
  /** Absent if the notice does not name the UR. */
  readonly block?: UrBlock;
  /** Whether the notice's list is now the contract's. If it is not, the list is outdated. */
  readonly isCurrentList: boolean;
  /** The contract, with this notice. */
  readonly contract: ContractFacts;
  /** When an operator let the notice stand, if it would otherwise have been behind. */
  readonly acceptedAt?: string;
}

/** Whether a block is the sender's present word on its UR. A list may only repeat what it said before. */
export const isFresh = (block: UrBlock, { notice }: UrNews): boolean =>
  block.kind === 'partial' || notice.isAnswer === true;

/** Whether an answer gives another status than an operator did, which it may not change. */
export const contradictsOperator = (held: UrStatusFacts, { id, status }: UrBlock, { notice }: UrNews): boolean =>
  Boolean(
    notice.isAnswer && held.isOperatorsStatus && status !== null && status !== held.status && !notice.acceptedAt(id),
  );

/** The status only moves forward, unless an operator says otherwise. */
export function isUrBehind(held: UrStatusFacts | undefined, block: UrBlock, news: UrNews): boolean {
  const isOperatorsWord = news.notice.report || news.notice.acceptedAt(block.id);
  if (isOperatorsWord) return false;
  if (isFresh(block, news)) return isLower(block.status, held?.status);

  const repeatsWhatWasOverruled = block.status === held?.listedStatus && block.status !== held.status;
  if (repeatsWhatWasOverruled) return true;
  if (news.isCurrentList) return isLower(block.status, held?.status);
  const bringsHigherStatus = levelOf(block.status) > levelOf(held?.status);
  return !bringsHigherStatus;
}

export function listFactsAfter(held: UrStatusFacts, { block, isCurrentList, notice }: UrNews): Partial<UrStatusFacts> {
  if (block?.kind !== 'whole') return {};
  return { wasListed: true, listedStatus: (isCurrentList && !notice.isAnswer && block.status) || held.listedStatus };
}

/** After a block that is not behind, which has led to these `terms`. */
export function statusFactsAfter(held: UrStatusFacts, block: UrBlock, terms: UrTerms, news: UrNews): UrStatusFacts {
  const { notice } = news;
  const { report } = notice;
  const status = block.status ?? held.status;
  // A list may repeat a status every day, which says nothing new of it.
  const reportsStatus = status !== held.status || (isFresh(block, news) && block.status !== null);
  const answersStepBack = reportsStatus || (block.status !== null && held.stepBack?.isByList);
  const isStepBackOver = report || (answersStepBack && !restsOnEarlierSum(terms, block));
  const isCalledUnpaid = reportsStatus && isUnpaid(status);
  // Once the sender has reported the same settlement, an answer that takes it back is news, and not just behind.
  const confirmsSettlement = block.kind === 'partial' && block.status === 'SETTLED';
  const isByOperator = report !== undefined || isLower(status, held.status);
  return {
    status,
    reportedAt: reportsStatus ? notice.receivedAt : held.reportedAt,
    operatorReportedAt: report ? timeOf(notice.webhookId) : held.operatorReportedAt,
    isOperatorsStatus:
      isByOperator || (status === held.status && !confirmsSettlement ? held.isOperatorsStatus : undefined),
    disputedStatus: reportsStatus ? undefined : held.disputedStatus,
    stepBack: isStepBackOver ? undefined : held.stepBack,
    calledUnpaidOn: isCalledUnpaid ? later(report?.on ?? notice.day, held.calledUnpaidOn ?? '') : held.calledUnpaidOn,
  };
}

/** Whether what a UR has received still rests on a sum from before this block, which a reversal would have undone. */
function restsOnEarlierSum({ known: { amountCents, receivedCents } }: UrTerms, { terms }: UrBlock): boolean {
  return Boolean(receivedCents) && receivedCents !== amountCents && receivedCents !== terms.receivedCents;
}

/** After a block that is behind. */
export function statusFactsBehind(held: UrStatusFacts, block: UrBlock, news: UrNews): Partial<UrStatusFacts> {
  const isCalledUnpaid = isFresh(block, news) && isUnpaid(block.status);
  return {
    stepBack: stepBackAfter(held, block, news),
    calledUnpaidOn: isCalledUnpaid ? news.notice.day : held.calledUnpaidOn,
  };
}

function stepBackAfter(held: UrStatusFacts, { kind, status }: UrBlock, news: UrNews): StepBack | undefined {
  const { stepBack, listedStatus, reportedAt = 0, operatorReportedAt = 0 } = held;
  const { webhookId, receivedAt, day } = news.notice;
  const wasKnownToOperator = receivedAt <= operatorReportedAt;
  if (wasKnownToOperator) return stepBack;

  const own = { webhookId, status, day, afterMs: receivedAt - reportedAt };
  // An answer cannot have crossed another notification. And it says the same each evening, which is one cause.
  if (news.notice.isAnswer)
    return { ...(stepBack?.status === status ? stepBack : own), afterMs: Number.MAX_SAFE_INTEGER };
  if (kind === 'partial') return own;
  if (!news.isCurrentList) return stepBack;
  // Lists may carry a stale status for ever. But if they had shown the higher one, this is news.
  const hasGoneBack = isLower(status, listedStatus);
  if (stepBack?.status !== status) return hasGoneBack ? { ...own, isByList: true } : stepBack;
  // A step back that came at once may have been two lists crossing. It is not, if the lists keep saying so.
  return hasGoneBack || stepBack.isByList ? { ...stepBack, afterMs: own.afterMs } : stepBack;
}
