import { hash } from 'node:crypto';
import { type Collection, ownsUrs, type UrOwner } from '../../positions/address.ts';
import { DEFAULT_PROFILE, type ProfileOverrides, type ResolvedProfile, resolveProfile } from './profile.ts';

type Entry = keyof ResolvedProfile;

/** Any other entry bears on how both are read. */
const BEARS_ONLY_ON: Record<UrOwner | 'neither', readonly Entry[]> = {
  agendas: ['agendaId'],
  contracts: [
    'contractId',
    'contractStatus',
    'contractStatuses',
    'merchant',
    'merchantName',
    'urPaidOn',
    'urConstituted',
  ],
  neither: ['urFree', 'lateAfterSeconds'],
};

function entriesBearingOn(collection: Collection): Entry[] {
  const others = Object.entries(BEARS_ONLY_ON).flatMap(([owner, entries]) => (owner === collection ? [] : entries));
  return ownsUrs(collection)
    ? (Object.keys(DEFAULT_PROFILE) as Entry[]).filter((entry) => !others.includes(entry))
    : [];
}

const digestOf = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 8);

export function fingerprintOf(overrides: ProfileOverrides, collection: Collection): ProfileFingerprint {
  const [usual, profile] = [resolveProfile({}), resolveProfile(overrides)];
  const entries: Record<string, string> = {};
  const labels: Record<string, string> = {};
  for (const entry of entriesBearingOn(collection)) {
    if (entry !== 'contractStatuses' && entry !== 'urStatuses') {
      if (digestOf(profile[entry]) !== digestOf(usual[entry])) entries[entry] = digestOf(profile[entry]);
      continue;
    }
    for (const [label, status] of profile[entry]) {
      const meant = usual[entry].get(label);
      if (meant !== status) (meant ? entries : labels)[`${entry}.${label}`] = status;
    }
  }
  return { entries, labels };
}

/** How a profile differs from the default, as far as one collection is concerned. Equal values read alike. */
export interface ProfileFingerprint {
  /** A digest of each entry that replaces a default. */
  readonly entries?: Readonly<Record<string, string>>;
  /** The meaning of each status label that the defaults lack. */
  readonly labels?: Readonly<Record<string, string>>;
}

/** Whether webhooks that were read `before` may read otherwise `now`. A new label cannot have been in any of them. */
export function readsDifferently(before: ProfileFingerprint, now: ProfileFingerprint): boolean {
  const differ = (names: object, part: 'entries' | 'labels') =>
    Object.keys(names).some((name) => before[part]?.[name] !== now[part]?.[name]);
  return differ({ ...before.entries, ...now.entries }, 'entries') || differ(before.labels ?? {}, 'labels');
}

/** The entries that have gone back to their defaults, as they all do when a deploy forgets the profile. */
export function entriesLost(before: ProfileFingerprint, now: ProfileFingerprint): string[] {
  return Object.keys(before.entries ?? {}).filter((name) => now.entries?.[name] === undefined);
}
