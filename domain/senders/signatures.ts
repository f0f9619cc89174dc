import { createHmac } from 'node:crypto';
import type { Auth } from './provider.ts';

export type HmacAuth = Extract<Auth, { type: 'hmac' }>;

export function hmacSignature({ algorithm = 'sha256', encoding = 'hex' }: HmacAuth, secret: string, body: Uint8Array) {
  return createHmac(algorithm, secret).update(body).digest(encoding);
}

export function stripeSignature(secret: string, timestamp: string, body: Uint8Array): string {
  return createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest('hex');
}
