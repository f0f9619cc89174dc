import { firstField } from '../values/fields.ts';
import { canonicalId, toSegment } from '../values/ids.ts';
import { unlessInvalid } from '../values/invalid-payload.ts';
import type { JsonObject } from '../values/json.ts';
import { LIMITS } from '../values/limits.ts';
import { type Auth, type Headers, NO_ACTION, type Provider } from './provider.ts';

/** A sender that is added with no code. Each list has dotted paths or `header:NAME`, and the first that has a value counts. */
export interface SenderProps {
  readonly auth: Auth;
  /**
   * What its retries of one event have in common.
   * @default - the id of the Standard Webhooks scheme or of Stripe, and otherwise the Idempotency-Key header
   */
  readonly eventId?: readonly string[];
  /** @default - its webhooks have no type */
  readonly eventType?: readonly string[];
  /**
   * What an event is about. The events of one subject are announced in order.
   * @default - all of its webhooks are one subject
   */
  readonly subject?: readonly string[];
}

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

export const eventIdPaths = ({ auth, eventId }: SenderProps): readonly string[] =>
  eventId ?? USUAL_EVENT_IDS[auth.type] ?? [];

/** Passes over a value that cannot serve, such as an object, since no delivery may be refused for its body. */
function firstText(paths: readonly string[], body: JsonObject, headers: Headers): string | undefined {
  const textAt = (path: string) => {
    const header = headerAt(path);
    return header ? headers[header]?.trim() : unlessInvalid(() => firstField(body, [path])?.text);
  };
  return paths.map(textAt).find((text) => text && Buffer.byteLength(text) <= LIMITS.idBytes);
}

export function configured(name: string, props: SenderProps): Provider {
  const { auth, eventType = [], subject = [] } = props;
  const eventId = [...eventIdPaths(props), 'header:idempotency-key'];
  return {
    actions: [],
    auth,
    takesAnyPath: true,
    eventId: (body, headers) => firstText(eventId, body, headers),
    describe: (body, headers = {}) => ({
      eventType: firstText(eventType, body, headers) ?? null,
      action: NO_ACTION,
      resource: null,
      subject: senderSubject(name, firstText(subject, body, headers)),
    }),
  };
}
