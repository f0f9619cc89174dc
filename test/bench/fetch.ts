// An evening's fetch: its time and memory on the local runtime, and its calls and cost in the tests' world.

import assert from 'node:assert/strict';
import { randomUUID as id } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { v7 } from 'uuid';
import { API_TOKEN_NAME } from '../../domain/fetch/answer.ts';
import { rulesVersionOf } from '../../domain/positions/rules/fold.ts';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { logStore } from '../../lambdas/positions/log-store.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { serveVeflowApi } from '../../tools/demo/veflow-api.ts';
import { batchWriter, saveFold } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { createWorld, FETCHING } from '../support/world.ts';
import { heading, report, sum } from './figures.ts';
import { meter } from './meter.ts';
import { ASSUMED, PRICES } from './prices.ts';

const CONTRACTS = Number(process.env.FETCH_CONTRACTS ?? 1000);
const URS = 100;
/** In one contract of so many, a UR was settled and no webhook came. */
const ONE_IN = 20;
const CENTS = 200_047;
/** What VeFlow is assumed to take over a request. The made-up API answers at once. */
const REQUEST_MS = 200;

const veflow = await serveVeflowApi({ pageSize: 50 });
let requests = 0;
veflow.meddle = () => requests++;

/** Stores contracts as a list of ten days ago would have left them, and returns how many have changed since. */
async function seed({ aws, settings }, count) {
  const write = batchWriter(aws, settings.TABLE_NAME);
  const today = dayInSaoPaulo(Date.now());
  for (let index = 0; index < count; index++) {
    const urs = Array.from({ length: URS }, (_, day) =>
      ur(id(), { status: 'Em aberto', dataLiquidacao: addDays(today, day) }),
    );
    const body = contractUpdated(id(), LIFE[2], urs);
    const webhook = { day: addDays(today, -10), webhookId: v7({ msecs: Date.now() - 10 * 86_400_000 }), body };
    const resource = { collection: 'contracts', id: body.contrato.identificador };
    await write(async (table) => {
      await saveFold(table, resource.id, [webhook]);
      const log = { latest: [], lastRank: webhook.webhookId, rules: rulesVersionOf('contracts') };
      await logStore(table).save(resource, log);
    });
    const titulos = index % ONE_IN === 0 ? urs.with(0, { ...urs[0], status: 'Liquidada' }) : urs;
    veflow.contracts.set(body.contrato.identificador, { ...body, titulos });
  }
  return Math.ceil(count / ONE_IN);
}

async function checkMended(api, operationId, total, changed) {
  const progress = await api.get('/operations/{id}', { id: operationId });
  assert.deepEqual([progress.status, progress.done, progress.webhookIds.length], ['DONE', total, changed]);
  assert.equal((await api.get('/book')).totals.receivedCents, changed * CENTS);
}

/** With new processes, from the request until the last answer is in the book. */
async function timed(count) {
  const local = await startLocal({ veflowApi: veflow.setting });
  await new SecretsManagerClient(local.aws).send(
    new PutSecretValueCommand({
      SecretId: outputAt(local.outputs, OUTPUTS.tokenSecret(API_TOKEN_NAME)),
      SecretString: JSON.stringify({ current: veflow.token }),
    }),
  );
  const changed = await seed(local, count);

  const started = performance.now();
  const { operationId } = await local.api.post('/fetches', { body: {} });
  while (!local.logs.some((line) => line.includes('fetch ended'))) await sleep(50);
  while ((await local.api.get('/operations/{id}', { id: operationId })).status === 'PENDING') await sleep(100);
  const figures = { seconds: (performance.now() - started) / 1000, peakMb: local.functions.fetcher.peakMemoryMb() };
  await checkMended(local.api, operationId, count, changed);
  await local.stop();
  return figures;
}

heading('An evening with VeFlow');
const [few, all] = [await timed(Math.ceil(CONTRACTS / 10)), await timed(CONTRACTS)];
const ratio = all.seconds / few.seconds;
const { memoryMb } = SIZES.fetcher;
report(
  `${CONTRACTS} contracts of ${URS} URs`,
  `${all.seconds.toFixed(1)} s against ${few.seconds.toFixed(1)} s for a tenth, ratio ${ratio.toFixed(1)}`,
  'at most 11',
  ratio <= 11,
);
report(
  'Peak memory of the fetcher',
  `${all.peakMb.toFixed(0)} MB of ${memoryMb}`,
  'under half',
  all.peakMb < memoryMb / 2,
);

// The meter searches the whole table for each query, so it counts twenty contracts, and that is multiplied.
const world = await createWorld(FETCHING);
world.useVeflow(veflow.setting, veflow.token);
await seed(world, ONE_IN);
let operationId = '';
requests = 0;
const used = await meter(world, async () => {
  ({ operationId } = await world.api.post('/fetches', { body: {} }));
  await world.drain();
});
await checkMended(world.api, operationId, ONE_IN, 1);
const times = CONTRACTS / ONE_IN;
const { perMillion } = PRICES;
const count = (service) => used.calls.filter((call) => call.service === service).length;
// Two requests are open at once.
const lambdaSeconds = all.seconds + (times * (used.calls.length * ASSUMED.callMs + requests * REQUEST_MS)) / 2000;
const millionths = sum([
  times * (used.writeUnits * perMillion.writeUnit + used.readUnits * perMillion.readUnit),
  times * (3 * count('sqs') * perMillion.sqs + count('sns') * perMillion.sns + count('s3') * perMillion.s3List),
  ((lambdaSeconds * memoryMb) / 1024) * perMillion.gbSecond,
]);
report('Requests to VeFlow, and AWS calls', `${times * requests} and ${times * used.calls.length}`);
report('Write units, and read units', `${times * used.writeUnits} and ${times * used.readUnits}`);
report('The cost of the evening', `US$ ${(millionths / 1e6).toFixed(3)}`);

async function writesFor(contracts) {
  await world.api.post('/fetches', { body: { contracts } });
  world.boundary.calls = [];
  await world.drain();
  return world.boundary.calls.filter(({ operation }) => /^(Put|Update|Delete|Send|Publish)/.test(operation)).length;
}
const unchanged = [...veflow.contracts.keys()].slice(-2);
const writes = (await writesFor(unchanged)) - (await writesFor(unchanged.slice(1)));
report('Writes for each unchanged contract', writes, 'at most 2', writes <= 2);
await world.stop();
veflow.stop();
