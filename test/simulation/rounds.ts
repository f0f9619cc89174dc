// A process that plays the rounds that simulate.ts sends it, and reports each.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { registerHooks } from 'node:module';
import { serveVeflowApi } from '../../tools/demo/veflow-api.ts';
import { seeded } from '../support/random.ts';

const RANK_BY_CHANGE = '[...change, ';
/** Of this many rounds, one has a long life among its histories. A sabotage shows without one. */
const ROUNDS_PER_LONG_LIFE = 5;

const [{ seed, sabotage, rounds }] = await once(process, 'message');

// Has statements rank by receipt alone, before any handler is loaded. The plain fold does so too, so only the truth can tell.
if (sabotage === 'ordering') {
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.endsWith('/positions/notice.ts')) return loaded;
      const source = new TextDecoder().decode(loaded.source);
      assert.ok(source.includes(RANK_BY_CHANGE), 'the sabotage no longer fits rankOf');
      return { ...loaded, source: source.replace(RANK_BY_CHANGE, '[') };
    },
  });
}

const { createWorld, FETCHING } = await import('../support/world.ts');
const { PROFILE, randomHistory } = await import('./histories.ts');
const { serveHistories } = await import('./fetched.ts');
const { judge } = await import('./judge.ts');
const { play } = await import('./play.ts');
const { BANK_SECRET, judgeSigned, SENDERS, signedHistory } = await import('./signed-sender.ts');

const { ACCEPT, atRandom, startFlakyEndpoint } = await import('../support/flaky-endpoint.ts');

const endpoint = await startFlakyEndpoint();
const world = await createWorld({ ...FETCHING, forwardTo: endpoint.url, veflowProfile: PROFILE, senders: SENDERS });
world.emulators.secrets.store(world.secretOf('bank'), JSON.stringify({ current: BANK_SECRET }));
endpoint.trust(world);
const veflow = await serveVeflowApi({ pageSize: 2 });
world.useVeflow(veflow.setting, veflow.token);
if (sabotage === 'sweeper') world.paused.add('sweeper');

for (const { round, size } of rounds) {
  const random = seeded(`${seed}:${round}`);
  const histories = Array.from({ length: size }, (_, index) =>
    randomHistory(random, `r${round}h${index}x`, !sabotage && index === 0 && round % ROUNDS_PER_LONG_LIFE === 0),
  );
  const accounts = ['a', 'b'].map((name) => signedHistory(random, `r${round}${name}`));
  endpoint.answer = atRandom(random, 0.1);
  const apiWeather = serveHistories(veflow, world, random, histories);
  const { told, totals, failedActs } = await play(world, random, [...histories, ...accounts], apiWeather);
  const answers = [...told.values()].map(({ acknowledgements }) => acknowledgements);
  const counts = {
    histories: size,
    statements: histories.filter(({ banked }) => banked).length,
    reports: histories.filter(({ banked }) => banked?.isReported).length,
    undos: histories.reduce((sum, { mistakes = 0 }) => sum + mistakes, 0),
    fetches: histories.flatMap(({ fetched }) => fetched?.operationIds ?? []).length,
    dispatches: answers.length,
    acknowledged: answers.filter(({ length }) => length > 0).length,
    parked: answers.filter((all) => all.some(({ parked }) => parked)).length,
    readings: totals.readings,
    calls: world.boundary.calls.length,
    forwarded: endpoint.requests.length,
    refused: endpoint.requests.filter(({ answer }) => answer !== ACCEPT).length,
  };
  const faults = [...world.boundary.calls.flatMap(({ fault }) => fault ?? []), ...apiWeather.faults];
  const broken = [...totals.complaints, ...failedActs];
  for (const history of histories) {
    await judge(world, endpoint, random, history, told).catch((error) =>
      broken.push(`${history.resource.id}: ${error.message.split('\n')[0]}`),
    );
  }
  for (const account of accounts) {
    await judgeSigned(world, endpoint, account, told).catch((error) =>
      broken.push(`${account.subject}: ${error.message.split('\n')[0]}`),
    );
  }
  await new Promise((resolve) => process.send({ counts, faults, broken }, resolve));
  if (broken.length > 0) break;
  Object.assign(endpoint, { requests: [], taken: [] });
  Object.assign(world.boundary, { calls: [], logs: [] });
}
veflow.stop();
await endpoint.stop();
await world.stop();
