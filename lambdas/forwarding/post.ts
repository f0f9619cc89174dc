import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Webhook } from 'standardwebhooks';
import { withPadding } from '../../domain/senders/tokens.ts';

/** For the whole attempt, from looking up the name to the answer's status. */
export const ANSWER_WITHIN_MS = 15_000;

/** The body is read only so that the connection can take the next event. */
const BODY_WITHIN_MS = 1000;

/** Node's own 250 ms for each address but the last is too short for a distant host, and Lambda cannot use an IPv6 one. */
const CONNECT_WITHIN_MS = 5000;

export interface Reply {
  readonly status: number;
  readonly retryAfter: string | undefined;
}

/** Posts an event, and returns once its connection is free or closed. It follows no redirect, and throws if there is no answer. */
export function postEvent(url: URL, body: string, headers: Record<string, string>): Promise<Reply> {
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const options = {
    method: 'POST',
    headers: { 'user-agent': 'veflow-webhooks', ...headers },
    signal,
    autoSelectFamilyAttemptTimeout: CONNECT_WITHIN_MS,
  };

  return new Promise((resolve, reject) => {
    let reply: Reply | undefined;
    // An upgrade to another protocol ends the request with neither an answer nor an error.
    let failure = 'closed the connection';
    request(url, options, (response) => {
      reply = { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'] };
      const timer = setTimeout(() => response.destroy(), BODY_WITHIN_MS);
      response.on('close', () => clearTimeout(timer)).resume();
    })
      .on('error', ({ code, message }: NodeJS.ErrnoException) => {
        failure = signal.aborted ? `did not answer within ${ANSWER_WITHIN_MS} ms` : `failed with ${code ?? message}`;
      })
      .on('close', () => (reply ? resolve(reply) : reject(new Error(`the endpoint ${failure}`))))
      .end(body);
  });
}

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
