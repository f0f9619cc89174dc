import { NEW_TOKEN_DELAY_MS, type Tokens } from '../../domain/senders/tokens.ts';
import type { Proof } from './proofs.ts';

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
