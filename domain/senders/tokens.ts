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
