import { fromSegment, toSegment } from '../values/ids.ts';

export const UR_OWNERS = ['contracts', 'agendas'] as const;
export const BILLING_COLLECTIONS = ['payments', 'orders', 'transfers', 'bank-accounts'] as const;
export const COLLECTIONS = [...UR_OWNERS, ...BILLING_COLLECTIONS] as const;

export type UrOwner = (typeof UR_OWNERS)[number];
export type BillingCollection = (typeof BILLING_COLLECTIONS)[number];
export type Collection = (typeof COLLECTIONS)[number];

export const ownsUrs = (collection: Collection): collection is UrOwner =>
  UR_OWNERS.some((owner) => owner === collection);

/** What a webhook is about. Each has one queue group. */
export interface Resource<Of extends Collection = Collection> {
  readonly collection: Of;
  readonly id: string;
}

/** A resource, or one of its URs. */
export interface Address extends Resource {
  readonly urId?: string;
}

/** The route without its first slash, such as `contracts/c1/urs/u1`. */
export function pathOf({ collection, id, urId }: Address): string {
  return `${collection}/${toSegment(id)}${urId === undefined ? '' : `/urs/${toSegment(urId)}`}`;
}

/** The resource at a path such as `contracts/c1`. Throws if there is none. */
export function resourceAt(path: string): Resource {
  const [name, segment, ...rest] = path.split('/');
  const collection = COLLECTIONS.find((candidate) => candidate === name);
  if (!collection || !segment || rest.length > 0) throw new Error('not the path of a resource');
  return { collection, id: fromSegment(segment) };
}

/** The same for a path that may be a UR's. */
export function addressAt(path: string): Address {
  const [, owner = path, segment] = /^((?:contracts|agendas)\/[^/]+)\/urs\/([^/]+)$/.exec(path) ?? [];
  return { ...resourceAt(owner), ...(segment && { urId: fromSegment(segment) }) };
}

export function resourceOf({ collection, id }: Address): Resource {
  return { collection, id };
}

export const contractAt = (id: string): Resource<'contracts'> => ({ collection: 'contracts', id });

/** The address of a contract's UR, from any row that names both. */
export const addressOfUr = ({ contractId, urId }: { contractId: string; urId: string }) => ({
  ...contractAt(contractId),
  urId,
});
