import { hash } from 'node:crypto';
import { ownsUrs, pathOf, type Resource } from '../../domain/positions/address.ts';
import { webhookIdIn } from '../../domain/positions/notice.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { nextUr, type UrState } from '../../domain/positions/rules/ur.ts';
import { withValues } from '../../domain/positions/rules/ur-terms.ts';
import { foldFrom, type Snapshots, snapshotsAt } from '../../domain/positions/snapshots.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { type ProfileFingerprint, readsDifferently } from '../../domain/senders/veflow/fingerprint.ts';
import { quoted } from '../../domain/values/fields.ts';
import { isSame } from '../../domain/values/json.ts';
import { emptyNotice } from '../../domain/webhooks/notices.ts';
import type { Bucket } from '../aws/bucket.ts';
import { BASES_PREFIX, checkFormat, FORMAT } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { type StoredSnapshots, snapshotsIn, storedSnapshots } from './earlier-terms.ts';
import { OlderFormat, type RefusedRebuild, refusedBecause } from './position-store.ts';

/** A resource and all its URs, folded through a rank. It stands for the webhooks up to there, which may be gone. */
export interface Base {
  readonly through: string;
  readonly snapshots: Snapshots;
  /** The profile that those webhooks were read with. */
  readonly profile: ProfileFingerprint;
}

/** The same base, with each UR's state changed. */
export function withEachUr(base: Base, change: (ur: UrState, id: string) => UrState): Base {
  const states = foldFrom(base.snapshots).states();
  const urs = new Map(states.urs.entries().map(([id, ur]) => [id, change(ur, id)]));
  return { ...base, snapshots: snapshotsAt(base.through, { ...states, urs }) };
}

/** A contract's or an agenda's base names its profile since format 5. */
export const isOlderBase = ({ collection }: Resource, { format }: { format: number }) =>
  ownsUrs(collection) && format < 5;

/** A base is one object in the bucket. So it is replaced at once, and a restore of the table does not take it back. */
export function baseStore(bucket: Bucket) {
  const keyOf = (resource: Resource) => BASES_PREFIX + hash('sha256', pathOf(resource));
  /** In whichever format it was stored. */
  async function find(resource: Resource): Promise<(Base & { format: number }) | undefined> {
    const packed = await bucket.find(keyOf(resource));
    if (!packed) return undefined;
    const base = unpack<Base & { format: number; snapshots: StoredSnapshots }>(packed);
    checkFormat(base.format);
    return { ...base, snapshots: snapshotsIn(base.snapshots) };
  }

  return {
    find,

    async get(resource: Resource): Promise<Base | undefined> {
      const base = await find(resource);
      if (base && isOlderBase(resource, base)) throw new OlderFormat(resource);
      return base;
    },

    save: (resource: Resource, base: Base): Promise<void> =>
      bucket.put(keyOf(resource), pack({ ...base, snapshots: storedSnapshots(base.snapshots), format: FORMAT })),
  };
}

export type BaseStore = ReturnType<typeof baseStore>;

// A base stays as the profile of its day read it, and is adapted to today's whenever it is used. So a change of profile
// writes nothing to it, and takes effect in the one write that makes the log name that profile.

type Adapted = { readonly kind: 'adapted'; readonly base: Base } | RefusedRebuild;

export function baseForToday(resource: Resource, base: Base, readers: Readers): Adapted {
  if (!ownsUrs(resource.collection)) return { kind: 'adapted', base };
  const profile = readers.fingerprintOf(resource.collection);
  const hasChanged = (...entries: string[]) =>
    entries.some((entry) => base.profile.entries?.[entry] !== profile.entries?.[entry]);
  const renamed = baseWithNewIds(resource, base, readers, hasChanged('urId', 'contractId', 'agendaId'));
  if (renamed.kind === 'refused' || !readsDifferently(base.profile, profile)) return renamed;
  return { kind: 'adapted', base: withTermsReadAnew(resource, renamed.base, readers, hasChanged) };
}

/** The base of a resource that a rebuild has brought to today's profile, if it has one. */
export async function currentBase({ bases, readers }: { bases: BaseStore; readers: Readers }, resource: Resource) {
  const stored = await bases.get(resource);
  const today = stored && baseForToday(resource, stored, readers);
  if (today?.kind === 'refused') throw new Error(`the base of ${pathOf(resource)} cannot be used: ${today.cause}`);
  return today?.base;
}

/**
 * A base for a new profile. Its webhooks are gone, so its URs and statuses stay as they were read, and only the terms
 * are taken anew from each UR's data. `hasChanged` says whether any of some entries of the profile has.
 */
function withTermsReadAnew(
  resource: Resource,
  base: Base,
  readers: Readers,
  hasChanged: (...entries: string[]) => boolean,
): Base {
  const notice = emptyNotice(resource, webhookIdIn(base.through));

  // The data can hold sums that did not count, such as a later list's. So one is taken only if it was misread.
  const isAmountMisread = hasChanged('urAmount', 'amountUnit');
  const isSumMisread = hasChanged('urReceived', 'amountUnit');

  function readAnew(ur: UrState): UrState {
    const { paidOn: _, amountCents, receivedCents, ...others } = readers.termsIn(ur.data.text);
    // Even then it may be a filler zero, or a partial payment that a settlement has since overtaken.
    const hasSum = ur.terms.known.receivedCents !== undefined && !ur.terms.isReceivedReported;
    const anew = {
      ...others,
      ...(isAmountMisread && amountCents && { amountCents }),
      ...(isSumMisread && hasSum && receivedCents && { receivedCents }),
    };
    const terms = { ...withValues(ur.terms, anew), claimedCents: isSumMisread ? undefined : ur.terms.claimedCents };
    return nextUr({ ...ur, terms }, { notice, isCurrentList: false, contract: ur.contract });
  }

  return withEachUr(base, readAnew);
}

/**
 * A base with its URs under today's ids, or the reason why it cannot have them. `hasNewRule` says that the profile's
 * way to tell URs apart has changed. Otherwise two that come to one id are already both in the book, and are reported.
 */
function baseWithNewIds(resource: Resource, base: Base, readers: Readers, hasNewRule: boolean): Adapted {
  const states = foldFrom(base.snapshots).states();
  const ownersData = states.resource.contract?.data ?? 'null';
  const ownersId = readers.ownerIdIn(resource.collection, ownersData) ?? resource.id;
  if (hasNewRule && ownersId !== resource.id) return refusedBecause(`its id would become ${quoted(ownersId)}`);

  const matters = ([, ur]: [string, UrState]) => !ur.removed || receivedIn(ur.paymentLine) !== 0;
  const newIdOf = ([id, ur]: [string, UrState]) =>
    readers.urIdIn(ur.data.text, ownersData) ?? (hasNewRule ? undefined : id);
  const staying = new Map(states.urs);
  const renamed = new Map<string, UrState>();
  for (const [newId, same] of Map.groupBy(states.urs, newIdOf)) {
    const [first, second] = same.filter(matters);
    if (newId === undefined) {
      if (first) return refusedBecause(`the data of the UR ${quoted(first[0])} lacks what its new id is made of`);
    } else if (first && second) {
      if (hasNewRule)
        return refusedBecause(`the URs ${quoted(first[0])} and ${quoted(second[0])} would both be ${quoted(newId)}`);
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
  const snapshots = isUnchanged ? base.snapshots : snapshotsAt(base.through, { ...states, urs });
  return { kind: 'adapted', base: { ...base, snapshots } };
}
