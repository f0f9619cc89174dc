import { describe, expect, test } from 'vitest';
import { entriesOf } from '../../../domain/positions/rules/journal.ts';
import { stepsOf } from '../../../domain/positions/rules/timeline.ts';
import { figuresOf } from '../../../domain/positions/rules/ur.ts';
import { viewOfUr } from '../../../domain/positions/view.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { datedLife, dayAfter, FIGURES } from '../../support/dated-life.ts';
import { paidLife } from '../../support/paid-life.ts';
import { plainBank, trueLines } from '../../support/plain-bank.ts';
import { foldReceived, openOn } from '../../support/plain-fold.ts';
import { runs, seeded } from '../../support/random.ts';

// The merge rules alone, against lives whose truth is known.

const readers = createReaders();

const lifeOf = (random) => datedLife(random, 'c', { days: 3 + random.below(30), hasReversals: true });

/** Each day's figures that do not sum to 0. */
function byDay(moves) {
  const sums = [...Map.groupBy(moves, ({ day }) => day)].flatMap(([day, all]) =>
    FIGURES.map((name) => [day, name, all.reduce((sum, { moved }) => sum + (moved[name] ?? 0), 0)]),
  );
  return sums.filter(([, , cents]) => cents !== 0).sort();
}

test('with nothing lost and each reversal accepted, the journal is the true one', () => {
  for (const seed of runs(200)) {
    const life = lifeOf(seeded(seed));
    const received = life.notifications.map((one) => ({ ...one, accepted: one.isReversal }));
    const { urs } = foldReceived(readers, received);
    for (const { id, events } of life.urs) {
      expect(
        byDay(entriesOf(stepsOf(urs.get(id))).map((entry) => ({ day: entry.step.day, moved: entry }))),
        `seed ${seed}, ${id}`,
      ).toEqual(byDay(events));
    }
  }
});

const isPayment = ({ kind }) => kind === 'is paid';
const isUnpaid = ({ status }) => status === 'UNSETTLED' || status === 'PARTIALLY_SETTLED';

/**
 * The losses that docs/guarantees.md lists as unnoticed. Each is told from what really happened to a UR: its `events`,
 * those of them whose notification was `lost`, and the notifications `naming` it that arrived.
 */
const UNNOTICED = {
  'all that named it was lost': ({ naming }) => naming.length === 0,

  'a correction or a reversal was lost': ({ events, lost, naming }) =>
    lost.some(({ kind }) => kind === 'is corrected' || kind === 'is reversed') &&
    naming.some(({ at }) => at >= events.find(isPayment).told.at),

  'a payment was lost after it had been called unpaid when due': ({ events, lost, naming }) =>
    lost
      .filter(isPayment)
      .some(({ told }) =>
        events.some(
          (event) =>
            isUnpaid(event) &&
            event.told.at < told.at &&
            naming.some(({ at, day }) => at >= event.told.at && day >= event.dueDate),
        ),
      ),

  'an early payment was lost, and it left before it was due': ({ events, lost }) =>
    lost.some(isPayment) &&
    events.some(({ kind, day }) => kind === 'leaves' && events.some(({ dueDate }) => day < dueDate)),

  'a part payment was lost, and it was then cancelled': ({ events, lost, naming }) =>
    lost.some(isPayment) &&
    events.some(({ kind, told }) => kind === 'is cancelled' && naming.some(({ at }) => at >= told.at)),

  'its settlement arrived with no sum, and the sum or a change of value was lost': ({ events, lost, listStyle }) => {
    const settlement = events.findLast((event) => isPayment(event) && event.status === 'SETTLED');
    if (lost.includes(settlement)) return listStyle === 'lagging';
    return settlement?.hasSum === false && lost.some(({ kind }) => kind === 'is revalued');
  },
};

