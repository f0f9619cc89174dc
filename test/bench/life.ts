// Whether a notification costs more as its contract grows older, or larger.
import assert from 'node:assert/strict';
import { randomUUID as id } from 'node:crypto';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { createWorld } from '../support/world.ts';
import { heading, report } from './figures.ts';
import { meter } from './meter.ts';

const [WINDOW_URS, MOVING_URS] = [20, 5];
/** Each figure is a mean of this many days, since chunks fill with the month and the log with every eighth webhook. */
const SPAN = 28;
const [YOUNG, OLD] = [10, 400];

const world = await createWorld();
const { boundary } = world;
const processed = (body) => world.send(body).then(world.drain);
const dayFromNow = (days) => addDays(dayInSaoPaulo(Date.now()), days);
const costOf = ({ calls, bytes }, count = 1) =>
  `${(calls.length / count).toFixed(1)} calls, ${(bytes / count / 1000).toFixed(1)} kB`;

/** Plays a contract's days from the first of a month. `bodiesOn` gives the notifications of each. */
async function compareAges(name, bodiesOn) {
  while (!dayFromNow(0).endsWith('-01')) boundary.now += 86_400_000;
  let [day, sent] = [1, 0];
  async function playUntil(end) {
    for (sent = 0; day < end; day++, boundary.now += 86_400_000) {
      for (const body of bodiesOn(day)) await processed(body).then(() => sent++);
    }
  }
  async function spanFrom(start) {
    await playUntil(start);
    return meter(world, () => playUntil(start + SPAN));
  }
  const [young, old] = [await spanFrom(YOUNG), await spanFrom(OLD)];
  const isAlike = old.calls.length < 1.05 * young.calls.length && old.bytes < 1.05 * young.bytes;
  report(
    `${name}, day ${OLD} against day ${YOUNG}`,
    `${costOf(old, sent)} against ${costOf(young, sent)}`,
    'the same, within 5%',
    isAlike,
  );
}

heading('A long life');
const [rolling, window] = [id(), []];
/** A type 3 settles the UR that is due, and then the list has a new one in its place. */
function rollingDay() {
  const settled = window.splice(0, 1).map((due) => ursReconciled(rolling, [{ ...due, status: 'Liquidada' }]));
  while (window.length < WINDOW_URS) window.push(ur(id(), { dataLiquidacao: dayFromNow(window.length + 1) }));
  return [...settled, contractUpdated(rolling, LIFE[2], [...window])];
}
await compareAges('A rolling window', rollingDay);

const inOrder = await meter(world, async () => {
  for (const body of rollingDay()) await processed(body);
});
const crossed = await meter(world, async () => {
  for (const body of rollingDay()) await world.send(body);
  const messages = [];
  while (messages.length < 2) {
    const { Records, done } = await world.takeBatch();
    messages.push(...Records);
    await done();
  }
  for (const message of messages.reverse()) await world.run('consumer', { Records: [message] });
});
const [first, second] = crossed.logs
  .map(({ text }) => JSON.parse(text))
  .filter(({ message }) => message === 'webhook processed');
assert(first.webhookId > second.webhookId, 'the two did not cross');
report('Two webhooks that cross then, against two in order', `${costOf(crossed)} against ${costOf(inOrder)}`);
const rebuilt = await meter(world, () => world.api.post('/contracts/{id}/rebuild', { id: rolling }).then(world.drain));
report('Folding that whole life again', costOf(rebuilt));

const [moving, ids] = [id(), Array.from({ length: MOVING_URS }, () => id())];
await compareAges('Due dates that move daily', () => [
  contractUpdated(
    moving,
    LIFE[2],
    ids.map((guid, index) => ur(guid, { dataLiquidacao: dayFromNow(index + 1) })),
  ),
]);

async function consumerCalls(body) {
  boundary.calls = [];
  await processed(body);
  return boundary.calls.filter((call) => call.function === 'consumer');
}
async function onContractOf(size) {
  const [contract, urs] = [id(), Array.from({ length: size }, () => ur(id()))];
  await processed(contractUpdated(contract, LIFE[1], urs));
  const list = await consumerCalls(contractUpdated(contract, LIFE[1], urs, { valorTotal: 1 }));
  const type3 = await consumerCalls(ursReconciled(contract, [{ ...urs[0], status: 'Liquidada' }]));
  return { writes: list.filter(({ operation }) => /^(Put|Update|Delete)/.test(operation)).length, calls: type3.length };
}
const [few, many] = [await onContractOf(10), await onContractOf(4000)];
report(
  'Calls for a one-UR type 3, on 4,000 URs and on 10',
  `${many.calls} and ${few.calls}`,
  'the same',
  many.calls === few.calls,
);
report('Writes for an unchanged list of 4,000 URs', many.writes, 'under 40', many.writes < 40);
await world.stop();
