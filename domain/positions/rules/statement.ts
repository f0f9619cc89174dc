import { idBoundAt } from '../../values/receipt-time.ts';
import type { Notice } from '../notice.ts';

/** A notice, with the facts about its webhook that the rules use. Nothing in it depends on when it is processed. */
export interface Statement extends Notice {
  readonly webhookId: string;
  readonly eventId: string;
  /** Statements are folded in the order of this text. */
  readonly rank: string;
  /** When it counts as received, in epoch milliseconds. */
  readonly receivedAt: number;
  /** The São Paulo day on which what it says happened. */
  readonly day: string;
  /** When an operator accepted what it says of a UR or, with no id, of the resource. */
  acceptedAt(urId?: string): string | undefined;
}

/** A lower status that was set aside, although it may be news. */
export interface StepBack {
  readonly webhookId: string;
  readonly status: string | null;
  /** The day of its statement. */
  readonly day?: string;
  /** How long after the last report of the higher status it came. */
  readonly afterMs: number;
  /** It was a list that went back, so a list can take it back. */
  readonly isByList?: true;
  /** A later settlement moved the payment to a later day, as one that was made a second time would. */
  readonly mayBeRepaid?: true;
}

/** Ranks below every statement. */
export const START = '';

/**
 * By the sender's time of change if there is one, and then by time of receipt. Ids are UUIDv7s, which sort by time.
 * `receipt` is the id of the delivery by which the webhook counts as received, which is usually its own.
 */
export function rankOf({ changedAt, sequence = 0 }: Notice, receipt: string, webhookId: string): string {
  const change = changedAt === undefined ? [] : [idBoundAt(changedAt), String(sequence).padStart(15, '0')];
  return [...change, ...new Set([receipt, webhookId])].join('.');
}

/** The rank of the same webhook, if it counts as received by another delivery. */
export function withReceipt(rank: string, receipt: string): string {
  const change = rank.split('.').filter((part) => part.length < receipt.length);
  return [...change, ...new Set([receipt, webhookIdIn(rank)])].join('.');
}

export const webhookIdIn = (rank: string): string => rank.slice(rank.lastIndexOf('.') + 1);
