import * as z from 'zod/mini';
import type { IssuerMetadata } from '../../domain/api/console-settings.ts';

// Apart from page.ts, because the local runtime uses it and does not have the functions' logger.

const TIMEOUT_MS = 8000;

const endpoint = z.url({ protocol: /^https?$/ });

const metadataSchema = z.object({
  issuer: z.string(),
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  jwks_uri: endpoint,
  revocation_endpoint: z.optional(endpoint),
  end_session_endpoint: z.optional(endpoint),
});

/** Reads an issuer's discovery document when it is first asked for, and keeps it. */
export function discoveryOf(issuer: string): () => Promise<IssuerMetadata> {
  const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  let known: IssuerMetadata | undefined;

  async function read(): Promise<IssuerMetadata> {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((cause) => {
      throw new Error(`${url} did not answer`, { cause });
    });
    const { data } = metadataSchema.safeParse(await response.json().catch(() => undefined));
    if (!data) throw new Error(`${url} answered ${response.status}, with no OpenID Connect configuration`);
    if (data.issuer !== issuer) {
      const hint = data.issuer === `${issuer}/` ? ', with a last slash' : '';
      throw new Error(`console.issuer is ${issuer}, but the provider calls itself ${data.issuer}${hint}`);
    }
    return data;
  }

  return async () => {
    known ??= await read();
    return known;
  };
}
