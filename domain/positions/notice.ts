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
}

/** What an operator's report says beyond a status and a sum. */
export interface ReportDetails {
  /** The day of what it changes. */
  readonly on?: string;
  /** All of the UR's payments, oldest first. */
  readonly payments?: readonly ReportedPayment[];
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
}
