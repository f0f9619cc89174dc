import { hash } from 'node:crypto';
import { LIMITS } from '../values/limits.ts';
import { type Address, addressAt, pathOf } from './address.ts';
import type { Discrepancy } from './rules/discrepancies.ts';

/** Who closed a discrepancy, when and why. */
export interface DiscrepancyDismissal {
  readonly discrepancyId: string;
  readonly reason: string;
  readonly by: string;
  readonly byName: string;
  readonly at: string;
  /** Its cause has gone since, so the same cause would now be a new discrepancy. */
  readonly lapsed?: true;
}

/** A discrepancy as a position stores it. */
export interface StoredDiscrepancy extends Discrepancy {
  /** When it was first stored, in epoch milliseconds. */
  readonly foundAt: number;
  readonly dismissal?: DiscrepancyDismissal;
}

const KEPT_DISMISSALS = 20;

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

interface Stored {
  readonly address: Address;
  readonly discrepancies?: readonly StoredDiscrepancy[];
  readonly dismissals?: readonly DiscrepancyDismissal[];
}

/** What a position stores of the discrepancies that it now has. `added` counts if its discrepancy is open. */
export function storedDiscrepancies(
  before: Stored,
  now: readonly Discrepancy[],
  at: number,
  added?: DiscrepancyDismissal,
) {
  const idOf = (discrepancy: Discrepancy) => discrepancyIdOf(before.address, discrepancy);
  const isCaused = ({ discrepancyId }: DiscrepancyDismissal) => now.some((one) => idOf(one) === discrepancyId);
  let dismissals = before.dismissals?.map(
    (one): DiscrepancyDismissal => (isCaused(one) ? one : { ...one, lapsed: true }),
  );
  const dismissalOf = (id: string) => dismissals?.find(({ discrepancyId, lapsed }) => discrepancyId === id && !lapsed);
  if (added && isCaused(added) && !dismissalOf(added.discrepancyId)) dismissals = [...(dismissals ?? []), added];

  const discrepancies = now.map((one): StoredDiscrepancy => {
    const earlier = before.discrepancies?.find(({ kind, cause }) => kind === one.kind && cause === one.cause);
    return { ...one, foundAt: earlier?.foundAt ?? at, dismissal: dismissals && dismissalOf(idOf(one)) };
  });
  return {
    discrepancies: discrepancies.length > 0 ? discrepancies : undefined,
    dismissals: dismissals?.filter(({ lapsed }, index, all) => !lapsed || all.length - index <= KEPT_DISMISSALS),
  };
}
