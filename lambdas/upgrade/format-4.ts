import type { Resource } from '../../domain/positions/address.ts';
import { withValues } from '../../domain/positions/rules/ur-terms.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { readsDifferently } from '../../domain/senders/veflow/fingerprint.ts';
import { type Base, withEachUr } from '../positions/base-store.ts';
import type { Log } from '../positions/log-store.ts';

// What 0.4.0 stored is read as it is, but for what is here.

/** Its base did not name its profile, which is the log's, and had no constituted values. */
export function baseFromFormat4(resource: Resource, base: Base, log: Log, readers: Readers): Base {
  const today = readers.fingerprintOf(resource.collection);
  const { profile = today } = log;
  if (readsDifferently(profile, today)) return { ...base, profile };

  return withEachUr({ ...base, profile }, (ur) => {
    const { constitutedCents } = readers.termsIn(ur.data.text);
    return constitutedCents === undefined ? ur : { ...ur, terms: withValues(ur.terms, { constitutedCents }) };
  });
}
