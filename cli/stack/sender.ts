import { randomInt } from 'node:crypto';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { Webhook } from 'standardwebhooks';
import { succeeded } from '../../client/operator-client.ts';
import type { Auth } from '../../domain/senders/provider.ts';
import { hmacSignature, parseTokens, stripeSignature, type Tokens, withPadding } from '../../domain/senders/tokens.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import type { Target } from './target.ts';

// A sender's side of the stack: its secret, and its callback.

function outputFor({ outputs }: Target, output: 'callbackUrl' | 'tokenSecret', provider: string): string {
  const value = outputAt(outputs, OUTPUTS[output](provider));
  if (!value) throw new Error(`This stack does not take webhooks from ${provider}.`);
  return value;
}

export const callbackUrl = (target: Target, provider: string) =>
  target.localUrl ? `${target.localUrl}/webhook/${provider}` : outputFor(target, 'callbackUrl', provider);

/** A sender's tokens, reached with the operator's own credentials. No route of the API ever holds one. */
export function tokenSecret(target: Target, provider: string) {
  const client = new SecretsManager(target.awsConfig);
  const SecretId = outputFor(target, 'tokenSecret', provider);
  return {
    read: async () => parseTokens((await client.getSecretValue({ SecretId })).SecretString ?? ''),
    write: (tokens: Tokens) => client.putSecretValue({ SecretId, SecretString: JSON.stringify(tokens) }),
  };
}

export const notSet = (provider: string) =>
  new Error(
    `${provider} has no secret yet. Give it one with \`token set ${provider}\` or \`token rotate ${provider}\`.`,
  );

/** Only a configured sender has this output. The others present a token. */
export function authOf({ outputs }: Target, provider: string): Auth {
  const text = outputAt(outputs, OUTPUTS.auth(provider));
  return text ? JSON.parse(text) : { type: 'token' };
}

function proofOf(auth: Auth, secret: string, body: Buffer, id: string): Record<string, string> {
  const now = new Date();
  const timestamp = String(Math.floor(now.getTime() / 1000));
  switch (auth.type) {
    case 'token':
      return { authorization: `Bearer ${secret}` };
    case 'basic':
      return { authorization: `Basic ${Buffer.from(secret).toString('base64')}` };
    case 'hmac':
      return { [auth.header]: (auth.prefix ?? '') + hmacSignature(auth, secret, body) };
    case 'stripe':
      return { 'stripe-signature': `t=${timestamp},v1=${stripeSignature(secret, timestamp, body)}` };
    case 'standard-webhooks':
      return {
        'webhook-id': id,
        'webhook-timestamp': timestamp,
        'webhook-signature': new Webhook(withPadding(secret)).sign(id, now, body),
      };
  }
}

/** Posts a body to a sender's callback URL, proved with its current secret. */
export async function postAsSender(target: Target, provider: string, content: string | Uint8Array, key: string) {
  const tokens = await tokenSecret(target, provider).read();
  if (!tokens) throw notSet(provider);
  const body = Buffer.from(content);
  const proof = proofOf(authOf(target, provider), tokens.current, body, key);
  const headers = { 'content-type': 'application/json; charset=utf-8', 'idempotency-key': key, ...proof };
  const response = await succeeded(await fetch(callbackUrl(target, provider), { method: 'POST', headers, body }));
  return (await response.json()) as Acknowledgement;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** Asaas refuses a token with a sequence of digits or four repeated letters, so this has no digit and no doubled letter. */
export function newToken(): string {
  let token = '';
  while (token.length < 48) {
    const letter = LETTERS.charAt(randomInt(LETTERS.length));
    if (letter.toLowerCase() !== token.at(-1)?.toLowerCase()) token += letter;
  }
  return token;
}

export function newSecret({ type }: Auth, provider: string): string {
  if (type === 'stripe') throw new Error(`Stripe makes its own secret. Give it to \`token set ${provider}\`.`);
  if (type === 'basic') return `${provider}:${newToken()}`;
  // 48 letters are base64 too.
  return type === 'standard-webhooks' ? `whsec_${newToken()}` : newToken();
}

const FORMS: Partial<Record<Auth['type'], [RegExp, string]>> = {
  token: [/^[ -~]+$/, 'plain ASCII, since it goes in a header'],
  basic: [/:/, 'user:password'],
  stripe: [/^whsec_\S+$/, "the endpoint's signing secret, which starts with whsec_"],
  'standard-webhooks': [/^(whsec_)?([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2,4}={0,2}$/, 'whsec_ and then base64'],
};

/** A secret as it was pasted or piped. No message quotes it. */
export function givenSecret({ type }: Auth, bytes: Uint8Array): string {
  const secret = new TextDecoder().decode(bytes).trim();
  if (!/^[^\p{Cc}\uFFFD]+$/u.test(secret))
    throw new Error('Standard input must hold the secret, as one line of UTF-8.');
  const [pattern, form] = FORMS[type] ?? [];
  if (pattern && !pattern.test(secret)) throw new Error(`This sender's secret must be ${form}.`);
  return secret;
}
