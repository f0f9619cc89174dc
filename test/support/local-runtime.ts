import { randomUUID } from 'node:crypto';
import { endingOf } from '../../cli/output/records.ts';
import { connect } from '../../cli/stack/target.ts';
import { blueprintOf } from '../../local/blueprint.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { startRuntime } from '../../local/runtime.ts';
import { readTemplate } from '../../local/template.ts';
import { bytesOf } from './bytes.ts';
import './dynalite.ts';
import { scratchFolder } from './processes.ts';
import { templateFor } from './templates.ts';

/** The local runtime, with its real bundles and in real time, on an empty folder or on one that is `kept`. */
export async function startLocal(props = {}, kept = undefined) {
  const folder = kept ? { ...kept, remove() {} } : scratchFolder();
  const logs = [];
  const template = await templateFor(props);
  const runtime = await startRuntime({
    template,
    port: 0,
    dataDir: folder.path,
    // The benchmark keeps its data on disk, as `npm start` does.
    inMemory: !kept && Boolean(process.env.VITEST),
    // A configured sender has no token until it is given one.
    tokenFor: (sender) => props.senders?.[sender] && randomUUID(),
    onLog: (_, line) => logs.push(line),
  });
  const { api, outputs } = await connect({ url: runtime.url });

  function post(body, { provider = 'veflow', key = randomUUID(), headers: more = {} } = {}) {
    const headers = {
      'content-type': 'application/json',
      authorization: `Bearer ${runtime.tokens.get(provider)}`,
      'idempotency-key': key,
      ...more,
    };
    return fetch(`${runtime.url}/webhook/${provider}`, { method: 'POST', headers, body: bytesOf(body) });
  }
  const ended = (webhookId) => endingOf(api, webhookId, 280);

  return {
    ...runtime,
    template,
    api,
    outputs,
    aws: localClientConfig(runtime.awsEndpoint),
    settings: blueprintOf(readTemplate(template)).functions.find(({ name }) => name === 'consumer').environment,
    logs,
    post,
    ended,
    async deliver(body, options) {
      const answer = await post(body, options);
      if (!answer.ok) throw new Error(`the delivery was answered ${answer.status}`);
      return ended((await answer.json()).webhookId);
    },
    stop: () => runtime.stop().finally(folder.remove),
  };
}
