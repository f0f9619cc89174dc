import { mkdirSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { ME_PATH, type Me } from '../domain/api/console-settings.ts';
import { API_TOKEN_NAME } from '../domain/fetch/answer.ts';
import { parseTokens } from '../domain/senders/tokens.ts';
import { type Answer, json } from '../lambdas/http/answers.ts';
import { type BundleName, OUTPUTS, outputAt } from '../lib/names.ts';
import { blueprintOf, type QueuePlan } from './blueprint.ts';
import { consolePage } from './console-server.ts';
import { startEmulators } from './emulators.ts';
import { openEventLog } from './event-log.ts';
import { type FunctionHost, hostFunction } from './function-host.ts';
import { callFunction, matchRoute, readRequest, TOO_LARGE } from './http-api.ts';
import { LOCAL_ENDPOINT, localEnvironment } from './local-aws.ts';
import { listenOnLoopback, refuseForeign } from './loopback.ts';
import { type Handle, pollerOf } from './poller.ts';
import { provision } from './provision.ts';
import { readTemplate, type Template } from './template.ts';

export interface RuntimeOptions {
  readonly template: Template;
  readonly port: number;
  readonly dataDir: string;
  /** Whether the emulators keep nothing in `dataDir`, which is quicker. */
  readonly inMemory?: boolean;
  /** A sender's token for this run, in place of the stored one. */
  readonly tokenFor?: (sender: string) => string | undefined;
  readonly onLog: (source: BundleName, line: string) => void;
}

/** Runs a synthesised template on this machine: its real bundles, with the real SDK, against the emulators. */
export async function startRuntime(options: RuntimeOptions) {
  await using cleanup = new AsyncDisposableStack();
  const template = readTemplate(options.template);
  const blueprint = blueprintOf(template);
  const hasSignIn = blueprint.functions.some(({ name }) => name === 'console');

  cleanup.defer(lockFolder(options.dataDir));
  const emulators = await startEmulators(options.inMemory ? undefined : options.dataDir);
  cleanup.defer(emulators.stop);
  await provision(template, emulators);
  const events = openEventLog(options.dataDir);
  cleanup.defer(events.close);

  function lendToken(name: string, secretArn: string): void {
    const current = options.tokenFor?.(name);
    if (current) emulators.secrets.lend(secretArn, JSON.stringify({ current }));
  }

  /** Each sender's current token, if it has one yet. */
  const tokens = new Map<string, string | undefined>();
  const secretArns = blueprint.functions.find(({ name }) => name === 'ingress')?.environment.TOKEN_SECRETS;
  for (const [sender, secretArn] of Object.entries<string>(JSON.parse(secretArns ?? '{}'))) {
    lendToken(sender, secretArn);
    tokens.set(sender, parseTokens(emulators.secrets.read(secretArn) ?? '')?.current);
  }

  const apiSecretArn = outputAt(template.outputs, OUTPUTS.tokenSecret(API_TOKEN_NAME));
  if (apiSecretArn) lendToken(API_TOKEN_NAME, apiSecretArn);

  const signingSecretArn = outputAt(template.outputs, OUTPUTS.endpointSecret(LOCAL_ENDPOINT));
  const signingSecret = signingSecretArn && emulators.secrets.read(signingSecretArn);

  const functions = Object.fromEntries(
    blueprint.functions.map((plan) => {
      const host = hostFunction(plan, localEnvironment(emulators.endpoint), (line) => options.onLog(plan.name, line));
      cleanup.defer(host.stop);
      return [plan.name, host];
    }),
  ) as Record<BundleName, FunctionHost>;
  for (const name of ['ingress', 'operator', 'consumer'] as const) functions[name].warm();

  const stopping = new AbortController();
  cleanup.defer(() => stopping.abort());
  const complain = (source: BundleName) => (error: Error) =>
    void (stopping.signal.aborted || options.onLog(source, error.message));
  const poll = (queue: QueuePlan, handle: Handle, source: BundleName) =>
    void pollerOf(emulators.endpoint, queue).run(handle, stopping.signal, complain(source));
  for (const queue of blueprint.queues) poll(queue, functions[queue.target].invoke, queue.target);
  poll(blueprint.subscriber, events.append, 'consumer');
  for (const { everyMs, target } of blueprint.schedules) {
    const timer = setInterval(() => functions[target].invoke({}).catch(complain(target)), everyMs);
    cleanup.defer(() => clearInterval(timer));
  }
  // The last run may have been killed at any point. The first sweep also opens the book, so it gets a moment to finish.
  const firstSweep = functions.sweeper.invoke({ everything: true }).catch(complain('sweeper'));
  await Promise.race([firstSweep, sleep(5000, undefined, { ref: false })]);

  /** What only this runtime has. With sign-in, the stack serves the console itself. */
  async function localAnswer(url: string): Promise<Answer | undefined> {
    const { pathname, searchParams } = new URL(`http://127.0.0.1${url}`);
    if (pathname === '/local/events') return events.page(searchParams);
    if (pathname === '/local/outputs') return json(200, { outputs: template.outputs, awsEndpoint: emulators.endpoint });
    if (hasSignIn) return undefined;
    if (pathname === ME_PATH) return json(200, { name: null, role: 'operator' } satisfies Me);
    return consolePage(pathname, [emulators.endpoint]);
  }

  async function answer(incoming: IncomingMessage): Promise<Answer> {
    const { method = '', url = '' } = incoming;
    const match = matchRoute(blueprint.routes, method, url);
    // Senders have a token. Much else has no credentials here, so only this machine may ask.
    const early = match?.route.target === 'ingress' ? undefined : (refuseForeign(incoming) ?? (await localAnswer(url)));
    if (early) return early;
    if (!match) return json(404, { message: 'Not Found' });
    const request = await readRequest(incoming);
    return request ? callFunction(functions[match.route.target].invoke, match, request) : TOO_LARGE;
  }
  const listener = await listenOnLoopback(options.port, answer);
  emulators.corsOrigins.add(listener.url).add(listener.url.replace('127.0.0.1', 'localhost'));
  cleanup.defer(listener.close);

  const running = cleanup.move();
  return {
    url: listener.url,
    consoleUrl: listener.url + (hasSignIn ? '/console/' : '/'),
    awsEndpoint: emulators.endpoint,
    tokens,
    signingSecret,
    functions,
    stop: () => running.disposeAsync(),
  };
}

/** Keeps a second runtime out of a data folder. The system drops the lock if this process is killed. */
function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(join(folder, 'lock'), { timeout: 2000 });
  try {
    lock.exec('BEGIN EXCLUSIVE');
  } catch {
    lock.close();
    throw new Error(`Another veflow-webhooks is using ${folder}. Stop it, or set DATA_DIR to another folder.`);
  }
  return () => lock.close();
}
