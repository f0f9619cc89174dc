import { createHmac } from 'node:crypto';
import type { Auth } from './provider.ts';

/** The value of a provider's secret. `previous` stays valid from a rotation until it is retired. */
export interface Tokens {
  readonly current: string;
  readonly previous?: string;
}

/** For this long after a read, the ingress refuses an unknown token without reading again. */
export const NEW_TOKEN_DELAY_MS = 1000;

/** Undefined for a configured sender that has not been given a secret yet. */
export function parseTokens(text: string): Tokens | undefined {
  const isToken = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
  try {
    const { current, previous, unset } = JSON.parse(text);
    if (isToken(current)) return { current: current.trim(), ...(isToken(previous) && { previous: previous.trim() }) };
    if (unset) return undefined;
  } catch {
    // The parser's message would quote the secret.
  }
  throw new Error('the secret is not of the form {"current": "…"}');
}

export type HmacAuth = Extract<Auth, { type: 'hmac' }>;

export function hmacSignature({ algorithm = 'sha256', encoding = 'hex' }: HmacAuth, secret: string, body: Uint8Array) {
  return createHmac(algorithm, secret).update(body).digest(encoding);
}

/** Senders show a Standard Webhooks secret with or without its padding, and the library takes it only with. */
export function withPadding(secret: string): string {
  const base64 = secret.replace(/^whsec_|=+$/g, '');
  return `whsec_${base64.padEnd(Math.ceil(base64.length / 4) * 4, '=')}`;
}

export function stripeSignature(secret: string, timestamp: string, body: Uint8Array): string {
  return createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest('hex');
}
