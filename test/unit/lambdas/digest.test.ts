import { expect, test } from 'vitest';
import { untoldCashIn } from '../../../lambdas/digest/news.ts';
import { windowOf } from '../../../lambdas/digest/window.ts';
import { DIGEST_WORDS } from '../../../lambdas/digest/words.ts';

test('an event of 0.3.0, which has no payments, counts on the day of its time in São Paulo', () => {
  const window = windowOf('2027-03-16', Date.parse('2027-03-16T11:00Z'));
  const cashOf = (previousReceivedCents, receivedCents) =>
    untoldCashIn({ time: '2027-03-16T01:00:00Z', data: { previousReceivedCents, receivedCents } }, window);
  expect([...cashOf(null, 500), ...cashOf(500, 0)]).toEqual([
    { day: '2027-03-15', cents: 500, isReversal: false },
    { day: '2027-03-15', cents: -500, isReversal: true },
  ]);
});

test.each(Object.values(DIGEST_WORDS))('a subject is ASCII, as SNS demands', ({ subject, needsAttention }) => {
  expect(subject('15/03/2027') + needsAttention).toMatch(/^[ -~]+$/);
});
