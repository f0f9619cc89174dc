// A contract of 4,000 URs whose amounts change daily, on its eighth day and after a year, on the local runtime.

import assert from 'node:assert/strict';
import { randomUUID as id } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { untilTried } from '../../client/operator-client.ts';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { DEFAULT_LIMITS } from '../../lambdas/aws/calls.ts';
import { logEntryOf } from '../../lambdas/folding/work.ts';
import { deliveryOf } from '../../lambdas/intake/receive.ts';
import { record } from '../../lambdas/intake/record.ts';
import { wireIntake } from '../../lambdas/wiring/records.ts';
import { withStores } from '../../lambdas/wiring/stores.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { localEnvironment } from '../../local/local-aws.ts';
import { bytesOf } from '../support/bytes.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder } from '../support/processes.ts';
import { seeded } from '../support/random.ts';
import { itemBytes } from './capacity.ts';
import { heading, report, sum } from './figures.ts';
import { dynamoCallsDuring } from './meter.ts';

const URS = 4000;
const CONTRACT = { collection: 'contracts', id: id() };
const today = dayInSaoPaulo(Date.now());
const random = seeded('year');

// Eleven are due on each day of the next year. Each is worth something else in each list.
const urs = Array.from({ length: URS }, (_, number) => ({
  guid: id(),
  due: addDays(today, 2 + Math.floor(number / 11)),
}));
const newList = (status = LIFE[2]) =>
  contractUpdated(
    CONTRACT.id,
    status,
    urs.map(({ guid, due }) => ur(guid, { dataLiquidacao: due, valorGarantido: (1000 + random.below(500_000)) / 100 })),
  );

/** Stores a list for each of some days as if it had been processed then, and has the stack fold them all at once. */
async function live(local, days) {
  Object.assign(process.env, localEnvironment(local.awsEndpoint), local.settings);
  const deps = { ...withStores(wireIntake(DEFAULT_LIMITS)), queue: { enqueueOrLeave() {} } };
  const webhookIds = [];
  for (let ago = days; ago > 0; ago--) {
    const receivedAt = Date.parse(`${addDays(today, -ago)}T12:00:00Z`);
    // One list is behind, so that it can be accepted.
    const body = bytesOf(newList(ago === days - 3 ? LIFE[1] : LIFE[2]));
    const delivery = deliveryOf({ provider: 'veflow', headers: {}, body, receivedAt }, deps.providers);
    await record(deps, delivery);
    const webhook = await deps.webhooks.get(delivery);
    await deps.webhooks.finish(webhook, { status: 'PROCESSED', outcome: 'APPLIED' }, new Date().toISOString());
    await deps.logs.save(CONTRACT, await deps.logs.get(CONTRACT), [logEntryOf(webhook, webhook.webhookId)]);
    webhookIds.push(webhook.webhookId);
  }
  await local.api.post(`/${CONTRACT.collection}/{id}/rebuild`, { id: CONTRACT.id });
  while ((await local.api.get(`/${CONTRACT.collection}/{id}/rebuild`, { id: CONTRACT.id })).status === 'WAITING')
    await sleep(1000);
  assert.equal((await local.api.get(`/${CONTRACT.collection}/{id}/rebuild`, { id: CONTRACT.id })).status, 'DONE');
  return webhookIds;
}

async function onDay(day, then) {
  const folder = scratchFolder();
  const earlier = await startLocal({}, folder);
  const webhookIds = await live(earlier, day - 1);
  await earlier.stop();

  // With new processes, so that the peak is this list's.
  const local = await startLocal({}, folder);
  const list = newList();
  const started = performance.now();
  const calls = await dynamoCallsDuring(async () => assert.equal((await local.deliver(list)).outcome, 'APPLIED'));
  const seconds = (performance.now() - started) / 1000;
  const { totals } = await local.api.get('/book');
  assert.equal(totals.upcomingCents, sum(list.titulos.map(({ valorGarantido }) => Math.round(valorGarantido * 100))));

  const writtenMb = sum(calls.map(({ input }) => itemBytes(input.Item))) / 1e6;
  const figures = { seconds, writtenMb, peakMb: local.functions.consumer.peakMemoryMb() };
  await then?.(local, webhookIds, figures);
  await local.stop();
  folder.remove();
  return figures;
}

heading('A long life: 4,000 URs whose amounts change daily');
const young = await onDay(8);
const shown = ({ seconds, writtenMb, peakMb }) =>
  `${seconds.toFixed(0)} s, writes ${writtenMb.toFixed(1)} MB, holds ${peakMb.toFixed(0)} MB`;
report('One list on day 8', shown(young));

await onDay(366, async ({ api, functions }, webhookIds, old) => {
  const isMet = old.peakMb <= SIZES.consumer.memoryMb / 2 && old.writtenMb <= 3 * young.writtenMb;
  report('One list after a year', shown(old), 'half the memory, 3 times the writes', isMet);

  const imported = bytesOf(newList());
  for (const [name, ask] of Object.entries({
    'a void': () =>
      api.dryRun('/webhooks/{webhookId}/void', { webhookId: webhookIds[1], body: { reason: 'Measured' } }),
    'an accept': () =>
      api.dryRun('/webhooks/{webhookId}/accept', { webhookId: webhookIds[3], body: { reason: 'Measured' } }),
    'a dated import': () =>
      api.dryRun('/imports/{provider}', {
        provider: 'veflow',
        on: addDays(today, -300),
        body: imported,
        key: 'measured',
      }),
  })) {
    let requests = 1;
    const started = performance.now();
    const { days } = await untilTried(ask, () => requests++);
    assert(days.length > 0);
    report(
      `The preview of ${name}`,
      `${((performance.now() - started) / 1000).toFixed(0)} s, in ${requests} requests`,
      'shown',
      true,
    );
  }
  report(
    'Peak memory of the operator function',
    `${functions.operator.peakMemoryMb().toFixed(0)} MB of ${SIZES.operator.memoryMb}`,
  );
});
