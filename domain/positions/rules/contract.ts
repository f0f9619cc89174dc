import { isSame } from '../../values/json.ts';
import type { Merchant, RankedNotice, StepBack } from '../notice.ts';

/** A contract, or an agenda, which has no status and so is always at stage 0. */
export interface ContractState {
  readonly status: string | null;
  readonly stage: number;
  /** JSON text. */
  readonly data: string;
  readonly merchant?: Merchant;
  /** When the status was last reported. */
  readonly reportedAt: number;
  readonly stepBack?: StepBack;
  /** The day at whose end a fund's existing book was taken in. */
  readonly openedOn?: string;
  /** The list that says which URs it has. */
  readonly list?: {
    readonly stage: number;
    readonly isComplete: boolean;
    readonly webhookId: string;
    readonly eventId: string;
  };
}

export const NEW_CONTRACT: ContractState = { status: null, stage: 0, data: 'null', reportedAt: 0 };

export function isContractBehind(held: ContractState, { block, acceptedAt }: RankedNotice): boolean {
  return (block?.stage ?? 0) < held.stage && !acceptedAt();
}

/** A contract takes the type 2 with the furthest status, and among equals the later one. So does its list. */
export function nextContract(held: ContractState, notice: RankedNotice): ContractState {
  const { block, urs, webhookId, eventId, receivedAt, day } = notice;
  if (!block) return held;
  const { status, data, stage = 0 } = block;

  // Once a step back is accepted, the lists from before it are no further along than it is.
  const listBefore =
    held.list && notice.acceptedAt() ? { ...held.list, stage: Math.min(held.list.stage, stage) } : held.list;
  const hasBetterList = urs.length > 0 && stage >= (listBefore?.stage ?? 0);
  const list = hasBetterList ? { stage, isComplete: notice.isCompleteList, webhookId, eventId } : listBefore;

  const openedOn = notice.isOpening ? day : held.openedOn;

  if (isContractBehind(held, notice)) {
    // An opening states no status, so it takes no step back.
    const cause = notice.isAnswer && held.stepBack?.status === status ? held.stepBack : { webhookId, status, day };
    const stepBack = notice.isOpening ? held.stepBack : { ...cause, afterMs: receivedAt - held.reportedAt };
    return { ...held, list, merchant: held.merchant ?? notice.merchant, stepBack, openedOn };
  }
  const merchant = merchantAfter(held.merchant, notice.merchant);
  const hasOnlyOtherData = notice.isAnswer && status === held.status && isSame(merchant, held.merchant);
  return { status, stage, data: hasOnlyOtherData ? held.data : data, list, merchant, reportedAt: receivedAt, openedOn };
}

/** What a notification leaves out keeps its value. */
function merchantAfter(held: Merchant | undefined, stated: Merchant | undefined): Merchant | undefined {
  const addsNothing = !stated || (stated.cnpj === held?.cnpj && stated.name === null);
  return addsNothing ? held : stated;
}

/** All that a UR depends on in its contract. When one of these changes, every UR takes a step. */
export interface ContractFacts {
  readonly ending?: 'SETTLED' | 'CANCELLED';
  readonly lists?: 'complete' | 'changes';
  readonly merchant?: Merchant;
  readonly openedOn?: string;
}

export function factsOf({ status, list, merchant, openedOn }: ContractState): ContractFacts {
  return {
    ending: status === 'SETTLED' || status === 'CANCELLED' ? status : undefined,
    lists: list && (list.isComplete ? 'complete' : 'changes'),
    merchant,
    openedOn,
  };
}
