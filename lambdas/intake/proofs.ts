import { hash, timingSafeEqual } from 'node:crypto';
import type { Auth, Headers } from '../../domain/senders/provider.ts';
import {
  type HmacAuth,
  hmacSignature,
  NEW_TOKEN_DELAY_MS,
  stripeSignature,
  type Tokens,
  withPadding,
} from '../../domain/senders/tokens.ts';

/** Whether a request was made by someone who holds this secret. */
export type Proof = (secret: string) => boolean;

/** The same five minutes as in the Standard Webhooks scheme. */
const STRIPE_TOLERANCE_SECONDS = 300;

/** What a request offers as proof of its sender, or undefined if it offers nothing that a secret could confirm. */
export async function proofIn(auth: Auth, headers: Headers, body: Uint8Array): Promise<Proof | undefined> {
  switch (auth.type) {
    case 'token':
      return anyOf([credentials('bearer', headers), auth.header && headers[auth.header]], (secret) => secret);
    case 'basic':
      return anyOf([Buffer.from(credentials('basic', headers) ?? '', 'base64').toString()], (secret) => secret);
    case 'hmac':
      return hmacProof(auth, headers, body);
    case 'stripe':
      return stripeProof(headers, body);
    case 'standard-webhooks':
      return standardProof(headers, body);
  }
}

function credentials(scheme: string, { authorization = '' }: Headers): string | undefined {
  const [, given, value] = /^\s*(\w+)\s(.*)$/.exec(authorization) ?? [];
  return given?.toLowerCase() === scheme ? value : undefined;
}

/** Compares digests, so that the time taken tells nothing of a secret, not even its length. */
function anyOf(offered: readonly (string | undefined)[], expectedFor: (secret: string) => string): Proof | undefined {
  const digest = (text: string) => hash('sha256', text, 'buffer');
  const digests = offered.flatMap((text) => text?.trim() || []).map(digest);
  if (digests.length === 0) return undefined;
  return (secret) => {
    const expected = digest(expectedFor(secret));
    return digests.some((candidate) => timingSafeEqual(candidate, expected));
  };
}

function hmacProof(auth: HmacAuth, headers: Headers, body: Uint8Array): Proof | undefined {
  const { header, prefix = '', encoding = 'hex' } = auth;
  const value = headers[header]?.trim();
  if (!value?.startsWith(prefix)) return undefined;
  const signature = value.slice(prefix.length);
  return anyOf([encoding === 'hex' ? signature.toLowerCase() : signature], (secret) =>
    hmacSignature(auth, secret, body),
  );
}

function stripeProof(headers: Headers, body: Uint8Array): Proof | undefined {
  const pairs = (headers['stripe-signature'] ?? '').split(',').map((pair) => pair.trim().split('='));
  const valuesOf = (name: string) => pairs.filter(([key]) => key === name).map(([, value]) => value);
  const [timestamp = ''] = valuesOf('t');
  const isRecent = Math.abs(Date.now() / 1000 - Number(timestamp)) <= STRIPE_TOLERANCE_SECONDS;
  return isRecent ? anyOf(valuesOf('v1'), (secret) => stripeSignature(secret, timestamp, body)) : undefined;
}

async function standardProof(headers: Headers, body: Uint8Array): Promise<Proof | undefined> {
  // The same order as for the event id, so that the id which is stored is the one that was signed.
  const headerFor = (name: string) => headers[`webhook-${name}`]?.trim() || headers[`svix-${name}`]?.trim();
  const [id, timestamp, signature] = ['id', 'timestamp', 'signature'].map(headerFor);
  if (!id || !timestamp || !signature) return undefined;
  // Loaded only now, so that no other sender waits for it.
  const { Webhook } = await import('standardwebhooks');
  const signed = { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature };
  return (secret) => {
    try {
      new Webhook(withPadding(secret)).verify(body, signed, { jsonParse: false });
      return true;
    } catch {
      return false;
    }
  };
}

/** `unverifiable` means that the secret could not be read, so the sender must be told to try again. */
export type Verdict = 'current' | 'previous' | 'wrong' | 'unverifiable';

export type TokenCheck = (proof: Proof | undefined) => Promise<Verdict>;

const FRESH_MS = 45_000;
const RETRY_MS = 5000;

/**
 * Checks proofs against a cached secret. A 401 is final for VeFlow, so a proof is called wrong only on the word
 * of a recent read. This never waits, since a waiting instance can serve nobody else.
 */
export function createTokenCheck(
  read: () => Promise<Tokens | undefined>,
  onError: (error: unknown) => void,
): TokenCheck {
  let known: Tokens | undefined;
  /** When the last successful read began. */
  let readAt = -Infinity;
  let staleAt = 0;

  async function refresh(): Promise<boolean> {
    const startedAt = Date.now();
    try {
      known = await read();
      [readAt, staleAt] = [startedAt, startedAt + FRESH_MS];
      return true;
    } catch (error) {
      onError(error);
      staleAt = Date.now() + RETRY_MS;
      return false;
    }
  }

  return async (proof) => {
    if (!proof) return 'wrong';
    const role = () => (['current', 'previous'] as const).find((name) => known?.[name] && proof(known[name]));

    const cached = role();
    if (cached && Date.now() < staleAt) return cached;
    if (!cached && Date.now() - readAt < NEW_TOKEN_DELAY_MS) return 'wrong';
    const succeeded = await refresh();
    return role() ?? (succeeded ? 'wrong' : 'unverifiable');
  };
}
