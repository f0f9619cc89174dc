import { expect, test } from 'vitest';
import { bankOfUrs } from '../../support/plain-bank.ts';
import { runs } from '../../support/random.ts';
import { ASSIGNMENTS, scoreOf, trueMonth } from '../../support/true-months.ts';

test('at most one clear proposal in a thousand is wrong, before and after the unknown credits are assigned', () => {
  const months = runs(30).map(trueMonth);

  for (const assignments of [[], ASSIGNMENTS]) {
    const { right, wrong } = scoreOf(months, bankOfUrs, assignments);
    expect(right).toBeGreaterThan(2 * months.length);
    expect(wrong / (right + wrong)).toBeLessThanOrEqual(0.001);
  }
}, 120_000);