test('a received amount that a loss makes wrong is a discrepancy or, if the guarantees list the case, a break', () => {
  const met = new Set();
  for (const seed of runs(800)) {
    const random = seeded(seed);
    const { notifications, urs, lastDay, listStyle } = lifeOf(random);
    const lossOdds = random.pick([0, 0.1, 0.25, 0.5]);
    const arrived = notifications.filter(() => !random.chance(lossOdds));
    const folded = foldReceived(readers, arrived);

    for (const { id, received, events } of urs.filter(({ dueDate }) => dueDate <= lastDay)) {
      const held = folded.urs.get(id);
      if ((held ? figuresOf(held).receivedCents : 0) === received) continue;
      // A week is longer than any run of days without banking.
      if (held && openOn(dayAfter(lastDay, 7), held, readers).length > 0) continue;
      const lost = events.filter(({ told }) => !arrived.includes(told));
      const naming = arrived.filter(({ names }) => names.includes(id));
      const name = Object.keys(UNNOTICED).find((one) => UNNOTICED[one]({ events, lost, naming, listStyle }));
      const story = events.map((event) => `${event.day} ${event.kind}${lost.includes(event) ? ' (lost)' : ''}`);
      expect(name, `seed ${seed}, ${id}, ${listStyle} lists: ${story.join(', ')}`).toBeDefined();
      met.add(name);
      // The bank has the true payments, whatever VeFlow said.
      const paid = urs.flatMap((ur) =>
        ur.events.flatMap(({ day, moved }) => (moved.receivedCents ? { ...ur, day, cents: moved.receivedCents } : [])),
      );
      const { breaks } = plainBank({ c: folded }, [{ from: '2025-01-01', to: '2025-12-31', lines: trueLines(paid) }]);
      const { acquirer } = urs.find((ur) => ur.id === id);
      expect(
        breaks.filter((one) => one.acquirer === acquirer),
        `seed ${seed}, ${id}: ${name}`,
      ).not.toEqual([]);
    }
  }
  expect(met).toEqual(new Set(Object.keys(UNNOTICED)));
});

describe('a reversal', () => {
  const listed = (status) => contractUpdated('c', LIFE[2], [ur('a', { status, valorGarantido: 100 })]);
  const told = (status, valorLiquidado) => ursReconciled('c', [{ guid: 'a', status, valorLiquidado }]);
  const reversal = told('Não liquidada');

  /** What the UR has received, and whether it has a step back, after a body a day. */
  function after(bodies, accepted) {
    const at = (index) => Date.parse('2025-03-03T12:00Z') + index * 86_400_000;
    const received = bodies.map((body, index) => ({ at: at(index), body, accepted: body === accepted || undefined }));
    const held = foldReceived(readers, [{ at: at(-1), body: listed() }, ...received]).urs.get('a');
    return [
      figuresOf(held).receivedCents,
      openOn('2025-04-01', held, readers).some(({ kind }) => kind === 'STEP_BACK'),
    ];
  }

  test.each([
    ['a list repeats the settlement', [told('Liquidada'), reversal, listed('Liquidada')], 10_000],
    ['the rest is cancelled', [told('Liquidada parcialmente', 40), reversal, told('Cancelada')], 4000],
    [
      'a second settlement names no sum, and the first was short',
      [told('Liquidada', 90), reversal, told('Liquidada')],
      9000,
    ],
  ])('stays open when %s', (_, bodies, receivedCents) => {
    expect(after(bodies)).toEqual([receivedCents, true]);
  });

  test.each([
    ['a type 3 settles it again in full', [told('Liquidada', 100), reversal, told('Liquidada')], 10_000],
    ['a type 3 names the new sum', [told('Liquidada', 90), reversal, told('Liquidada', 80)], 8000],
    ['the lists that went back go forward again', ['Liquidada', 'Não liquidada', 'Liquidada'].map(listed), 10_000],
  ])('closes when %s', (_, bodies, receivedCents) => {
    expect(after(bodies)).toEqual([receivedCents, false]);
  });

  test('that is accepted is not undone by lists that go on as before, but by one that has news', () => {
    expect(after([listed('Liquidada'), reversal, listed('Liquidada')], reversal)).toEqual([0, false]);
    const bodies = [listed('Liquidada'), reversal, listed('Não liquidada'), listed('Liquidada')];
    expect(after(bodies, reversal)).toEqual([10_000, false]);
  });
});

test('wherever late, undated, wrong, repeated and overtaken news said enough, the payments are the true ones', () => {
  for (const seed of runs(1000)) {
    const { payments, notifications } = paidLife(seeded(seed));

    const shown = viewOfUr(foldReceived(readers, notifications).urs.get('a')).payments;

    expect(shown, `seed ${seed}`).toMatchObject(
      payments.map(({ day, cents, isDated }) => (isDated ? { day, cents } : { cents, dayFrom: 'GUESS' })),
    );
  }
});
