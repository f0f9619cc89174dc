import { hash } from 'node:crypto';
import { LIMITS } from '../values/invalid-payload.ts';
import { type Address, addressAt, pathOf } from './address.ts';
import type { Discrepancy } from './rules/discrepancies.ts';
import type { DiscrepancyKind } from './statuses.ts';
import type { View } from './view.ts';

/** Who closed a discrepancy, when and why. */
export interface DiscrepancyDismissal {
  readonly discrepancyId: string;
  readonly reason: string;
  readonly by: string;
  readonly byName: string;
  readonly at: string;
  /** Its cause has gone since, so the same cause would now be a new discrepancy. */
  readonly lapsed?: true;
  /** What it was for, as that stood when it lapsed. */
  readonly was?: Discrepancy & Pick<StoredDiscrepancy, 'foundAt'> & { readonly held: HeldFigures };
}

export type HeldFigures = Pick<View, 'status' | 'dueDate' | 'receivedCents'>;

/** A discrepancy as a position stores it. */
export interface StoredDiscrepancy extends Discrepancy {
  /** When it was first stored, in epoch milliseconds. */
  readonly foundAt: number;
  readonly dismissal?: DiscrepancyDismissal;
}

/** `lastOverdue` is the calendar's `overdueThrough` for the day in question. */
export const isOpen = ({ dismissal, opensAfter = '' }: StoredDiscrepancy, lastOverdue: string): boolean =>
  !dismissal && opensAfter <= lastOverdue;

/** Such as `MISSED.1f0c9e2a.contracts.c1.urs.u1`. It names its subject, so finding it takes one read. */
export function discrepancyIdOf(address: Address, { kind, cause }: Discrepancy): string {
  return [kind, hash('sha256', cause).slice(0, 8), ...pathOf(address).split('/')].join('.');
}

/** Undefined if this is not the id of a discrepancy. */
export function subjectOfDiscrepancy(id: string): Address | undefined {
  try {
    const address = addressAt(id.split('.').slice(2).join('/'));
    return [address.id, address.urId ?? ''].every((one) => Buffer.byteLength(one) <= LIMITS.idBytes)
      ? address
      : undefined;
  } catch {
    return undefined;
  }
}

/** The id of the same discrepancy, for a subject that has another id now. */
export const discrepancyIdAt = (address: Address, id: string): string =>
  [...id.split('.').slice(0, 2), ...pathOf(address).split('/')].join('.');

interface Stored {
  readonly address: Address;
  readonly view: View;
  readonly discrepancies?: readonly StoredDiscrepancy[];
  readonly dismissals?: readonly DiscrepancyDismissal[];
}

/** What a position stores of the discrepancies that it now has. No dismissal is ever dropped. */
export function storedDiscrepancies(
  before: Stored,
  now: readonly Discrepancy[],
  at: number,
  added: readonly DiscrepancyDismissal[] = [],
) {
  const idOf = (discrepancy: Discrepancy) => discrepancyIdOf(before.address, discrepancy);
  const isCaused = ({ discrepancyId }: DiscrepancyDismissal) => now.some((one) => idOf(one) === discrepancyId);

  function lapse(dismissal: DiscrepancyDismissal): DiscrepancyDismissal {
    const { status, dueDate, receivedCents } = before.view;
    const found = before.discrepancies?.find((one) => idOf(one) === dismissal.discrepancyId);
    const was = found && { ...found, held: { status, dueDate, receivedCents }, dismissal: undefined };
    return { ...dismissal, lapsed: true, was };
  }
  const dismissals = (before.dismissals ?? []).map((one) => (one.lapsed || isCaused(one) ? one : lapse(one)));
  const dismissalOf = (id: string) => dismissals.find(({ discrepancyId, lapsed }) => discrepancyId === id && !lapsed);
  for (const one of added) if (isCaused(one) && !dismissalOf(one.discrepancyId)) dismissals.push(one);

  const discrepancies = now.map((one): StoredDiscrepancy => {
    const earlier = before.discrepancies?.find(({ kind, cause }) => kind === one.kind && cause === one.cause);
    const dismissal = dismissals.length > 0 ? dismissalOf(idOf(one)) : undefined;
    return { ...one, foundAt: earlier?.foundAt ?? at, dismissal };
  });
  return {
    discrepancies: discrepancies.length > 0 ? discrepancies : undefined,
    dismissals: dismissals.length > 0 ? dismissals : undefined,
  };
}

/** The discrepancies that a position has, and after them those that were dismissed and whose cause has gone. */
export function withLapsed({ discrepancies = [], dismissals = [] }: Partial<Stored>): StoredDiscrepancy[] {
  const lapsed = dismissals
    .filter((dismissal) => dismissal.lapsed)
    .map((dismissal): StoredDiscrepancy => {
      const kind = dismissal.discrepancyId.split('.')[0] as DiscrepancyKind;
      const forgotten = { kind, cause: '', amountCents: null, foundAt: Date.parse(dismissal.at), held: undefined };
      const { held: _, ...was } = dismissal.was ?? forgotten;
      return { ...was, dismissal };
    });
  return [...discrepancies, ...lapsed];
}
