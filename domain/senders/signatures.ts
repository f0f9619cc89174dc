import { createHmac } from 'node:crypto';
import type { Auth } from './provider.ts';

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
