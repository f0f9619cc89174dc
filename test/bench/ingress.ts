// The real ingress bundle against the baseline, bundled the same way and taking turns.
import { fork } from 'node:child_process';
import { randomUUID as id } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { ur, ursReconciled } from '../../domain/senders/samples.ts';
import { blueprintOf } from '../../local/blueprint.ts';
import { startEmulators } from '../../local/emulators.ts';
import { eventOf, matchRoute } from '../../local/http-api.ts';
import { localEnvironment } from '../../local/local-aws.ts';
import { provision } from '../../local/provision.ts';
import { synthesise } from '../../local/synthesise.ts';
import { readTemplate } from '../../local/template.ts';
import { bundleFunction } from '../../tools/build/bundlers.ts';
import { scratchFolder } from '../support/processes.ts';
import { heading, kilobyte, median, percentile, report } from './figures.ts';

const WARM_UP = 1000;
const MEASURED = 4000;
const COLD_STARTS = 30;

const template = readTemplate(synthesise({}));
const { functions, routes } = blueprintOf(template);
const ingress = functions.find(({ name }) => name === 'ingress');
const emulators = await startEmulators();
await provision(template, emulators);
const scratch = scratchFolder();
await bundleFunction(join(import.meta.dirname, 'baseline.ts'), scratch.path);
const bundles = [ingress.folder, scratch.path].map((folder) => join(folder, 'index.mjs'));

const { current } = JSON.parse(emulators.secrets.read(JSON.parse(ingress.environment.TOKEN_SECRETS).veflow));
const request = {
  method: 'POST',
  url: '/webhook/veflow',
  headers: { authorization: `Bearer ${current}`, 'content-type': 'application/json' },
  body: Buffer.from(kilobyte((nota) => ursReconciled(id(), [ur(id(), { nota })]))),
};
const event = eventOf(matchRoute(routes, request.method, request.url), request);

async function probe(bundles, rounds) {
  const env = { ...ingress.environment, ...localEnvironment(emulators.endpoint) };
  const child = fork(join(import.meta.dirname, 'ingress-probe.ts'), {
    env,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.send({ bundles, event, rounds });
  return (await once(child, 'message'))[0];
}

function compare(measure, [ours, theirs], most) {
  const figure = `${ours.toFixed(2)} ms against ${theirs.toFixed(2)} ms, ratio ${(ours / theirs).toFixed(2)}`;
  report(measure, figure, most && `at most ${most}`, ours / theirs <= most);
}

heading('The ingress');
const warm = await probe(bundles, WARM_UP + MEASURED);
report('AWS calls before the answer', `${warm[0].calls} against ${warm[1].calls}`, '2', warm[0].calls === 2);
compare(
  'Warm answer, p50',
  warm.map(({ answerMs }) => median(answerMs.slice(WARM_UP))),
  0.6,
);
compare(
  'Warm answer, p99',
  warm.map(({ answerMs }) => percentile(answerMs.slice(WARM_UP), 0.99)),
  0.7,
);

const cold = bundles.map(() => []);
for (let start = 0; start < COLD_STARTS; start++) {
  for (const [index, bundle] of bundles.entries()) cold[index].push(...(await probe([bundle], 1)));
}
compare(
  'Load and first answer, median',
  cold.map((runs) => median(runs.map(({ loadMs, answerMs }) => loadMs + answerMs[0]))),
);

await emulators.stop();
scratch.remove();
