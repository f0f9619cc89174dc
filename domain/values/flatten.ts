import { isObject, type Json } from './json.ts';

/** The fields of a block by dotted path. A list is one field. */
export function flatten(block: unknown, prefix = ''): [path: string, value: Json][] {
  const value = block as Json;
  if (!isObject(value)) return prefix ? [[prefix, value]] : [];
  return Object.entries(value).flatMap(([key, child]) => flatten(child, prefix ? `${prefix}.${key}` : key));
}
