import { hash } from 'node:crypto';
import type { Collection } from '../../positions/address.ts';
import { type ProfileOverrides, type ResolvedProfile, resolveProfile } from './profile.ts';

type Entry = keyof ResolvedProfile;

const AGENDAS: readonly Collection[] = ['agendas'];
const CONTRACTS: readonly Collection[] = ['contracts'];
const BOTH = [...AGENDAS, ...CONTRACTS];

/** The collections on whose reading each entry bears. */
const BEARING: Record<Entry, readonly Collection[]> = {
  agendaId: AGENDAS,
  contractId: CONTRACTS,
  contractStatus: CONTRACTS,
  contractStatuses: CONTRACTS,
  merchant: CONTRACTS,
  merchantName: CONTRACTS,
  changedAt: BOTH,
  lists: BOTH,
  urList: BOTH,
  ignoredLists: BOTH,
  urId: BOTH,
  urStatus: BOTH,
  urDate: BOTH,
  urAmount: BOTH,
  urReceived: BOTH,
  urPaidOn: CONTRACTS,
  urConstituted: CONTRACTS,
  urFree: [],
  urAcquirer: BOTH,
  urAcquirerName: BOTH,
  urScheme: BOTH,
  amountUnit: BOTH,
  urStatuses: BOTH,
  lateAfterSeconds: [],
};

const digestOf = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 8);

export function fingerprintOf(overrides: ProfileOverrides, collection: Collection): ProfileFingerprint {
  const [usual, profile] = [resolveProfile({}), resolveProfile(overrides)];
  const entries: Record<string, string> = {};
  const labels: Record<string, string> = {};
  const bearing = (Object.keys(BEARING) as Entry[]).filter((entry) => BEARING[entry].includes(collection));
  for (const entry of bearing) {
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
