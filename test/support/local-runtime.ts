import { randomUUID } from 'node:crypto';
import { connect } from '../../cli/stack/target.ts';
import { outcomeOf } from '../../client/wait.ts';
import { startRuntime } from '../../local/runtime.ts';
import { bytesOf } from './bytes.ts';
import { scratchFolder } from './processes.ts';
import { templateFor } from './templates.ts';

/** The local runtime, with its real bundles and in real time, on an empty folder. */
export async function startLocal(props = {}) {
  const folder = scratchFolder();
  const logs = [];
  const template = await templateFor(props);
  const runtime = await startRuntime({
    template,
    port: 0,
    dataDir: folder.path,
    onLog: (_, line) => logs.push(line),
  });
  const { api, outputs } = await connect({ url: runtime.url });

  function post(body, { provider = 'veflow', key = randomUUID() } = {}) {
    const headers = {
      'content-type': 'application/json',
      authorization: `Bearer ${runtime.tokens.get(provider)}`,
      'idempotency-key': key,
    };
    return fetch(`${runtime.url}/webhook/${provider}`, { method: 'POST', headers, body: bytesOf(body) });
  }
  const ended = (webhookId) => outcomeOf(api, webhookId, AbortSignal.timeout(280_000));

  return {
    ...runtime,
    template,
    api,
    outputs,
    logs,
    post,
    ended,
    deliver: async (body, options) => ended((await (await post(body, options)).json()).webhookId),
    stop: () => runtime.stop().finally(folder.remove),
  };
}
