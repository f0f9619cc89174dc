import { describe, expect, test } from 'vitest';
import { isLower, isUnpaid } from '../../../domain/positions/statuses.ts';
import { overdueThrough } from '../../../domain/values/calendar.ts';
import { datedLife, dayAfter } from '../../support/dated-life.ts';
import { runs, seeded } from '../../support/random.ts';
import { list, listing, OPEN, PAID, PART, paying, report, third, UNPAID } from './bodies.ts';
import { after, DAY, inMemory, secondAt } from './memory.ts';

// How an answer of VeFlow's API is folded.

const eveningOf = (day) => secondAt(Date.parse(`${day}T23:59:00-03:00`));

/** Loses some of a life's notifications, and fetches on its last evening. An operator reports some true payments. */
function fetchedAfterLosses(random, { hasReversals, reportOdds }) {
  const life = datedLife(random, 'c', { firstDay: '2027-03-02', days: 3 + random.below(30), hasReversals });
  const lossOdds = random.pick([0, 0.1, 0.25, 0.5, 1]);
  const arrived = life.notifications.filter(() => !random.chance(lossOdds));
  const received = arrived.map(({ at, body }) => [secondAt(at), body]);
  for (const ur of life.urs) {
    const isKnown = ({ told }) => arrived.some(({ at, names }) => at <= told.at && names.includes(ur.id));
    ur.reported = ur.events.filter((event) => event.kind === 'is paid' && isKnown(event) && random.chance(reportOdds));
    for (const { told, status, received: receivedCents } of ur.reported)
      received.push([secondAt(told.at) + 60, { contractId: 'c', urId: ur.id, status, receivedCents }]);
  }
  const memory = inMemory();
  if (received.length > 0) memory.applyAll(received);
  memory.answer(life.answer, eveningOf(life.lastDay));
  return { life, memory };
}

/** The open discrepancies of a UR, less those that tell of something that really happened to it. */
function doubtsOf(memory, { lastDay, answer }, { id, amount, received, events }) {
  const isTrue = ({ kind, reason }) =>
    (reason === 'OVERPAID' && received > amount) ||
    (reason === 'CONTRACT_CANCELLED' && answer.contrato.status === 'Cancelado') ||
    (kind === 'POSTPONED' && events.some((event) => event.kind === 'is postponed'));
  const isOpen = ({ opensAfter = '' }) => opensAfter <= overdueThrough(dayAfter(lastDay, 1));
  return memory.discrepancies(id).filter((one) => isOpen(one) && !isTrue(one));
}

const figuresIn = ({ status, amountCents, dueDate, receivedCents }) => [status, amountCents, dueDate, receivedCents];
const truthOf = ({ status, amount, dueDate, received }) => [status, amount, dueDate, received];
const storyOf = (seed, { id, events, reported }) =>
  `seed ${seed}, ${id}: ${events.map((event) => event.kind + (reported.includes(event) ? ' (reported)' : '')).join(', ')}`;

/** That a UR is still unpaid on its due day is news, since it would otherwise be missed. Nothing else is. */
function expectNoMoreNews(memory, { answer, urs, lastDay }, seed) {
  const nextDay = dayAfter(lastDay, 1);
  const fallsDueUnpaid = urs.some((ur) => !ur.hasLeft && isUnpaid(ur.status) && ur.dueDate === nextDay);
  expect(memory.answer(answer, eveningOf(lastDay) + 30), `seed ${seed}`).toBe(false);
  if (!fallsDueUnpaid) expect(memory.answer(answer, eveningOf(nextDay)), `seed ${seed}, a day later`).toBe(false);
}

describe('whatever was lost, after one fetch', () => {
  test('with no reversal and no report, each UR is the truth and is in no doubt', () => {
    for (const seed of runs(140)) {
      const { life, memory } = fetchedAfterLosses(seeded(seed), { hasReversals: false, reportOdds: 0 });
      for (const ur of life.urs) {
        // The API says no more of a UR that has left.
        if (ur.hasLeft) expect(memory.position(ur.id)?.view.removed, storyOf(seed, ur)).not.toBe(false);
        else
          expect([figuresIn(memory.shown(ur.id)), doubtsOf(memory, life, ur)], storyOf(seed, ur)).toEqual([
            truthOf(ur),
            [],
          ]);
      }
      expect(memory.discrepancies(), `seed ${seed}`).toEqual([]);
      expectNoMoreNews(memory, life, seed);
    }
  });

  test('with reversals and reports, each UR is the truth, is in doubt, or stands as an operator reported it', () => {
    let doubted = 0;
    for (const seed of runs(240)) {
      const { life, memory } = fetchedAfterLosses(seeded(seed), { hasReversals: true, reportOdds: 0.3 });
      for (const ur of life.urs.filter(({ hasLeft }) => !hasLeft)) {
        const last = ur.reported.at(-1);
        // An answer cannot show whether VeFlow took back a reported payment, or never knew of it.
        const isOverruled = last && memory.shown(ur.id).status === last.status && isLower(ur.status, last.status);
        const truth = isOverruled ? { ...ur, status: last.status, received: last.received } : ur;
        if (doubtsOf(memory, life, ur).length > 0) doubted++;
        else expect(figuresIn(memory.shown(ur.id)), storyOf(seed, ur)).toEqual(truthOf(truth));
      }
      expectNoMoreNews(memory, life, seed);
    }
    expect(doubted).toBeGreaterThan(0);
  });
});

