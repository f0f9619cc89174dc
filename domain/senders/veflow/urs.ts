import type { UrBlock } from '../../positions/notice.ts';
import {
  blockText,
  type Field,
  firstField,
  firstValue,
  quoted,
  ROOT,
  unknownValue,
  type Within,
} from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { faultAt, InvalidPayload, LIMITS, unlessInvalid } from '../../values/invalid-payload.ts';
import { canonicalText, type JsonObject } from '../../values/json.ts';
import { labelKey, type ResolvedProfile } from './profile.ts';
import { idPartOf, termsOf } from './terms.ts';

/** A UR that is there twice, unchanged, counts once. */
export function readUrs(
  body: JsonObject,
  found: readonly Within[],
  kind: UrBlock['kind'],
  profile: ResolvedProfile,
): UrBlock[] {
  const seen = new Map<string, { ur: UrBlock; within: Within; canonical?: string }>();
  for (const within of found) {
    const id = urId(body, within, profile);
    const first = seen.get(id);
    if (!first) {
      const status = firstField(body, profile.urStatus, within);
      const ur = {
        id,
        kind,
        status: status ? statusFor(status, profile.urStatuses, 'urStatuses') : null,
        data: blockText(within.block, within.place || 'the notification', LIMITS.urBytes),
        terms: termsOf(body, within, profile),
      };
      seen.set(id, { ur, within });
      continue;
    }
    // Worked out once, or a long UR with many short copies would be read again for each.
    first.canonical ??= canonicalText(first.within.block);
    if (first.canonical !== canonicalText(within.block)) {
      const message = `${first.within.place} and ${within.place} are different URs with the same id ${quoted(id)}`;
      throw new InvalidPayload(message, { kind: 'CONFLICT', field: within.place }, { entry: 'urId' });
    }
  }
  return [...seen.values()].map(({ ur }) => ur);
}

export function statusFor<S>(field: Field, statuses: ReadonlyMap<string, S>, entry: string): S {
  const status = statuses.get(labelKey(field.text));
  if (status === undefined)
    throw unknownValue(field, `which is not in the profile's ${entry}`, { entry, label: field.text });
  return status;
}

/** The paths of the first candidate in `urId` that the UR has all of. */
export function idPathsOf(body: JsonObject, within: Within, { urId }: ResolvedProfile): string[] | undefined {
  return urId
    .map((candidate) => [candidate].flat())
    .find((paths) => paths.every((path) => firstValue(body, [path], within)));
}

/** The id of a UR whose notification is gone. A path outside the UR that `around` lacks may have given it another. */
export function storedUrId(around: JsonObject, block: JsonObject, profile: ResolvedProfile): string | undefined {
  const isLost = (path: string) => path.startsWith(`${ROOT}.`) && !firstValue(around, [path]);
  return profile.urId.flat().some(isLost)
    ? undefined
    : unlessInvalid(() => urId(around, { block, place: '' }, profile));
}

function urId(body: JsonObject, within: Within, profile: ResolvedProfile): string {
  const paths = idPathsOf(body, within, profile);
  if (!paths) {
    const tried = profile.urId.map((candidate) => [candidate].flat().join(' + ')).join(', ');
    const message = `${within.place || 'the notification'} has no id (looked for ${tried})`;
    const field = [within.place, profile.urId.flat()[0]].filter(Boolean).join('.');
    throw new InvalidPayload(message, { kind: 'MISSING', field }, { entry: 'urId' });
  }
  const parts = paths.map((path) => {
    const text = canonicalId(firstField(body, [path], within)?.text ?? '');
    if (paths.length === 1) return text;
    // The separator is escaped within the parts, so different parts never make the same id.
    return (idPartOf(body, within, path, profile) ?? text).replace(/[\\_]/g, '\\$&');
  });
  const id = parts.join('_');
  if (Buffer.byteLength(id) <= LIMITS.idBytes) return id;
  throw faultAt(within.place, 'TOO_LARGE', `has an id longer than the limit of ${LIMITS.idBytes} bytes`);
}
