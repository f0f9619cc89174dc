import { timeOf } from '../../values/receipt-time.ts';
import { readable, type UrBlock } from '../notice.ts';
import { UR_STATUSES, type UrStatus } from '../statuses.ts';
import type { ContractFacts } from './contract.ts';
import { type Figures, outstandingOf, type Step, withStep } from './journal.ts';
import type { Statement, StepBack } from './statement.ts';
import { dataAfter, dataFilledFrom, NO_DATA, type UrData } from './ur-data.ts';
import { NO_TERMS, receivedOf, termsAfter, termsAtStatus, termsFilledFrom, type UrTerms } from './ur-terms.ts';

export interface UrState {
  readonly status: string | null;
  readonly data: UrData;
  readonly terms: UrTerms;
  readonly contract: ContractFacts;
  /** The contract's list does not have it. */
  readonly removed: boolean;
  /** Its money, status and date over time. An agenda's URs are only offers, and have none. */
  readonly steps: readonly Step[];

  // The rest is for telling its discrepancies.

  /** Whether any list has ever named it. */
  readonly wasListed?: true;
  /** The status that the latest list gave it. */
  readonly listedStatus?: string;
  /** When the status was reached, or a type 3 last repeated it. */
  readonly reportedAt?: number;
  /** When an operator last made a report. A lower status from before then was known to them. */
  readonly operatorReportedAt?: number;
  readonly stepBack?: StepBack;
  /** The last day on which it was called unpaid or partly paid. */
  readonly calledUnpaidOn?: string;
  /** How it stood when it left the list or its contract was cancelled, for as long as nothing explains that. */
  readonly dropped?: Figures & { readonly day: string };
}

/** What one statement means for one UR. */
export interface UrNews {
  readonly statement: Statement;
  /** Absent if the statement does not name the UR. */
  readonly block?: UrBlock;
  /** Whether the statement's list is now the contract's. If it is not, the list is outdated. */
  readonly isCurrentList: boolean;
  /** The contract, with this statement. */
  readonly contract: ContractFacts;
  /** When an operator let the statement stand, if it would otherwise have been behind. */
  readonly acceptedAt?: string;
}

const levelOf = (status: string | null | undefined) => UR_STATUSES.indexOf(status as UrStatus);

export const isLower = (status: string | null, than: string | null | undefined): boolean =>
  status !== null && levelOf(status) < levelOf(than);

export function figuresOf({ status, terms: { values }, removed, contract }: UrState): Figures {
  return {
    status,
    dueDate: readable(values.dueDate),
    amountCents: readable(values.amountCents),
    receivedCents: readable(receivedOf(status, values)),
    released: status !== 'SETTLED' && (removed || status === 'CANCELLED' || contract.ending === 'CANCELLED'),
  };
}

/** The status only moves forward, unless an operator says otherwise. An outdated list counts only if it moves it. */
export function isUrBehind(held: UrState | undefined, block: UrBlock, news: UrNews): boolean {
  if (news.statement.isReport || news.statement.acceptedAt(block.id)) return false;
  if (block.kind === 'partial') return isLower(block.status, held?.status);
  // A list that only repeats a status does not bring it back once an operator has lowered it.
  if (block.status === held?.listedStatus && block.status !== held.status) return true;
  return news.isCurrentList ? isLower(block.status, held?.status) : levelOf(block.status) <= levelOf(held?.status);
}

