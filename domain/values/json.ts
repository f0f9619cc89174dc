import { InvalidPayload, LIMITS, notJson } from './invalid-payload.ts';

/** A number whose digits a double would change, such as 10.50. `JSON.stringify` writes it back as it came. */
export interface ExactNumber {
  readonly rawJSON: string;
}

export type Json = null | boolean | number | string | ExactNumber | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

export function holdsObjects(value: Json): boolean {
  return Array.isArray(value) && value.some(isObject);
}

/** The digits of a number as they were sent, or undefined for any other value. */
export function digitsOf(value: Json | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  return JSON.isRawJSON(value) ? value.rawJSON : undefined;
}

export function parseJson(text: string): Json {
  return JSON.parse(text, (_key, value: Json, { source }: { source?: string }) =>
    typeof value === 'number' && source && String(value) !== source ? JSON.rawJSON(source) : value,
  );
}

/** Reads a request body, or says why it cannot be read. */
export function parseBody(bytes: Uint8Array): Json {
  if (bytes.length === 0) throw notJson('empty');
  checkShape(bytes);
  try {
    return parseJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw notJson('not valid UTF-8');
    // The parser's own message can quote the body, so only its position is kept.
    const place = /\(line \d+ column \d+\)$/.exec(error.message)?.[0] ?? '';
    throw notJson(`not valid JSON ${place}`.trim());
  }
}

/** URL-encoded fields, by their names as they are. A name that comes several times has a list. */
export function parseForm(bytes: Uint8Array): JsonObject {
  const fields = [...new URLSearchParams(new TextDecoder().decode(bytes).trim())];
  if (fields.length === 0) throw notJson('empty');
  if (fields.flat().some((text) => text.includes('\uFFFD'))) throw notJson('not valid UTF-8');
  const byName = Map.groupBy(fields, ([name]) => name)
    .entries()
    .map(([name, all]) => [name, all.length > 1 ? all.map(([, value]) => value) : all[0]?.[1]]);
  return Object.fromEntries(byName);
}

export function parseObjectBody(bytes: Uint8Array): JsonObject {
  const body = parseBody(bytes);
  if (!isObject(body)) throw notJson('not a JSON object');
  return body;
}

const [QUOTE, BACKSLASH, COMMA] = new TextEncoder().encode('"\\,');
const [OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = new TextEncoder().encode('[{]}');

/** Counts on the bytes: parsing is the cost that the limits guard against, and a repeated key would hide a value. */
function checkShape(bytes: Uint8Array): void {
  let [depth, values, isInText] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) isInText = !isInText;
    else if (isInText) at += Number(byte === BACKSLASH);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > LIMITS.nesting) {
        throw new InvalidPayload(`the body is nested more than ${LIMITS.nesting} levels deep`, { kind: 'TOO_LARGE' });
      }
      if (++values > LIMITS.values)
        throw new InvalidPayload(`the body has more than ${LIMITS.values} values`, { kind: 'TOO_LARGE' });
    }
  }
}

/** Whether two JSON texts say the same, whatever their key order and however their numbers are spelled. */
export function sameJson(a: string, b: string): boolean {
  return a === b || canonicalText(parseJson(a)) === canonicalText(parseJson(b));
}

/** Whether two of our own values would be stored alike: keys may be in any order, and an undefined field is no field. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((one, at) => isSame(one, b[at]));
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Text that two values share if they say the same. It is for comparing one value with many. */
export function canonicalText(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText)}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`)}}`;
  }
  const digits = digitsOf(value);
  return digits === undefined ? JSON.stringify(value) : normalised(digits);
}

/** 10.50, 10.5 and 1.05e1 all become `105e-1`, by moving digits and never through a double. */
function normalised(number: string): string {
  const [mantissa = '', exponent = '0'] = number.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  const digits = (whole + fraction).replace(/^-?0*/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  if (end === 0) return '0';
  const sign = number.startsWith('-') ? '-' : '';
  return `${sign}${digits.slice(0, end)}e${Number(exponent) - fraction.length + digits.length - end}`;
}

/** The fields of a block by dotted path. A list is one field. */
export function flatten(block: unknown, prefix = ''): [path: string, value: Json][] {
  const value = block as Json;
  if (!isObject(value)) return prefix ? [[prefix, value]] : [];
  return Object.entries(value).flatMap(([key, child]) => flatten(child, prefix ? `${prefix}.${key}` : key));
}
