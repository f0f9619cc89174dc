import type { Block, RankedNotice } from '../notice.ts';
import type { PaymentPhase } from '../statuses.ts';
import { filled, overlaid } from './fields.ts';

/** What decides between two billing events. */
interface BillingEvent {
  readonly webhookId: string;
  readonly status: string | null;
  readonly changedAt?: number;
  readonly stage: number;
  readonly sequence?: number;
  readonly receivedAt: number;
}

/** A payment, an order, a transfer or a bank account. */
export interface BillingState {
  /** JSON text. */
  readonly data: string;
  /** Whether the winner's block was partial, so that one that loses may still know more. */
  readonly isThin?: boolean;
  readonly phase?: PaymentPhase;
  /** The event whose status stands. */
  readonly winner?: BillingEvent;
  /** When an event with that status was last received. */
  readonly reportedAt: number;
  /** The last undated event to lose with another status. A dated one that loses is simply old. */
  readonly doubted?: BillingEvent;
  /** When the last accepted event was received. Nothing from before then can win. */
  readonly acceptedFrom?: number;
}

export const NEW_BILLING: BillingState = { data: 'null', reportedAt: 0 };

function billingEventOf({ webhookId, changedAt, sequence, receivedAt }: RankedNotice, block: Block): BillingEvent {
  return { webhookId, status: block.status, changedAt, stage: block.stage ?? 0, sequence, receivedAt };
}

/** A payment can really move back, so the provider's clock comes first, and the status only breaks its ties. */
export function isBillingBehind({ winner, acceptedFrom = 0 }: BillingState, notice: RankedNotice): boolean {
  if (!winner || !notice.block || notice.acceptedAt()) return false;
  const event = billingEventOf(notice, notice.block);
  const lead =
    (event.changedAt ?? -1) - (winner.changedAt ?? -1) ||
    (event.status === null ? 0 : event.stage - winner.stage) ||
    (event.sequence ?? -1) - (winner.sequence ?? -1);
  return lead < 0 || event.receivedAt < acceptedFrom;
}

/** A block with a status replaces the one before it, and a block with none changes only the fields that it states. */
export function nextBilling(held: BillingState, notice: RankedNotice): BillingState {
  const { block } = notice;
  if (!block) return held;
  const event = billingEventOf(notice, block);
  const agrees = event.status === held.winner?.status;
  const reportedAt = agrees ? Math.max(held.reportedAt, event.receivedAt) : held.reportedAt;

  if (isBillingBehind(held, notice)) {
    const data = held.isThin ? filled(held.data, block.data) : held.data;
    return { ...held, data, reportedAt, doubted: agrees ? held.doubted : laterDoubt(held.doubted, event) };
  }
  const data = block.kind === 'whole' ? block.data : overlaid(held.data, block.data);
  if (event.status === null) return { ...held, data };
  return {
    data,
    isThin: block.kind === 'partial',
    phase: block.phase ?? held.phase,
    winner: event,
    reportedAt: agrees ? reportedAt : event.receivedAt,
    doubted: agrees ? held.doubted : laterDoubt(held.doubted, held.winner),
    acceptedFrom: notice.acceptedAt() ? event.receivedAt : held.acceptedFrom,
  };
}

function laterDoubt(held: BillingEvent | undefined, loser: BillingEvent | undefined): BillingEvent | undefined {
  const isDoubted = loser && loser.status !== null && loser.changedAt === undefined;
  return isDoubted && loser.receivedAt >= (held?.receivedAt ?? 0) ? loser : held;
}
