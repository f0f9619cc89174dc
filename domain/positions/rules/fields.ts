import { type JsonObject, parseJson } from '../../values/json.ts';

// Ways to merge the top-level fields of two JSON objects, each given as text. In none does a null replace a value.

const fieldsOf = (text: string) => (parseJson(text) ?? {}) as JsonObject;

const withValue = (fields: JsonObject) => Object.entries(fields).filter(([, value]) => value !== null);

const hasValue = (fields: JsonObject, name: string) => Object.hasOwn(fields, name) && fields[name] !== null;

export const namesIn = (text: string): string[] => withValue(fieldsOf(text)).map(([name]) => name);

/** `stated` replaces the fields that it has values for. */
export function overlaid(held: string, stated: string): string {
  if (held === 'null') return stated;
  return JSON.stringify({ ...fieldsOf(held), ...Object.fromEntries(withValue(fieldsOf(stated))) });
}

/** `stated` gives values only to the fields that have none. */
export function filled(held: string, stated: string): string {
  if (held === 'null') return stated;
  const fields = fieldsOf(held);
  const missing = withValue(fieldsOf(stated)).filter(([name]) => !hasValue(fields, name));
  return missing.length === 0 ? held : JSON.stringify({ ...fields, ...Object.fromEntries(missing) });
}

/** `stated` replaces everything but the fields named in `kept`. */
export function replaced(held: string, stated: string, kept: readonly string[]): string {
  if (kept.length === 0) return stated;
  const staying = Object.entries(fieldsOf(held)).filter(([name]) => kept.includes(name));
  return JSON.stringify({ ...fieldsOf(stated), ...Object.fromEntries(staying) });
}
