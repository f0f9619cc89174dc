import { dueDayOf } from '../values/calendar.ts';
import { parseJson } from '../values/json.ts';
import type { Address } from './address.ts';
import type { DiscrepancyDismissal, StoredDiscrepancy } from './discrepancy.ts';
import type { EventType } from './event-types.ts';
import type { PastChange } from './past-changes.ts';
import type { Step } from './rules/journal.ts';
import type { Payment } from './rules/payments.ts';
import { stepsOf } from './rules/timeline.ts';
import type { UrState } from './rules/ur.ts';
import { type Snapshot, type Snapshots, stateOf, UNBORN } from './snapshots.ts';
import type { PaymentPhase } from './statuses.ts';
import { EMPTY_VIEW, NO_FIGURES, NO_MERCHANT, NO_PARTIES, type ResourceState, type View } from './view.ts';

/** What a revision of an agenda did to its URs, which have no events of their own. */
export type UrCounts = Record<'added' | 'removed' | 'changed', number>;

/** A stored resource or UR. */
export interface Position<State = unknown> {
  /** Names the write that this was read from, so that the next can be conditional on it. */
  readonly stamp?: string;
  /** The digests of the runs of earlier terms that were stored beside it then, and so need not be written again. */
  readonly storedRuns?: readonly string[];
  readonly address: Address;
  /** The last is its state now. One that was only copied from elsewhere has none until it is folded. */
  readonly snapshots: readonly Snapshot<State>[];
  /** Stored, so that reading a position needs neither the rules nor the profile. */
  readonly view: View;
  /** Counts the changes of the view. A contract known only through a type 3 is at 0. */
  readonly revision: number;
  readonly webhookId: string;
  readonly updatedAt: string;
  /** The generation of that webhook whose processing made this revision, by which a retry knows its own work. */
  readonly generation?: number;
  /** What the event of this revision has beyond the position. It is written with the change, so it cannot be lost. */
  readonly event?: {
    readonly id: string;
    readonly type: EventType;
    readonly previousStatus: string | null;
    readonly previousReceivedCents?: number | null;
    readonly previousAmountCents?: number | null;
    readonly previousPayments?: readonly Payment[];
    readonly urs?: UrCounts;
    /** The entry of the webhook's trail whose processing made this revision. It is not published. */
    readonly act?: { readonly action: string; readonly at: string };
  };
  readonly discrepancies?: readonly StoredDiscrepancy[];
  readonly dismissals?: readonly DiscrepancyDismissal[];

  /** For a payment, which decides whether a change is `payment.paid`. */
  readonly phase?: PaymentPhase;
  /** For a contract's UR, the month under which the book has it. It never changes, so that no reader can miss the UR. */
  readonly month?: string;

  readonly pastChanges?: readonly PastChange[];
  /** For an agenda's UR, the revision of the agenda that announces its last change. */
  readonly announcedBy?: number;
}

/** A resource's own position, and those of some of its URs by id. */
export interface Positions {
  readonly resource: Position<ResourceState> | undefined;
  readonly urs: ReadonlyMap<string, Position<UrState>>;
}

/** From the id that each of some URs had to the one that today's profile gives it. */
export type NewIds = ReadonlyMap<string, string>;

export function positionsOf(positions: readonly Position[]): Positions {
  const own = positions.find(({ address }) => address.urId === undefined);
  const urs = positions.filter((position) => position !== own) as Position<UrState>[];
  return {
    resource: own as Position<ResourceState> | undefined,
    urs: new Map(urs.map((ur) => [ur.address.urId ?? '', ur])),
  };
}

export function snapshotsOf({ resource, urs }: Positions): Snapshots {
  return { resource: resource?.snapshots ?? UNBORN, urs: Array.from(urs, ([id, ur]) => [id, ur.snapshots]) };
}

export const allOf = ({ resource, urs }: Positions): Position[] => [...urs.values(), ...(resource ? [resource] : [])];

/** A UR's figures from each day on. One that no webhook names, or that is not a contract's, has none. */
export function stepsIn(position: Position | undefined): Step[] {
  const state = position?.address.urId === undefined ? undefined : stateOf((position as Position<UrState>).snapshots);
  return state ? stepsOf(state) : [];
}

/** A position of which nothing has been said yet. */
export function emptyPosition(address: Address, webhookId: string, updatedAt: string): Position<never> {
  return { address, snapshots: [], view: EMPTY_VIEW, revision: 0, webhookId, updatedAt };
}

/** The month of a UR with no readable date. It sorts after every real one. */
export const UNDATED = 'undated';

/** The fields that every position of this kind shows, for one that was stored before it had them all. */
export function blankFieldsOf({ collection, urId }: Address) {
  if (urId !== undefined) return { ...NO_FIGURES, ...NO_PARTIES, removed: false, dueDay: null, payments: [] };
  return collection === 'contracts' ? NO_MERCHANT : {};
}

/** A position as the routes and the events show it. */
export function present({ address, view, revision, webhookId, updatedAt }: Position) {
  const id = address.urId ?? address.id;
  const dueDay = address.urId !== undefined && { dueDay: view.dueDate ? dueDayOf(view.dueDate) : null };
  const data = parseJson(view.data);
  return { id, revision, ...blankFieldsOf(address), ...view, ...dueDay, data, webhookId, updatedAt };
}
