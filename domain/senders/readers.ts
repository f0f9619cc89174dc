import { COLLECTIONS, type Collection } from '../positions/address.ts';
import type { ProfileFingerprint } from '../positions/fingerprint.ts';
import type { Notice, Terms } from '../positions/notice.ts';
import type { DiscrepancySettings } from '../positions/rules/discrepancies.ts';
import { isObject, type JsonObject, parseJson } from '../values/json.ts';
import { readBilling } from './billing/reader.ts';
import type { Reader } from './provider.ts';
import { named, type ProviderName } from './registry.ts';
import { readReport } from './report.ts';
import { fingerprintOf } from './veflow/fingerprint.ts';
import { type ProfileOverrides, resolveProfile } from './veflow/profile.ts';
import { readVeflow } from './veflow/reader.ts';
import { TERM_ENTRIES, termsOf } from './veflow/terms.ts';

/** All that it takes to understand bodies under one profile. It is apart from the registry, so that the ingress has none of it. */
export function createReaders(overrides: ProfileOverrides = {}) {
  const profile = resolveProfile(overrides);
  const readers: Record<ProviderName, Reader> = {
    veflow: (body) => readVeflow(body, profile),
    billing_interface: readBilling,
  };
  const fingerprints = new Map(COLLECTIONS.map((collection) => [collection, fingerprintOf(overrides, collection)]));
  const places = Object.entries(TERM_ENTRIES).map(([term, entry]) => [term, profile[entry].join(' or ')]);

  return {
    /** What a webhook says, or undefined for an event with no action. Throws `InvalidPayload`. */
    read(
      webhook: { externalProvider: string; externalEventId: string; isReport?: true },
      body: JsonObject,
    ): Notice | undefined {
      if (webhook.isReport) return readReport(body);
      return named(readers, webhook.externalProvider)(body, webhook.externalEventId);
    },

    fingerprintOf: (collection: Collection): ProfileFingerprint => fingerprints.get(collection) ?? {},

    amountUnit: profile.amountUnit,

    settings: {
      lateAfterMs: profile.lateAfterSeconds * 1000,
      places: Object.fromEntries(places),
    } as DiscrepancySettings,

    /** The terms of a UR's stored data, without the notification that was around it. */
    termsIn(data: string): Terms {
      const block = parseJson(data);
      return isObject(block) ? termsOf({}, { block, place: '' }, profile) : {};
    },
  };
}

export type Readers = ReturnType<typeof createReaders>;
