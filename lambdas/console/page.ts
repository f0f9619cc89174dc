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