describe('an answer', () => {
  const settled = () => after([list(OPEN, 100), third(PAID, 100, paying(90))]);
  const stepsBack = (memory, urId) => memory.discrepancies(urId).filter(({ kind }) => kind === 'STEP_BACK');

  test('corrects what a type 3 stated with the settlement', () => {
    const memory = settled();
    memory.answer(list(PAID, 95, paying(80)));
    expect(memory.shown('a')).toMatchObject({ amountCents: 9500, receivedCents: 8000 });
  });

  test('takes no money back with a zero', () => {
    expect(settled().answer(list(PAID, 0, paying(0)))).toBe(false);
  });

  test('puts a payment with no date on its due day', () => {
    const memory = after([list(OPEN, 100)]);
    memory.answer(list(PAID, 100), 14 * DAY);
    expect(memory.shown('a').payments).toEqual([{ day: '2027-03-10', cents: 10_000, dayFrom: 'GUESS' }]);
  });

  test('with a lower status is one step back, however soon and often it comes, until one agrees', () => {
    const memory = settled();
    expect([2, DAY].map((second) => memory.answer(list(UNPAID, 100), second))).toEqual([true, false]);
    expect([memory.shown('a').status, stepsBack(memory, 'a').length]).toEqual(['SETTLED', 1]);
    memory.answer(list(PAID, 100, paying(90)), 2 * DAY);
    expect(stepsBack(memory, 'a')).toEqual([]);
  });

  test('with a lower status of the contract is one step back once it is late, however often it comes', () => {
    const memory = after([list(OPEN, 100)]);
    const lower = { ...list(OPEN, 100), contrato: listing(1).contrato };
    expect([2, DAY, 2 * DAY].map((second) => memory.answer(lower, second))).toEqual([false, true, false]);
    expect([memory.shown().status, stepsBack(memory).length]).toEqual(['SETTLING', 1]);
  });

  test('with a lower status than was reported gives only its amount and date', () => {
    const memory = after([list(OPEN, 100), report('SETTLED', 100)]);
    memory.answer(list(PART, 110, { ...paying(40), dataLiquidacao: '2027-03-11' }), DAY);
    expect(figuresIn(memory.shown('a'))).toEqual(['SETTLED', 11_000, '2027-03-11', 10_000]);
    expect(memory.discrepancies('a')).toEqual([]);
  });

  test('that takes back a settlement which was reported, and which VeFlow then confirmed, is a step back', () => {
    const memory = after([list(OPEN, 100), report('SETTLED', 100), third(PAID, 100)]);
    memory.answer(list(UNPAID, 100), DAY);
    expect([memory.shown('a').status, stepsBack(memory, 'a').length]).toEqual(['SETTLED', 1]);
  });

  test('with a higher status than was reported is inconsistent', () => {
    const memory = after([list(OPEN, 100), report('PARTIALLY_SETTLED', 40)]);
    expect([DAY, 2 * DAY].map((second) => memory.answer(list(PAID, 100), second))).toEqual([true, false]);
    expect(memory.shown('a')).toMatchObject({ status: 'PARTIALLY_SETTLED', receivedCents: 4000 });
    expect(memory.discrepancies('a')).toContainEqual(
      expect.objectContaining({ reason: 'OTHER_STATUS', statedStatus: 'SETTLED' }),
    );
  });

  test('does not bring back a settlement whose reversal was accepted', () => {
    const memory = settled();
    memory.apply(third(UNPAID), DAY, { accepted: true });
    memory.answer(list(PAID, 100, paying(90)), 2 * DAY);
    expect(memory.shown('a')).toMatchObject({ status: 'UNSETTLED', receivedCents: 0 });
    expect(memory.discrepancies('a')).toContainEqual(expect.objectContaining({ reason: 'OTHER_STATUS' }));
  });

  test('changes data only along with something else', () => {
    const memory = after([list(OPEN, 100, { nota: 'old' })]);
    const noted = (reais) => ({
      ...list(OPEN, reais, { nota: 'new' }),
      contrato: listing(2, [], { nota: 'new' }).contrato,
    });
    expect(memory.answer(noted(100))).toBe(false);
    memory.answer(noted(90));
    expect([memory.shown('a'), memory.shown()].map(({ data }) => JSON.stringify(data).includes('new'))).toEqual([
      true,
      false,
    ]);
  });
});
