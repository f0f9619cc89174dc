import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { serveVeflowApi } from '../../../tools/demo/veflow-api.ts';
import { useWorld } from '../../support/use-world.ts';
import { FETCHING } from '../../support/world.ts';

const world = await useWorld(FETCHING);
const veflow = await serveVeflowApi();
afterAll(veflow.stop);

/** At a day and time of 2027 in São Paulo, does something, and then gives what the next sweep gauges. */
async function at(time, act) {
  world.boundary.now = Date.parse(`2027-${time}:00-03:00`);
  await act?.();
  await world.drain();
  world.boundary.logs = [];
  await world.run('sweeper', {});
  return world.metric('UncheckedBook');
}
const evening = () => world.run('fetcher', {});
const byHand = (body) => () => world.api.post('/fetches', { body });

test('the alarm is up from a failed or missed evening until a clean fetch of the whole book', async () => {
  const list = contractUpdated('c1', LIFE[2], [ur('u1', { status: 'Em aberto', valorGarantido: 100 })]);
  world.useVeflow(veflow.setting, veflow.token);
  await world.deliver(list);

  expect(await at('01-01T06:00'), 'a new stack').toEqual([0]);

  expect(await at('03-22T21:00', evening), 'VeFlow answers 404').toEqual([1]);
  veflow.contracts.set('c1', list);
  expect(await at('03-23T09:00', byHand({ contracts: ['c1'] })), 'one contract').toEqual([1]);
  expect(await at('03-23T09:10', byHand({ checkOnly: true })), 'only a check').toEqual([1]);
  expect(await at('03-23T09:20', byHand({})), 'the whole book').toEqual([0]);

  expect(await at('03-24T06:59'), 'the evening still has time').toEqual([0]);
  expect(await at('03-24T07:00'), 'it never ran').toEqual([1]);
  expect(await at('03-24T21:00', evening), 'the next one is clean').toEqual([0]);

  expect(await at('03-25T21:00', evening)).toEqual([0]);
  for (const day of ['03-27', '03-28', '03-29'])
    expect(await at(`${day}T12:00`), 'Good Friday and the weekend').toEqual([0]);

  world.paused.add('fetcher');
  expect(await at('03-29T21:00', evening), 'it has begun').toEqual([0]);
  expect(await at('03-30T07:01'), 'it never ended').toEqual([1]);
  world.paused.clear();
  expect(await at('03-30T07:02'), 'it is cut off').toEqual([1]);
  expect(await at('03-30T08:00', byHand({}))).toEqual([0]);
});
