import type { Resource } from '../positions/address.ts';
import type { Notice } from '../positions/notice.ts';
import type { JsonObject } from '../values/json.ts';

/** Header names are in lower case. */
export type Headers = Readonly<Record<string, string | undefined>>;

/** How a sender proves that a request is its own. */
export type Auth =
  /** A Bearer token, or the value of `header`. */
  | { readonly type: 'token'; readonly header?: string }
  /** The secret is `user:password`. */
  | { readonly type: 'basic' }
  /** An HMAC of the exact bytes: by default SHA-256, in hex, with no prefix. */
  | {
      readonly type: 'hmac';
      readonly header: string;
      readonly algorithm?: 'sha256' | 'sha1' | 'sha512';
      readonly encoding?: 'hex' | 'base64';
      readonly prefix?: string;
    }
  | { readonly type: 'standard-webhooks' }
  | { readonly type: 'stripe' };

/** What a record is filed under. */
export interface Description {
  readonly eventType: string | null;
  readonly action: string;
  readonly resource: Resource | null;
  /** In place of a resource, for a sender that has no positions. */
  readonly subject?: string;
}

export const NO_ACTION = 'NONE';

/** All that it takes to record a provider's deliveries. */
export interface Provider {
  /** The values of `actionType` that it gives, besides `NONE`. */
  readonly actions: readonly string[];

  readonly auth: Auth;

  /** Whether it may post to any path below its callback, as banks do by adding `/pix`. */
  readonly takesAnyPath?: true;

  /** Its bodies are URL-encoded fields, and not JSON. */
  readonly isForm?: true;

  /** What its retries of one event have in common. `body` is empty if it could not be read. */
  eventId(body: JsonObject, headers: Headers, digestOfBytes: () => string): string | undefined;

  /** The values that `eventId` is made of, if this provider ever joins several. */
  eventIdParts?(body: JsonObject, headers: Headers, digestOfBytes: () => string): string[] | undefined;

  /** Runs before the sender is answered, so it reads as little as it can and never throws. */
  describe(body: JsonObject, headers?: Headers): Description;
}

/** What a provider's body says, or undefined for an event with no action. Throws `InvalidPayload`. */
export type Reader = (body: JsonObject, eventId: string) => Notice | undefined;
