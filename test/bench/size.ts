// How the time and memory of one notification grow with its URs, on the local runtime.
import { randomUUID as id } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { startLocal } from '../support/local-runtime.ts';
import { agendaListed } from '../support/samples.ts';
import { heading, median, report } from './figures.ts';

heading('Size and load');
const local = await startLocal();

async function time(make, count) {
  const body = JSON.stringify(make(Array.from({ length: count }, () => ur(id()))));
  const started = performance.now();
  const { webhookId } = await (await local.post(body)).json();
  const answerMs = performance.now() - started;
  while (!local.logs.some((line) => line.includes('webhook processed') && line.includes(webhookId))) await sleep(100);
  const { createdAt, processedAt } = await local.ended(webhookId);
  return { answerMs, seconds: (Date.parse(processedAt) - Date.parse(createdAt)) / 1000 };
}

for (const [name, make] of [
  ['Contract', (urs) => contractUpdated(id(), LIFE[1], urs)],
  ['Agenda', (urs) => agendaListed(id(), urs)],
]) {
  await time(make, 1000);
  const small = [];
  for (let run = 0; run < 3; run++) small.push((await time(make, 1000)).seconds);
  const { answerMs, seconds } = await time(make, 10_000);
  const ratio = seconds / median(small);
  report(`${name} of 10,000 URs, answered in`, `${answerMs.toFixed(0)} ms`, 'under 1 s', answerMs < 1000);
  const figure = `${seconds.toFixed(1)} s against ${median(small).toFixed(1)} s for 1,000, ratio ${ratio.toFixed(1)}`;
  report(`${name} of 10,000 URs, processed in`, figure, 'at most 11', ratio <= 11);
}

for (const name of ['consumer', 'ingress']) {
  const [peak, { memoryMb }] = [local.functions[name].peakMemoryMb(), SIZES[name]];
  report(`Peak memory of the ${name}`, `${peak.toFixed(0)} MB of ${memoryMb}`, 'under half', peak < memoryMb / 2);
}
await local.stop();
