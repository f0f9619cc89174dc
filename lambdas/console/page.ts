import {
  type ConsoleSettings,
  type IssuerMetadata,
  SETTINGS_PATH,
  type SignIn,
} from '../../domain/api/console-settings.ts';
import { CONSOLE_API } from '../../domain/api/roles.ts';
import { type Answer, json, problem, redirect } from '../http/answers.ts';
import { consoleFile } from './files.ts';

const PAGE_PATH = '/console/';

export interface PageDeps {
  readonly folder: string;
  readonly client: Omit<SignIn, 'metadata'>;
  /** Where the link to a large body leads. */
  readonly bucketUrl: string;
  discover(): Promise<IssuerMetadata>;
}

/** Answers any GET that is for no other route. None of it needs a sign-in. */
export async function answerPage({ folder, client, bucketUrl, discover }: PageDeps, path: string): Promise<Answer> {
  const notFound = problem(404, 'There is no such route.');
  if (path === '/' || path === '/console') return redirect(PAGE_PATH);
  if (!path.startsWith(PAGE_PATH)) return notFound;

  const metadata = await discover();
  if (path === SETTINGS_PATH) {
    return json(200, { apiPath: CONSOLE_API, signIn: { ...client, metadata } } satisfies ConsoleSettings);
  }
  const urls = [metadata.token_endpoint, metadata.revocation_endpoint ?? [], bucketUrl].flat();
  return (await consoleFile(folder, path.slice(PAGE_PATH.length), urls)) ?? notFound;
}
