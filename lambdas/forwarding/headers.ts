import { Webhook } from 'standardwebhooks';
import { withPadding } from '../../domain/senders/tokens.ts';

const SECRET_FRESH_MS = 300_000;

type ReadSecret = () => Promise<string>;

export interface HeaderSources {
  readonly contentType: string;
  /** During a rotation its text is two keys with a space between them, and each signs. */
  readonly signingSecret: ReadSecret;
  readonly authorization?: ReadSecret;
}

/** Gives the headers for one attempt at an event, signed by the Standard Webhooks scheme. */
export type HeadersFor = (id: string, body: string) => Promise<Record<string, string>>;

export function createHeaders({ contentType, signingSecret, authorization }: HeaderSources): HeadersFor {
  let keys: Webhook[] = [];
  let credentials: Record<string, string> = {};
  let staleAt = 0;

  return async (id, body) => {
    if (Date.now() >= staleAt) {
      keys = parseKeys(await signingSecret());
      if (authorization) credentials = { authorization: parseAuthorization(await authorization()) };
      staleAt = Date.now() + SECRET_FRESH_MS;
    }
    const now = new Date();
    return {
      ...credentials,
      'content-type': `${contentType}; charset=utf-8`,
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': keys.map((key) => key.sign(id, now, body)).join(' '),
    };
  };
}

function parseKeys(text: string): Webhook[] {
  try {
    return text
      .trim()
      .split(/\s+/)
      .map((key) => new Webhook(withPadding(key)));
  } catch {
    // The library's message could quote the secret.
    throw new Error('the signing secret is not base64');
  }
}

/** Secrets Manager's console stores JSON unless it is told otherwise, and that would be sent as it is. */
function parseAuthorization(text: string): string {
  const value = text.trim();
  if (/^(?!\{)[ -~]+$/.test(value)) return value;
  throw new Error('the authorization secret is not one line of plain text, such as "Bearer …"');
}
