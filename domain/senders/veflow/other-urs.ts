import { EVERY, firstValue, keysOf, type Located } from '../../values/fields.ts';
import { isObject, type Json, type JsonObject } from '../../values/json.ts';
import { labelKey, type ResolvedProfile } from './profile.ts';
import type { NotificationType } from './provider.ts';
import { idPathsOf } from './urs.ts';

type Code = NotificationType['code'];

/**
 * The paths of what looks like URs in `rest`, which is a notification without the URs that were read.
 * An object outside any list counts only in a type 1 or 3 that would otherwise name no UR.
 */
export function unreadUrsIn(rest: JsonObject, code: Code, profile: ResolvedProfile, hasNoUrs: boolean): string[] {
  const objectsCount = hasNoUrs && code !== '2';
  const isUr = (value: Json) => isObject(value) && looksLikeUr(value, code, profile);
  // The contract and its guarantees may well have an id and an amount of their own.
  const [lists, owners] = [profile.urList, [...profile.urList, ...profile.contractId, ...profile.agendaId]];
  const holdsUrs = ({ path, value }: Located) =>
    Array.isArray(value)
      ? value.some(isUr) && !lists.some((list) => list.includes(EVERY) && leadsTo(path, list))
      : objectsCount && isUr(value) && !owners.some((owner) => leadsTo(path, owner));
  return placesIn(rest)
    .filter(holdsUrs)
    .map(({ path }) => path);
}

/** It has a UR's date, or else a UR's id beside an amount. A type 3 may give only an id and a status. */
function looksLikeUr(block: JsonObject, code: Code, profile: ResolvedProfile): boolean {
  const within = { block, place: '' };
  const valueAt = (paths: readonly string[]) => firstValue({}, paths, within)?.value;
  if (valueAt(profile.urDate) !== undefined) return true;
  const status = valueAt(profile.urStatus);
  const hasStatus = code === '3' && typeof status === 'string' && profile.urStatuses.has(labelKey(status));
  const hasAmount = valueAt([...profile.urAmount, ...profile.urReceived]) !== undefined;
  return (hasStatus || hasAmount) && idPathsOf({}, within, profile) !== undefined;
}

/** Whether `path` is on the way to `goal`, as `garantias` is to `garantias.*.titulos`. */
function leadsTo(path: string, goal: string): boolean {
  const [keys, goalKeys] = [keysOf(path), keysOf(goal)];
  return keys.length < goalKeys.length && keys.every((key, index) => [key, EVERY].includes(goalKeys[index] ?? ''));
}

/** Every list and object within a body, the shallowest first. */
export function placesIn(body: JsonObject): Located[] {
  const places: Located[] = [{ path: '', value: body }];
  for (const { path, value } of places) {
    for (const [key, child] of Object.entries(value as JsonObject)) {
      if (isObject(child) || Array.isArray(child)) places.push({ path: path ? `${path}.${key}` : key, value: child });
    }
  }
  return places.slice(1);
}
