import { type ConsoleSettings, SETTINGS_PATH } from '../domain/api/console-settings.ts';
import { APP_FOLDER, consoleFile } from '../lambdas/console/files.ts';
import { type Answer, json } from '../lambdas/http/answers.ts';
import { packagePath } from '../lib/package-root.ts';

export const BUILT_APP = packagePath('dist', 'functions', 'console', APP_FOLDER);

/** The console where nobody signs in, at the root. The page may also connect to the origins of `urls`. */
export async function consolePage(path: string, urls: readonly string[] = []): Promise<Answer | undefined> {
  if (path === SETTINGS_PATH) return json(200, { apiPath: '', signIn: null } satisfies ConsoleSettings);
  return consoleFile(BUILT_APP, path.slice(1), urls);
}
