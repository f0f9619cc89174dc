import type { Resource } from '../../domain/positions/address.ts';
import { addressAt, pathOf } from '../../domain/positions/address.ts';
import type { DiscrepancyDismissal } from '../../domain/positions/discrepancy.ts';
import { discrepancyIdAt } from '../../domain/positions/discrepancy.ts';
import type { Position, Positions } from '../../domain/positions/position.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { foldFrom, snapshotsAt } from '../../domain/positions/snapshots.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { quoted } from '../../domain/values/fields.ts';
import { isSame } from '../../domain/values/same-json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { StatementDeps } from '../folding/statements.ts';
import { readStatement } from '../folding/statements.ts';
import type { Base } from '../positions/base-store.ts';

// A UR whose id changes is the same UR. Its stored data tells which id today's profile gives it.

/** From each old id to the new. */
export type NewIds = ReadonlyMap<string, string>;

export function newIdsOf({ resource, urs }: Positions, readers: Readers): NewIds {
  const ownersData = resource?.view.data ?? 'null';
  const ids = urs.entries().map(([id, { view }]) => [id, readers.urIdIn(view.data, ownersData) ?? id] as const);
  return new Map(ids.filter(([id, newId]) => id !== newId));
}

/**
 * A base with its URs under today's ids, or the reason why it cannot have them. `hasNewRule` says that the profile's
 * way to tell URs apart has changed. Otherwise two that come to one id are already both in the book, and are reported.
 */
export function baseWithNewIds(resource: Resource, base: Base, readers: Readers, hasNewRule: boolean): Base | string {
  const states = foldFrom(base.snapshots).states();
  const ownersData = states.resource.contract?.data ?? 'null';
  const ownersId = readers.ownerIdIn(resource.collection, ownersData) ?? resource.id;
  if (hasNewRule && ownersId !== resource.id) return `its id would become ${quoted(ownersId)}`;

  const matters = ([, ur]: [string, UrState]) => !ur.removed || receivedIn(ur.paymentLine) !== 0;
  const newIdOf = ([id, ur]: [string, UrState]) =>
    readers.urIdIn(ur.data.text, ownersData) ?? (hasNewRule ? undefined : id);
  const staying = new Map(states.urs);
  const renamed = new Map<string, UrState>();
  for (const [newId, same] of Map.groupBy(states.urs, newIdOf)) {
    const [first, second] = same.filter(matters);
    if (newId === undefined) {
      if (first) return `the data of the UR ${quoted(first[0])} lacks what its new id is made of`;
    } else if (first && second) {
      if (hasNewRule) return `the URs ${quoted(first[0])} and ${quoted(second[0])} would both be ${quoted(newId)}`;
      for (const [id, ur] of same) if (id !== newId) staying.set(id, { ...ur, sameAs: newId });
    } else {
      const [id, ur] = first ?? same.find(([id]) => id === newId) ?? (same[0] as [string, UrState]);
      staying.delete(id);
      renamed.set(newId, ur);
    }
  }
  // Put together only now, since one UR's new id may be another's old one.
  const urs = new Map([...staying, ...renamed]);
  const isUnchanged = urs.entries().every(([id, ur]) => isSame(ur, states.urs.get(id)));
  return isUnchanged ? base : { ...base, snapshots: snapshotsAt(base.through, { ...states, urs }) };
}

/** The URs that an operator's report, opening or accepts on a record are about. */
export function ursActedOn({ acceptedFor = [] }: Webhook, statement: Statement | undefined): string[] {
  const reported = statement?.report || statement?.isOpening ? statement.urs.map(({ id }) => id) : [];
  return [...reported, ...acceptedFor.flatMap(({ subject }) => addressAt(subject).urId ?? [])];
}

/** The fields that make those follow their URs. Undefined if none of them has a new id. */
export async function followingUrs(deps: StatementDeps, record: Webhook, newIds: NewIds) {
  const statement = record.isReport && (await readStatement(deps, record));
  const reportedUr = statement && newIds.get(statement.urs[0]?.id ?? '');
  const acceptedFor = record.acceptedFor?.map(({ subject, at }) => {
    const { urId, ...resource } = addressAt(subject);
    return { subject: pathOf({ ...resource, urId: newIds.get(urId ?? '') ?? urId }), at };
  });
  const fields = {
    ...(reportedUr && { reportedUr }),
    ...(!isSame(acceptedFor, record.acceptedFor) && { acceptedFor }),
  };
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** The dismissals that still count, for the URs' new ids. */
export function dismissalsFollowing({ urs }: Positions, newIds: NewIds): DiscrepancyDismissal[] {
  return [...newIds].flatMap(([id, urId]) => {
    const { address, dismissals = [] } = urs.get(id) as Position;
    const standing = dismissals.filter(({ lapsed }) => !lapsed);
    return standing.map((one) => ({ ...one, discrepancyId: discrepancyIdAt({ ...address, urId }, one.discrepancyId) }));
  });
}
