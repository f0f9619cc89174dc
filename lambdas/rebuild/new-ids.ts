import { addressAt, pathOf } from '../../domain/positions/address.ts';
import { type DiscrepancyDismissal, discrepancyIdAt } from '../../domain/positions/discrepancy.ts';
import type { NewIds, Position, Positions } from '../../domain/positions/position.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { isSame } from '../../domain/values/same-json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { readStatement, type StatementDeps } from '../folding/statements.ts';

// A UR whose id changes is the same UR. Its stored data tells which id today's profile gives it.

export function newIdsOf({ resource, urs }: Positions, readers: Readers): NewIds {
  const ownersData = resource?.view.data ?? 'null';
  const ids = urs.entries().map(([id, { view }]) => [id, readers.urIdIn(view.data, ownersData) ?? id] as const);
  return new Map(ids.filter(([id, newId]) => id !== newId));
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
