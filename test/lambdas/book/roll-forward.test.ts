import { afterAll, beforeAll, expect, test } from 'vitest';
import { withQuery } from '../../../client/operator-client.ts';
import { dayInSaoPaulo } from '../../../domain/values/calendar.ts';
import {
  ACQUIRERS,
  datedLife,
  dayAfter,
  FIGURES,
  MERCHANTS,
  SCHEMES,
  trueRoll,
  ursOf,
} from '../../support/dated-life.ts';
import { runs, seeded } from '../../support/random.ts';
import { expectTrueRoll } from '../../support/true-roll.ts';
import { createWorld } from '../../support/world.ts';

const world = await createWorld();
afterAll(world.stop);
const DAYS = 36;
const firstDay = dayInSaoPaulo(Date.now() + 86_400_000);
const lives = ['bare', 'stale', 'lagging', 'full'].map((listStyle) =>
  datedLife(seeded(listStyle), listStyle, { firstDay, days: DAYS, listStyle, listOdds: 0.1, hasReversals: true }),
);

beforeAll(async () => {
  const notifications = lives.flatMap((life) => life.notifications).sort((a, b) => a.at - b.at);
  for (const { at, body, isReversal } of notifications) {
    world.boundary.now = Math.max(at, world.boundary.now);
    const { webhookId } = await world.send(body);
    if (!isReversal) continue;
    await world.drain();
    await world.api.post('/webhooks/{webhookId}/accept', { webhookId, body: { reason: 'The acquirer confirmed it' } });
  }
  await world.drain();
});

/** Two days, which may be before the first entry, today or to come, and a filter. */
function questionOf(random) {
  const [from, to] = [0, 1].map(() => dayAfter(firstDay, random.below(DAYS + 6) - 3)).sort();
  const choices = {
    merchant: MERCHANTS,
    acquirer: ACQUIRERS,
    scheme: SCHEMES,
    contract: lives.map(({ contractId }) => contractId),
    urId: ['u0', 'u1', 'u4'],
  };
  const chosen = Object.entries(choices).filter(() => random.chance(0.25));
  return { from, to, filter: Object.fromEntries(chosen.map(([name, values]) => [name, random.pick(values)])) };
}

test('the lives have every kind of movement, and a reversal', () => {
  const roll = trueRoll(ursOf(lives), firstDay, dayAfter(firstDay, DAYS));
  expect(FIGURES.filter((name) => roll[name] === 0)).toEqual([]);
  expect(lives.flatMap((life) => life.notifications).some(({ isReversal }) => isReversal)).toBe(true);
});

test('for any two days and any filter, it has the true figures, and opens and closes with the book', async () => {
  for (const seed of runs(40)) {
    const { from, to, filter } = questionOf(seeded(seed));
    await expectTrueRoll(world, ursOf(lives, filter), filter, from, to);
  }
});

test.each(['merchant', 'acquirer', 'scheme', 'contract', 'day', 'month'])('so has each %s', async (groupBy) => {
  for (const seed of runs(4)) {
    const { from, to, filter } = questionOf(seeded(`${groupBy} ${seed}`));
    const urs = ursOf(lives, filter);
    const keyLength = { day: 10, month: 7 }[groupBy];
    const days = Array.from({ length: DAYS + 6 }, (_, number) => dayAfter(from, number)).filter((day) => day <= to);
    const hasMoved = (day) => FIGURES.some((name) => urs.some((ur) => trueRoll([ur], day, day)[name] !== 0));

    const rolls = keyLength
      ? Object.entries(Object.groupBy(days, (day) => day.slice(0, keyLength)))
          .filter(([, some]) => some.some(hasMoved))
          .map(([key, some]) => [key, trueRoll(urs, some[0], some.at(-1))])
      : Object.entries(Object.groupBy(urs, (ur) => ur[groupBy] ?? ur.contractId))
          .map(([key, some]) => [key, trueRoll(some, from, to)])
          .filter(([, roll]) => Object.values(roll).some(Boolean));

    const url = withQuery('/roll-forward', { ...filter, from, to, groupBy });
    const { groups } = (await world.request('GET', url)).json();
    const shown = groups.map(({ key, name: _, ...roll }) => [key, roll]);
    expect(Object.fromEntries(shown), url).toEqual(Object.fromEntries(rolls));
  }
});
