import {
  type ApiRequest,
  type OperatorClient,
  operatorClient,
  succeeded,
  type Transport,
} from '../../client/operator-client.ts';
import { type ConsoleSettings, SETTINGS_PATH } from '../../domain/api/console-settings.ts';
import type { Session } from '../account/sign-in.ts';
import { words } from '../language/index.ts';

/** API Gateway gives up after 30 seconds, so a request that takes longer is lost. */
const TIMEOUT_MS = 35_000;

// `veflow-webhooks console` puts its key in the link's fragment, which no server or log ever sees.
function takeKey(): boolean {
  const key = /^#key=(\w+)$/.exec(location.hash)?.[1];
  if (!key) return false;
  localStorage.setItem('key', key);
  history.replaceState(null, '', location.pathname);
  return true;
}
takeKey();
addEventListener('hashchange', () => takeKey() && location.reload());

const key = localStorage.getItem('key');

/** Whether this page is served by `veflow-webhooks console`. */
export const isProxied = key !== null;

let apiPath = '';

/** Undefined where nobody signs in. */
export let session: Session | undefined;

async function send({ path, headers, ...init }: ApiRequest, credentials?: ApiRequest['headers']): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(path, { ...init, headers: { ...headers, ...credentials }, signal });
    // A body can stall too, so it is read within the same time.
    return new Response(await response.arrayBuffer(), response);
  } catch (cause) {
    throw new Error(words.trouble.noAnswer, { cause });
  }
}

/** The gateway refuses a token before anything is done, so any request is safe to send again with a new one. */
async function sendSignedIn(request: ApiRequest, session: Session, refused?: string): Promise<Response> {
  const token = await session.token(refused);
  const response = await send(request, { authorization: `Bearer ${token}` });
  if (response.status !== 401) return response;
  if (refused) throw new Error(words.signIn.refused);
  return sendSignedIn(request, session, token);
}

const sendAsCaller: Transport = (request) =>
  session ? sendSignedIn(request, session) : send(request, key ? { 'x-console-key': key } : {});

/** For what the page's own server answers, beside the operator routes. */
export const getFromConsole = async (path: string) => succeeded(await sendAsCaller({ method: 'GET', path }));

export const api: OperatorClient = operatorClient((request) =>
  sendAsCaller({ ...request, path: apiPath + request.path }),
);

/** Learns where the API is, and signs in if it takes that. */
export async function connect(): Promise<void> {
  const settings: ConsoleSettings = await (await getFromConsole(SETTINGS_PATH)).json();
  apiPath = settings.apiPath;
  if (settings.signIn) session = await (await import('../account/sign-in.ts')).signIn(settings.signIn);
}