/** The merge rules for a UR. docs/merge-rules.md works through an example. */
export function nextUr(before: UrState | undefined, news: UrNews): UrState {
  const { statement, block, isCurrentList, contract } = news;
  const held = before ?? {
    status: null,
    data: NO_DATA,
    terms: NO_TERMS,
    contract,
    removed: contract.lists === 'complete',
    steps: [],
  };

  let ur = held;
  if (block) ur = isUrBehind(held, block, news) ? afterBehind(held, block, news) : afterBlock(held, block, news);
  if (block?.kind === 'whole') {
    ur = { ...ur, wasListed: true, listedStatus: (isCurrentList && block.status) || held.listedStatus };
  }
  ur = { ...ur, contract, removed: isCurrentList && statement.isCompleteList ? !block : held.removed };
  if (statement.resource.collection === 'agendas') return ur;

  const figures = figuresOf(ur);
  const hasJustLeft = before && !figuresOf(before).released && outstandingOf(figures) !== 0;
  const isUnexplained = figures.released && figures.status !== 'CANCELLED';
  return {
    ...ur,
    dropped: isUnexplained ? (hasJustLeft ? { ...figures, day: statement.day } : held.dropped) : undefined,
    steps: withStep(held.steps, figures, { ...news, paidOn: readable(block?.terms.paidOn) }),
  };
}

function afterBlock(held: UrState, block: UrBlock, { statement, isCurrentList }: UrNews): UrState {
  const status = block.status ?? held.status;
  const hasMoved = status !== null && status !== held.status;
  // A list may repeat a status every day, which says nothing new of it.
  const reportsStatus = hasMoved || (block.kind === 'partial' && block.status !== null);
  const isOutdated = block.kind === 'whole' && !isCurrentList;
  const terms = termsAfter(hasMoved ? termsAtStatus(held.terms, held.status, status) : held.terms, block, {
    status,
    hadReceived: Boolean(figuresOf(held).receivedCents),
    isReport: statement.isReport === true,
    isOutdated,
  });
  const answersStepBack = reportsStatus || (block.status !== null && held.stepBack?.isByList);
  return {
    ...held,
    status,
    data: isOutdated ? dataFilledFrom(held.data, block) : dataAfter(held.data, block, status === 'SETTLED'),
    terms,
    reportedAt: reportsStatus ? statement.receivedAt : held.reportedAt,
    operatorReportedAt: statement.isReport ? timeOf(statement.webhookId) : held.operatorReportedAt,
    stepBack: statement.isReport || (answersStepBack && !keepsEarlierSum(terms, block)) ? undefined : held.stepBack,
    calledUnpaidOn: reportsStatus && isUnpaid(status) ? statement.day : held.calledUnpaidOn,
  };
}

/** Whether what a UR has received still rests on a sum from before this block, which a reversal would have undone. */
function keepsEarlierSum({ values: { amountCents, receivedCents } }: UrTerms, { terms }: UrBlock): boolean {
  return Boolean(receivedCents) && receivedCents !== amountCents && receivedCents !== terms.receivedCents;
}

/** A block that is behind only fills what has no value. Its status is noted, since it may be a real reversal. */
function afterBehind(held: UrState, block: UrBlock, news: UrNews): UrState {
  return {
    ...held,
    data: dataFilledFrom(held.data, block),
    terms: termsFilledFrom(held.terms, block, held.status),
    stepBack: stepBackAfter(held, block, news),
    calledUnpaidOn: block.kind === 'partial' && isUnpaid(block.status) ? news.statement.day : held.calledUnpaidOn,
  };
}

function stepBackAfter(held: UrState, { kind, status }: UrBlock, { statement, isCurrentList }: UrNews) {
  const { stepBack, listedStatus, reportedAt = 0, operatorReportedAt = 0 } = held;
  const { webhookId, receivedAt } = statement;
  if (receivedAt <= operatorReportedAt) return stepBack;
  const afterMs = receivedAt - reportedAt;
  if (kind === 'partial') return { webhookId, status, afterMs };
  if (!isCurrentList) return stepBack;

  // Lists may carry a stale status for ever. But if they had shown the higher one, this is news.
  const hasGoneBack = isLower(status, listedStatus);
  if (stepBack?.status !== status)
    return hasGoneBack ? { webhookId, status, afterMs, isByList: true as const } : stepBack;
  // A step back that came at once may have been two lists crossing. It is not, if the lists keep saying so.
  return hasGoneBack || stepBack.isByList ? { ...stepBack, afterMs } : stepBack;
}

export const isUnpaid = (status: string | null): boolean => status === 'UNSETTLED' || status === 'PARTIALLY_SETTLED';
