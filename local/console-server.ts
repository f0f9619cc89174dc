import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { NIL } from 'uuid';
import type { Transport } from '../client/operator-client.ts';
import { type ConsoleSettings, ME_PATH, type Me, SETTINGS_PATH } from '../domain/api/console-settings.ts';
import { APP_FOLDER, consoleFile } from '../lambdas/console/files.ts';
import { type Answer, download, json, problem } from '../lambdas/http/answers.ts';
import { packagePath } from '../lib/package-root.ts';
import { listenOnLoopback, refuseForeign } from './loopback.ts';

/**
 * Serves the console and passes its calls on, signed. Other users of this machine can reach the port, so each
 * call must carry a key that only the printed link holds. A cookie would not do: it is sent to every port.
 */
export async function serveConsole(transport: Transport, port: number, targetCommand: string) {
  const key = randomBytes(24).toString('hex');
  const isKey = (presented: unknown) =>
    timingSafeEqual(hash('sha256', String(presented), 'buffer'), hash('sha256', key, 'buffer'));

  const listener = await listenOnLoopback(port, async (request): Promise<Answer> => {
    const { method, url: path = '' } = request;
    const early = refuseForeign(request) ?? (await consolePage(path));
    if (early) return early;
    if (!isKey(request.headers['x-console-key']))
      return problem(401, 'Open the link that `veflow-webhooks console` printed.');
    if (path === '/console/command') return download(Buffer.from(targetCommand));
    if ((method !== 'GET' && method !== 'POST') || !path.startsWith('/'))
      return problem(404, 'There is no such route.');
    if (path === ME_PATH) return json(200, await whoIs(transport));
    const body = method === 'POST' ? Buffer.from(await buffer(request)) : undefined;
    const passed = ['content-type', 'idempotency-key'].filter((name) => request.headers[name] !== undefined);
    const headers = Object.fromEntries(passed.map((name) => [name, String(request.headers[name])]));
    const response = await transport({ method, path, headers, body });
    return { ...download(new Uint8Array(await response.arrayBuffer())), statusCode: response.status };
  });
  return { link: `${listener.url}/#key=${key}`, close: listener.close };
}

/** Only IAM knows what these credentials may do, so this asks for something harmless that takes an operator. */
async function whoIs(transport: Transport): Promise<Me> {
  const { status } = await transport({ method: 'GET', path: `/webhooks/${NIL}/payload` });
  return { name: null, role: status === 403 ? 'viewer' : 'operator' };
}

export const BUILT_APP = packagePath('dist', 'functions', 'console', APP_FOLDER);

/** The console where nobody signs in, at the root. The page may also connect to the origins of `urls`. */
export async function consolePage(path: string, urls: readonly string[] = []): Promise<Answer | undefined> {
  if (path === SETTINGS_PATH) return json(200, { apiPath: '', signIn: null } satisfies ConsoleSettings);
  return consoleFile(BUILT_APP, path.slice(1), urls);
}
