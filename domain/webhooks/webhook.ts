import type { Fault } from '../values/invalid-payload.ts';

export const STATUSES = ['RECEIVED', 'PROCESSED', 'FAILED'] as const;
export const OUTCOMES = ['APPLIED', 'UNCHANGED', 'STALE', 'IGNORED'] as const;
/** What was at fault: the body, something around it for as long as the retries lasted, or a change of profile. */
export const FAILURE_KINDS = ['INVALID_PAYLOAD', 'RETRIES_EXHAUSTED', 'PROFILE_CHANGED'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export type Failure = {
  readonly failureKind: (typeof FAILURE_KINDS)[number];
  readonly error: string;
  readonly fault?: Fault;
};

export type Ending =
  | { readonly status: 'PROCESSED'; readonly outcome: Outcome; readonly statedStatus?: string }
  | ({ readonly status: 'FAILED' } & Failure);

/** Identifies one event of one provider, and so one record. */
export interface WebhookKey {
  readonly externalProvider: string;
  readonly externalEventId: string;
}

/** An operator. `id` is a UUID that stands for `name`, the IAM ARN. */
export interface Actor {
  readonly id: string;
  readonly name: string;
}

export const TRAIL_ACTIONS = [
  'IMPORT',
  'FETCH',
  'REPLAY',
  'DISMISS',
  'ACCEPT',
  'REPORT',
  'VOID',
  'REBUILD',
  'IMPORT_REPEAT',
  'DISMISS_REPEAT',
] as const;

/** One thing that was done to a record, and the state that it was in before. A rebuild has no actor. */
export interface TrailEntry {
  readonly action: (typeof TRAIL_ACTIONS)[number];
  readonly operationId?: string;
  readonly at: string;
  readonly by?: string;
  readonly byName?: string;
  readonly reason?: string;
  /** The one position that a report, or the accept of a step back, was for. */
  readonly subject?: string;
  /** The day that a report gave for what it changed. */
  readonly on?: string;
  /** The digest of the differing repeat that it was done to, and the webhook that an import made of it. */
  readonly repeat?: string;
  readonly importedAs?: string;
  /** On the import of a differing repeat, the webhook that it repeated. */
  readonly repeatOf?: string;
  readonly previousStatus?: Webhook['status'];
  readonly previousOutcome?: Outcome;
  readonly previousError?: string;
}

export interface StoredBody {
  readonly bodyDigest: string;
  readonly bodyBytes: number;
  /** The UTC day on which it was put in the bucket, which is part of its name there. */
  readonly bodyDay?: string;
  /** The body in gzip. Without it, the body is in the bucket. */
  readonly inlineBody?: Uint8Array;
}

export interface FailureDismissal {
  readonly reason: string;
  readonly by: string;
  readonly at: string;
}

/** The webhook record as it is stored. */
export interface Webhook extends WebhookKey, StoredBody, Partial<Failure> {
  readonly webhookId: string;
  /**
   * Where ids are joined, `a_b` + `c` and `a` + `b_c` have one `externalEventId`. This longer id tells them apart, and
   * is also the `externalEventId` of whichever came second.
   */
  readonly exactEventId?: string;
  readonly externalEventType: string | null;
  readonly actionType: string;
  /** A path such as `contracts/c1`. It decides the queue group. */
  readonly resource?: string;
  readonly status: (typeof STATUSES)[number];
  readonly outcome?: Outcome;
  /** The status that it gave its contract or billing resource, whether or not that stood. */
  readonly statedStatus?: string;
  readonly dismissal?: FailureDismissal;
  readonly trail?: readonly TrailEntry[];
  /** An operator has ruled that its statuses stand although they are lower: for all that it names, or for some. */
  readonly accepted?: true;
  readonly acceptedFor?: readonly { readonly subject: string; readonly at: string }[];
  /** An operator has ruled that it counts no more. */
  readonly voided?: true;
  /** Its body is an operator's report, and not the provider's. */
  readonly isReport?: true;
  /** Its body is what VeFlow's API answered to a fetch. */
  readonly isAnswer?: true;
  /** For a report whose UR has another id under today's profile, that id. */
  readonly reportedUr?: string;
  /** An id of the time at which it counts as received, if that is before its own: a first try, or an import's day. */
  readonly firstReceipt?: string;
  /** Its body is URL-encoded fields. */
  readonly isForm?: true;
  /** An earlier generation ended PROCESSED, whatever its outcome, or a rebuild has replayed it. */
  readonly wasApplied?: true;
  readonly receivedCount: number;
  /** The latest deliveries that were counted as repeats. */
  readonly repeatIds?: ReadonlySet<string>;
  /** While a differing repeat is neither imported nor dismissed: the delivery id of the latest such. */
  readonly unreviewedRepeat?: string;
  readonly processedAt?: string;
  readonly createdBy?: string;
  readonly createdAt: string;
  readonly updatedBy?: string;
  readonly updatedAt: string;
  /** Raised by each replay. A queued pointer counts only for its own generation. */
  readonly generation: number;
  /** While RECEIVED: when this generation began, when the sweeper is next due, and how often it has been. */
  readonly queuedAt?: number;
  readonly sweepAt?: number;
  readonly sweeps?: number;
  /** While RECEIVED: how many retries have begun since any made progress, and why the last attempt failed. */
  readonly attempts?: number;
  readonly lastCause?: string;
  /** Retention is folding it into a base, or has, so nothing more can be done to it. */
  readonly isInBase?: true;
  readonly expiring?: true;
}

/** Everything but the body. */
export type WebhookSummary = Omit<Webhook, 'inlineBody'>;
