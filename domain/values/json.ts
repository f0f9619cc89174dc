import { InvalidPayload } from './invalid-payload.ts';
import { LIMITS } from './limits.ts';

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
  if (bytes.length === 0) throw new InvalidPayload('the body is empty', { kind: 'NOT_JSON' });
  checkShape(bytes);
  try {
    return parseJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw new InvalidPayload('the body is not valid UTF-8', { kind: 'NOT_JSON' });
    // The parser's own message can quote the body, so only its position is kept.
    const place = /\(line \d+ column \d+\)$/.exec(error.message)?.[0] ?? '';
    throw new InvalidPayload(`the body is not valid JSON ${place}`.trim(), { kind: 'NOT_JSON' });
  }
}

/** URL-encoded fields, by their names as they are. A name that comes several times has a list. */
export function parseForm(bytes: Uint8Array): JsonObject {
  const fields = [...new URLSearchParams(new TextDecoder().decode(bytes).trim())];
  if (fields.length === 0) throw new InvalidPayload('the body is empty', { kind: 'NOT_JSON' });
  if (fields.flat().some((text) => text.includes('\uFFFD')))
    throw new InvalidPayload('the body is not valid UTF-8', { kind: 'NOT_JSON' });
  const byName = Array.from(
    Map.groupBy(fields, ([name]) => name),
    ([name, all]) => {
      const values = all.map(([, value]) => value);
      return [name, values.length > 1 ? values : values[0]];
    },
  );
  return Object.fromEntries(byName);
}

export function parseObjectBody(bytes: Uint8Array): JsonObject {
  const body = parseBody(bytes);
  if (!isObject(body)) throw new InvalidPayload('the body is not a JSON object', { kind: 'NOT_JSON' });
  return body;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[{]}',
);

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
