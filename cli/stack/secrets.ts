import { randomInt } from 'node:crypto';
import type { Auth } from '../../domain/senders/provider.ts';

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
