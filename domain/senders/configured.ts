import { valueAt } from '../values/fields.ts';
import { canonicalId, toSegment } from '../values/ids.ts';
import { LIMITS, notJson } from '../values/invalid-payload.ts';
import { digitsOf, isObject, type Json, type JsonObject, parseBody, parseForm } from '../values/json.ts';
import { type Auth, type Headers, NO_ACTION, type Provider } from './provider.ts';

/** A sender that is added with no code. Each list has dotted paths or `header:NAME`, and the first that has a value counts. */
export interface SenderProps {
  readonly auth: Auth;
  /** @default 'json' */
  readonly format?: 'json' | 'form';
  /**
   * What its retries of one event have in common, and no two events do. An item may be a list, whose values are joined.
   * `body:sha256` is the digest of the exact bytes.
   * @default - the id of the Standard Webhooks scheme or of Stripe, and otherwise the Idempotency-Key header
   */
  readonly eventId?: readonly Candidate[];
  /** @default - its webhooks have no type */
  readonly eventType?: readonly string[];
  /**
   * What an event is about. The events of one subject are announced in order.
   * @default - all of its webhooks are one subject
   */
  readonly subject?: readonly string[];
}

/** A path, or several that must all have a value. */
type Candidate = string | readonly string[];

export const BODY_DIGEST = 'body:sha256';

export type Senders = Readonly<Record<string, SenderProps>>;

export type SenderEventType = `${string}.received`;

export const senderEventType = (name: string): SenderEventType => `${name}.received`;

/** Whether a path is the subject of a configured sender's webhook, such as `senders/stripe/ch_1`. It has no position. */
export const isSenderSubject = (path: string | undefined): boolean => path?.startsWith('senders/') ?? false;

export const senderSubject = (name: string, id?: string): string =>
  id === undefined ? `senders/${name}` : `senders/${name}/${toSegment(canonicalId(id))}`;

/** The name of the header that a path such as `header:X-Delivery` stands for. */
export const headerAt = (path: string): string | undefined => /^header:(.+)/.exec(path)?.[1]?.toLowerCase();

const USUAL_EVENT_IDS: Partial<Record<Auth['type'], string[]>> = {
  'standard-webhooks': ['header:webhook-id', 'header:svix-id'],
  stripe: ['id'],
};

export const eventIdPaths = ({ auth, eventId }: SenderProps): readonly Candidate[] =>
  eventId ?? USUAL_EVENT_IDS[auth.type] ?? [];

/** What a configured sender's body holds. Throws `InvalidPayload`. */
export function payloadOf(bytes: Uint8Array, isForm: boolean | undefined): JsonObject | Json[] {
  const body = isForm ? parseForm(bytes) : parseBody(bytes);
  if (isObject(body) || Array.isArray(body)) return body;
  throw notJson('not a JSON object or list');
}

/** Passes over a value that cannot serve, such as an object, since no delivery may be refused for its body. */
export function textAt(path: string, body: JsonObject, headers: Headers = {}): string | undefined {
  const header = headerAt(path);
  // A form's names may have dots.
  const value = header
    ? headers[header]?.trim()
    : (valueAt(body, path) ?? (Object.hasOwn(body, path) ? body[path] : null));
  const text = typeof value === 'string' ? value : digitsOf(value);
  return text?.trim() ? text : undefined;
}

const firstText = (paths: readonly string[], body: JsonObject, headers: Headers) =>
  paths
    .map((path) => textAt(path, body, headers))
    .find((text) => text?.isWellFormed() && new TextEncoder().encode(text).length <= LIMITS.idBytes);

export function configured(name: string, props: SenderProps): Provider {
  const { auth, eventType = [], subject = [] } = props;
  const candidates = [...eventIdPaths(props), 'header:idempotency-key'].map((candidate) => [candidate].flat());

  function eventIdParts(body: JsonObject, headers: Headers, digestOfBytes: () => string) {
    const partAt = (path: string) => (path === BODY_DIGEST ? digestOfBytes() : textAt(path, body, headers));
    return candidates
      .values()
      .map((paths) => paths.map(partAt))
      .find((parts) => parts.every((part) => part !== undefined))
      ?.map(canonicalId);
  }

  return {
    actions: [],
    auth,
    takesAnyPath: true,
    ...(props.format === 'form' && { isForm: true }),
    eventId: (...delivery) => eventIdParts(...delivery)?.join('_'),
    ...(candidates.some((paths) => paths.length > 1) && { eventIdParts }),
    describe: (body, headers = {}) => ({
      eventType: firstText(eventType, body, headers) ?? null,
      action: NO_ACTION,
      resource: null,
      subject: senderSubject(name, firstText(subject, body, headers)),
    }),
  };
}
