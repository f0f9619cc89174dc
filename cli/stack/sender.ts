import { GetSecretValueCommand, PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { Webhook } from 'standardwebhooks';
import { succeeded } from '../../client/operator-client.ts';
import type { Auth } from '../../domain/senders/provider.ts';
import { hmacSignature, parseTokens, stripeSignature, type Tokens, withPadding } from '../../domain/senders/tokens.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { outputFor, type Target } from './target.ts';

// A sender's side of the stack: its secret, and its callback.

/** A sender's tokens, reached with the operator's own credentials. No route of the API ever holds one. */
export function tokenSecret({ awsConfig, outputs }: Target, provider: string) {
  const client = new SecretsManagerClient(awsConfig);
  const SecretId = outputFor(outputs, 'tokenSecret', provider);
  return {
    async read(): Promise<Tokens | undefined> {
      return parseTokens((await client.send(new GetSecretValueCommand({ SecretId }))).SecretString ?? '');
    },
    async write(tokens: Tokens): Promise<void> {
      await client.send(new PutSecretValueCommand({ SecretId, SecretString: JSON.stringify(tokens) }));
    },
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

async function senderHeaders(target: Target, provider: string, body: Buffer, key: string) {
  const tokens = await tokenSecret(target, provider).read();
  if (!tokens) throw notSet(provider);
  return {
    'content-type': 'application/json; charset=utf-8',
    'idempotency-key': key,
    ...proofOf(authOf(target, provider), tokens.current, body, key),
  };
}

/** Posts a body to a sender's callback URL, proved with its current secret. */
export async function postAsSender(
  target: Target,
  provider: string,
  content: string | Uint8Array,
  key: string,
): Promise<Acknowledgement> {
  const body = Buffer.from(content);
  const headers = await senderHeaders(target, provider, body, key);
  return (await succeeded(await fetch(target.callbackUrl(provider), { method: 'POST', headers, body }))).json();
}
