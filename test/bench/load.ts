// Thirty seconds in which each of 16 senders posts again as soon as it is answered.
import { randomUUID as id } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ur, ursReconciled } from '../../domain/senders/samples.ts';
import { startLocal } from '../support/local-runtime.ts';
import { kilobyte, percentile, report } from './figures.ts';

const SENDERS = 16;
const SECONDS = 30;
const MOST_DRAIN_MS = 15 * 60_000;

const local = await startLocal();
const contracts = Array.from({ length: 1000 }, () => id());
const acknowledged = new Set();
const answerMs = [];
let errors = 0;

const end = Date.now() + SECONDS * 1000;
async function sender() {
  while (Date.now() < end) {
    const body = kilobyte((nota) => ursReconciled(contracts[answerMs.length % contracts.length], [ur(id(), { nota })]));
    const started = performance.now();
    const response = await local.post(body).catch(() => undefined);
    if (response?.ok) acknowledged.add((await response.json()).webhookId);
    else errors++;
    answerMs.push(performance.now() - started);
  }
}
await Promise.all(Array.from({ length: SENDERS }, sender));

while (
  Date.now() < end + MOST_DRAIN_MS &&
  (await local.api.list('/webhooks', { status: 'RECEIVED' }, 1)).items.length > 0
)
  await sleep(1000);
const drainSeconds = (Date.now() - end) / 1000;
const applied = (await local.api.list('/webhooks', { status: 'PROCESSED' })).items.filter(
  ({ outcome }) => outcome === 'APPLIED',
);
const lost = acknowledged.difference(new Set(applied.map(({ webhookId }) => webhookId))).size;

report(
  'Sustained rate',
  `${(acknowledged.size / SECONDS).toFixed(0)} a second, p99 ${percentile(answerMs, 0.99).toFixed(0)} ms`,
);
report('Errors and losses', `${errors} and ${lost}, of ${answerMs.length}`, 'none', errors + lost === 0);
report('Drain time', `${drainSeconds.toFixed(0)} s`);
await local.stop();
