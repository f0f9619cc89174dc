import { faultAt, InvalidPayload, LIMITS, type ProfileGap } from './invalid-payload.ts';
import { digitsOf, isObject, type Json, type JsonObject } from './json.ts';

/** In a path, the notification itself. */
export const ROOT = '$';

/** In a path to lists, every item of a list. */
export const EVERY = '*';

export const keysOf = (path: string) => path.split('.').filter((key, index) => index > 0 || key !== ROOT);

function childOf(parent: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(parent)) return /^\d+$/.test(key) ? parent[Number(key)] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** The value at a dotted path such as `contrato.status` or `titulos.0.guid`. */
export function valueAt(root: Json, path: string): Json | undefined {
  return keysOf(path).reduce<Json | undefined>(childOf, root);
}

/** A value, and the path that leads to it alone. */
export interface Located {
  readonly path: string;
  readonly value: Json;
}

/** The values at a path such as `garantias.*.titulos`. If `garantias` is empty, that empty list is the value. */
export function valuesAt(root: Json, path: string): Located[] {
  const follow = (value: Json | undefined, passed: string[], [key, ...rest]: string[]): Located[] => {
    if (value === undefined) return [];
    const isEmpty = Array.isArray(value) && value.length === 0;
    if (key === undefined || (key === EVERY && isEmpty)) return [{ path: passed.join('.'), value }];
    const keys = key === EVERY && Array.isArray(value) ? Object.keys(value) : [key];
    return keys.flatMap((next) => follow(childOf(value, next), [...passed, next], rest));
  };
  return follow(root, [], keysOf(path));
}

/** A copy of `root` without the values at these paths. */
export function without(root: JsonObject, paths: readonly string[]): JsonObject {
  const remove = (parent: Json, routes: string[][]): Json => {
    if (routes.length === 0 || !(isObject(parent) || Array.isArray(parent))) return parent;
    const kept = Object.entries(parent).flatMap(([key, child]): [string, Json][] => {
      const onward = routes
        .filter(([first]) => first === key || (first === EVERY && Array.isArray(parent)))
        .map((route) => route.slice(1));
      return onward.some((route) => route.length === 0) ? [] : [[key, remove(child, onward)]];
    });
    return Array.isArray(parent) ? kept.map(([, child]) => child) : Object.fromEntries(kept);
  };
  return remove(root, paths.map(keysOf)) as JsonObject;
}

/** A field read as text, with the place it was found for error messages. */
export interface Field {
  readonly place: string;
  readonly text: string;
}

/** A block within a notification, such as one UR, and its place there. */
export interface Within {
  readonly block: JsonObject;
  readonly place: string;
}

/** The first of `paths` that holds anything. Null and blank count as absent. One that starts with `$` ignores `within`. */
export function firstValue(body: JsonObject, paths: readonly string[], within?: Within) {
  for (const path of paths) {
    const inner = path.startsWith(`${ROOT}.`) ? undefined : within;
    const value = valueAt(inner?.block ?? body, path) ?? '';
    if (typeof value === 'string' && !/\S/.test(value)) continue;
    return { value, path, place: inner?.place ? `${inner.place}.${path}` : path };
  }
  return undefined;
}

/** The same for an id, a label or a code. */
export function firstField(body: JsonObject, paths: readonly string[], within?: Within): Field | undefined {
  const found = firstValue(body, paths, within);
  if (!found) return undefined;
  const { value, place } = found;
  const text = typeof value === 'string' ? value : digitsOf(value);
  if (text === undefined) throw faultAt(place, 'MALFORMED', 'must be text or a number');
  if (!text.isWellFormed()) throw faultAt(place, 'MALFORMED', 'holds half of a Unicode surrogate pair');
  if (Buffer.byteLength(text) > LIMITS.idBytes)
    throw faultAt(place, 'TOO_LARGE', `is longer than the limit of ${LIMITS.idBytes} bytes`);
  return { place, text };
}

/** The JSON text to store for a block. */
export function blockText(block: JsonObject, place: string, limit: number): string {
  const text = JSON.stringify(block);
  const bytes = Buffer.byteLength(text);
  if (bytes > limit) throw faultAt(place, 'TOO_LARGE', `takes ${bytes} bytes, over the limit of ${limit}`);
  return text;
}

export function unknownValue({ place, text }: Field, why: string, gap?: ProfileGap): InvalidPayload {
  const fault = { kind: 'UNKNOWN_VALUE', field: place, value: shortened(text) } as const;
  return new InvalidPayload(`${place} is ${quoted(text)}, ${why}`, fault, gap);
}

/** A sender's text, short enough for an error message. */
export const shortened = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

export const quoted = (text: string): string => JSON.stringify(shortened(text));
