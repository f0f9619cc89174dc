import { idBoundAt } from '../values/ids.ts';
import { compare } from '../values/lists.ts';
import type { Resource } from './address.ts';
import type { PaymentPhase } from './statuses.ts';

/** A value that was stated and makes no sense. `unreadable` says so in a sentence. */
export interface Unreadable {
  readonly unreadable: string;
  readonly field: string;
  readonly value: string;
}

/** A value of a UR that the book needs. */
export type Term<T> = T | Unreadable;

/** Each is absent from a block that does not state it. */
export interface Terms {
  readonly dueDate?: Term<string>;
  readonly amountCents?: Term<number>;
  readonly receivedCents?: Term<number>;
  readonly paidOn?: Term<string>;
  /** What the registry holds for the UR, and so the collateral behind its amount. */
  readonly constitutedCents?: Term<number>;
  readonly acquirer?: Term<string>;
  readonly acquirerName?: Term<string>;
  readonly scheme?: Term<string>;
}

export const readable = <T extends string | number>(term: Term<T> | undefined): T | null =>
  term === undefined || typeof term === 'object' ? null : term;

/** The part of a webhook that is about one resource or one UR. */
export interface Block {
  /** A `whole` block replaces the one before it, and a `partial` one only the fields that it states. */
  readonly kind: 'whole' | 'partial';
  readonly status: string | null;
  /** JSON text. */
  readonly data: string;
  /** For a resource, how far along its life the status is. */
  readonly stage?: number;
  readonly phase?: PaymentPhase;
}

/** A list's block is whole, and a type 3's is partial. */
export interface UrBlock extends Block {
  readonly id: string;
  readonly terms: Terms;
  /** A type 3 that comes with it. */
  readonly followedBy?: UrBlock;
  /** An opening says that it was settled or released before the book began. */
  readonly hasEnded?: true;
}

export interface Merchant {
  readonly cnpj: string;
  readonly name: string | null;
}

export interface ReportedPayment {
  readonly day: string;
  readonly cents: number;
  /** The merchant bought the UR back, or made up what it was short. Any other payment is the acquirer's. */
  readonly payer?: 'MERCHANT';
}

/** With no `payer`, a payment that is held already keeps its own. Null makes it the acquirer's. */
export type GivenPayment = Omit<ReportedPayment, 'payer'> & { readonly payer?: 'MERCHANT' | null };

/** What an operator's report says beyond a status and a sum. */
export interface ReportDetails {
  /** The day of what it changes. */
  readonly on?: string;
  /** All of the UR's payments, oldest first. */
  readonly payments?: readonly GivenPayment[];
  /** Who made its new payment. */
  readonly payer?: 'MERCHANT';
  /** What a cancelled UR lacks is lost, and not merely given back. */
  readonly writtenOff?: boolean;
  /** What the UR had received when the operator looked. */
  readonly seenCents?: number;
}

/** What a webhook says, freed of its provider's field names. */
export interface Notice {
  readonly resource: Resource;
  /** When the sender says that the change happened, in epoch milliseconds. */
  readonly changedAt?: number;
  /** A number that rises with the sender's events, and that orders those of one instant. */
  readonly sequence?: number;
  /** What it says of the resource itself. A type 3 says nothing. */
  readonly block?: Block;
  readonly merchant?: Merchant;
  readonly urs: readonly UrBlock[];
  /** Whether a UR that is missing from `urs` has left. An empty list is never complete. */
  readonly isCompleteList: boolean;
  /** An operator's word on one UR, which knows better than the sender's. */
  readonly report?: ReportDetails;
  /** The list of a fund's existing book. */
  readonly isOpening?: true;
  /** What VeFlow's API said when it was asked. It is a list, and for each UR it is as fresh as a type 3. */
  readonly isAnswer?: true;
}

/** A notice, with the facts about its webhook that the rules use. Nothing in it depends on when it is processed. */
export interface RankedNotice extends Notice {
  readonly webhookId: string;
  readonly eventId: string;
  /** Notices are folded in the order of this text. */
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
  /** The day of its notice. */
  readonly day?: string;
  /** How long after the last report of the higher status it came. */
  readonly afterMs: number;
  /** It was a list that went back, so a list can take it back. */
  readonly isByList?: true;
  /** A later settlement moved the payment to a later day, as one that was made a second time would. */
  readonly mayBeRepaid?: true;
}

/** Ranks below every notice. */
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

export const byRank = (a: { rank: string }, b: { rank: string }): number => compare(a.rank, b.rank);

export const webhookIdIn = (rank: string): string => rank.slice(rank.lastIndexOf('.') + 1);
