import { isSame } from '../../values/json.ts';
import { type Collection, ownsUrs } from '../address.ts';
import { byRank, type RankedNotice } from '../notice.ts';
import { isLower } from '../statuses.ts';
import { type ResourceState, viewOfUr } from '../view.ts';
import { isBillingBehind, NEW_BILLING, nextBilling } from './billing.ts';
import { factsOf, isContractBehind, NEW_CONTRACT, nextContract } from './contract.ts';
import { nextUr, type UrState } from './ur.ts';
import { isUrBehind } from './ur-status.ts';

/** A resource, and its URs by id. */
export interface States {
  readonly resource: ResourceState;
  readonly urs: ReadonlyMap<string, UrState>;
}

/** Raise the number when a rule changes what it makes of stored webhooks. Those resources are then folded again. */
export const rulesVersionOf = (collection: Collection): number => (ownsUrs(collection) ? 3 : 1);

/** In a set of subjects, the resource itself. No UR has this id. */
export const ITSELF = '';

/** One step of the fold. `urs` has only those that it changed. */
export interface Change extends States {
  /** The subjects that the notice names and is not behind on. */
  readonly countsFor: readonly string[];
}

/** What the next notice does to a resource and its URs. */
export function step(held: States, notice: RankedNotice): Change {
  if (!ownsUrs(notice.resource.collection)) {
    const billing = held.resource.billing ?? NEW_BILLING;
    const countsFor = isBillingBehind(billing, notice) ? [] : [ITSELF];
    return { resource: { billing: nextBilling(billing, notice) }, urs: new Map(), countsFor };
  }

  const before = held.resource.contract ?? NEW_CONTRACT;
  const after = nextContract(before, notice);
  const countsFor = notice.block && !isContractBehind(before, notice) ? [ITSELF] : [];
  const contractAcceptedAt = notice.block && after.stage < before.stage ? notice.acceptedAt() : undefined;

  const contract = factsOf(after);
  const isCurrentList = after.list?.webhookId === notice.webhookId;
  const blocks = new Map(notice.urs.map((block) => [block.id, block]));
  const ids = new Set(blocks.keys());
  const areAllAffected = !isSame(contract, factsOf(before));
  if (areAllAffected || (isCurrentList && notice.isCompleteList)) {
    for (const [id, { removed }] of held.urs) if (areAllAffected || !removed) ids.add(id);
  }

  const urs = new Map<string, UrState>();
  for (const id of ids) {
    const [ur, block] = [held.urs.get(id), blocks.get(id)];
    const acceptedAt = (block && isLower(block.status, ur?.status) && notice.acceptedAt(id)) || contractAcceptedAt;
    const news = { notice, block, isCurrentList, contract, acceptedAt };
    let next = nextUr(ur, news);
    if (block?.followedBy) next = nextUr(next, { ...news, block: block.followedBy, isCurrentList: false });
    if (notice.isAnswer && ur) next = withDataOnlyIfChanged(ur, next);
    if (!isSame(next, ur)) urs.set(id, next);
    if (block && !isUrBehind(ur, block, news)) countsFor.push(id);
  }
  return { resource: { contract: after }, urs, countsFor };
}

/** An answer may differ each evening in fields that the book does not use, and that is worth no event. */
function withDataOnlyIfChanged(held: UrState, ur: UrState): UrState {
  const withHeldData = { ...ur, data: held.data };
  const isCoveredAsBefore = !ur.uncoveredBy || ur.terms.known.constitutedCents === held.terms.known.constitutedCents;
  return isCoveredAsBefore && isSame(viewOfUr(held), viewOfUr(withHeldData)) ? withHeldData : ur;
}

/** The definition of a position: all of its notices, in order of rank. Whatever is stored must equal this. */
export function fold(notices: readonly RankedNotice[]): States {
  const urs = new Map<string, UrState>();
  let resource: ResourceState = {};
  for (const notice of notices.toSorted(byRank)) {
    const change = step({ resource, urs }, notice);
    resource = change.resource;
    for (const [id, ur] of change.urs) urs.set(id, ur);
  }
  return { resource, urs };
}
