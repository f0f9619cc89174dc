import {
  EVERY,
  firstValue,
  keysOf,
  type Located,
  quoted,
  ROOT,
  shortened,
  valuesAt,
  type Within,
  without,
} from '../../values/fields.ts';
import { faultAt, InvalidPayload, LIMITS } from '../../values/invalid-payload.ts';
import { holdsObjects, isObject, type Json, type JsonObject } from '../../values/json.ts';
import { labelKey, type ResolvedProfile } from './profile.ts';
import type { NotificationType } from './provider.ts';
import { idPathsOf } from './urs.ts';

/**
 * Splits a notification into its URs and everything else. Null and `[]` name no UR. This throws rather than pass
 * over what may be URs.
 */
export function findUrs(body: JsonObject, { code }: NotificationType, profile: ResolvedProfile) {
  const listPaths = profile.urList.filter((path) => path !== ROOT);
  const wanted = without(body, profile.ignoredLists);
  const lists = new Map(listPaths.flatMap((path) => valuesAt(wanted, path)).map((list) => [list.path, list]));
  const rest = without(wanted, listPaths);

  const found = [...lists.values()].flatMap(blocksIn);
  if (found.length > LIMITS.ursPerNotification) {
    const place = lists.size === 1 ? [...lists.keys()] : 'the notification';
    const message = `${place} has ${found.length} URs, over the limit of ${LIMITS.ursPerNotification}`;
    throw new InvalidPayload(message, { kind: 'TOO_LARGE', field: profile.urList[0] });
  }
  const mayBeUr = code === '3' && profile.urList.includes(ROOT);
  const itself = { block: body, place: '' };
  if (mayBeUr && found.length === 0 && idPathsOf(body, itself, profile)) found.push(itself);

  const [unread] = unreadUrsIn(rest, code, profile, found.length === 0);
  // A type 2 may have only a status to report. The others exist for their URs.
  if (!unread && (found.length > 0 || lists.size > 0 || code === '2')) return { found, rest };
  if (unread && (found.length > 0 || lists.size > 0)) {
    const message = `${quoted(unread)} may hold URs, and the profile does not read it: add it to urList or to ignoredLists`;
    throw new InvalidPayload(message, { kind: 'UNREAD_LIST', field: shortened(unread) }, { entry: 'urList' });
  }
  const suspect = unread ?? placesIn(rest).find(({ value }) => holdsObjects(value))?.path;
  const hint = suspect ? `, and ${quoted(suspect)} may hold the URs` : '';
  const tried = [...listPaths, ...(mayBeUr ? ["a UR's id in the notification itself"] : [])];
  const message = `${tried.join(' or ') || 'a list of URs'} is missing${hint}`;
  throw new InvalidPayload(message, { kind: 'MISSING', field: tried[0] ?? 'urList' }, { entry: 'urList' });
}

function blocksIn({ path, value }: Located): Within[] {
  if (value === null) return [];
  if (isObject(value)) return [{ block: value, place: path }];
  if (!Array.isArray(value)) throw faultAt(path, 'MALFORMED', 'must be a list of URs', { entry: 'urList' });
  return value.map((block, index) => {
    const place = `${path}[${index}]`;
    if (!isObject(block)) throw faultAt(place, 'MALFORMED', 'must be an object');
    return { block, place };
  });
}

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
