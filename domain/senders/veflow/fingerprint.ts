import { hash } from 'node:crypto';
import type { Collection } from '../../positions/address.ts';
import type { ProfileFingerprint } from '../../positions/fingerprint.ts';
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
