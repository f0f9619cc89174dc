import * as z from 'zod/mini';
import {
  type ConsoleSettings,
  type IssuerMetadata,
  SETTINGS_PATH,
  type SignIn,
} from '../../domain/api/console-settings.ts';
import { CONSOLE_API } from '../../domain/api/route.ts';
import { type Answer, json, problem, redirect } from '../http/answers.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { consoleFile } from './files.ts';

const PAGE_PATH = '/console/';

export interface PageDeps {
  readonly folder: string;
  readonly client: Omit<SignIn, 'metadata'>;
  /** Where the link to a large body leads. */
  readonly bucketUrl: string;
  readonly telemetry: Telemetry;
  discover(): Promise<IssuerMetadata>;
}

/** Answers any GET that is for no other route. None of it needs a sign-in. */
export async function answerPage(deps: PageDeps, path: string): Promise<Answer> {
  const notFound = problem(404, 'There is no such route.');
  if (path === '/' || path === '/console') return redirect(PAGE_PATH);
  if (!path.startsWith(PAGE_PATH)) return notFound;
  if (path === SETTINGS_PATH) return answerSettings(deps);

  // The page is served even while the provider fails, so that it can say so.
  const metadata = path === PAGE_PATH ? await deps.discover().catch(() => undefined) : undefined;
  const urls = [metadata?.token_endpoint ?? [], metadata?.revocation_endpoint ?? [], deps.bucketUrl].flat();
  return (await consoleFile(deps.folder, path.slice(PAGE_PATH.length), urls)) ?? notFound;
}

async function answerSettings({ client, discover, telemetry }: PageDeps): Promise<Answer> {
  try {
    const signIn = { ...client, metadata: await discover() };
    return json(200, { apiPath: CONSOLE_API, signIn } satisfies ConsoleSettings);
  } catch (error) {
    telemetry.error('the sign-in provider cannot be used', { cause: causeOf(error) });
    return problem(502, (error as Error).message);
  }
}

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
