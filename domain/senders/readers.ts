import { COLLECTIONS, type Collection } from '../positions/address.ts';
import type { Notice, Terms } from '../positions/notice.ts';
import type { DiscrepancySettings } from '../positions/rules/discrepancies.ts';
import { firstField, firstValue } from '../values/fields.ts';
import { canonicalId } from '../values/ids.ts';
import { unlessInvalid } from '../values/invalid-payload.ts';
import { isObject, type JsonObject, parseJson } from '../values/json.ts';
import { urCentsOf } from '../values/money.ts';
import { readBilling } from './billing/reader.ts';
import { OPENING_ACTION, type Opening, readOpening } from './opening.ts';
import type { Reader } from './provider.ts';
import { named, type ProviderName } from './registry.ts';
import { type ReportBody, readReport } from './report.ts';
import { fingerprintOf, type ProfileFingerprint } from './veflow/fingerprint.ts';
import { type ProfileOverrides, resolveProfile } from './veflow/profile.ts';
import { readVeflow } from './veflow/reader.ts';
import { TERM_ENTRIES, termsOf } from './veflow/terms.ts';
import { storedUrId } from './veflow/urs.ts';

/** What a record says of where its body came from. */
export interface Origin {
  readonly externalProvider: string;
  readonly externalEventId: string;
  readonly actionType?: string;
  readonly isReport?: true;
  readonly isAnswer?: true;
  readonly reportedUr?: string;
}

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
    read(webhook: Origin, body: JsonObject): Notice | undefined {
      if (webhook.actionType === OPENING_ACTION) return readOpening(body as unknown as Opening);
      if (webhook.isReport) {
        const report = body as unknown as ReportBody;
        return readReport({ ...report, urId: webhook.reportedUr ?? report.urId });
      }
      if (webhook.isAnswer) return { ...readVeflow(body, { ...profile, changedAt: [] }), isAnswer: true };
      return named(readers, webhook.externalProvider)(body, webhook.externalEventId);
    },

    fingerprintOf: (collection: Collection): ProfileFingerprint => fingerprints.get(collection) ?? {},

    amountUnit: profile.amountUnit,

    settings: {
      lateAfterMs: profile.lateAfterSeconds * 1000,
      places: Object.fromEntries(places),
    } as DiscrepancySettings,

    /** The id that a UR's stored data gives, within its contract's or agenda's. Undefined if that cannot be told. */
    urIdIn(data: string, ownersData: string): string | undefined {
      const [block, around] = [parseJson(data), parseJson(ownersData)];
      return isObject(block) ? storedUrId(isObject(around) ? around : {}, block, profile) : undefined;
    },

    /** The id that a contract's or an agenda's stored data gives, if it gives one. */
    ownerIdIn(collection: Collection, data: string): string | undefined {
      const [block, paths] = [parseJson(data), collection === 'agendas' ? profile.agendaId : profile.contractId];
      const id = isObject(block) ? unlessInvalid(() => firstField(block, paths)) : undefined;
      return id && canonicalId(id.text);
    },

    /** The terms of a UR's stored data, without the notification that was around it. */
    termsIn(data: string): Terms {
      const block = parseJson(data);
      return isObject(block) ? termsOf({}, { block, place: '' }, profile) : {};
    },

    freeCentsIn(data: string): number | undefined {
      const block = parseJson(data);
      return isObject(block) ? urCentsOf(firstValue(block, profile.urFree)?.value, profile.amountUnit) : undefined;
    },
  };
}

export type Readers = ReturnType<typeof createReaders>;
