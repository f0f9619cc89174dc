import assert from 'node:assert/strict';
import { withQuery } from '../../client/operator-client.ts';
import { dayAfter, trueRoll } from './dated-life.ts';

/** Throws unless the roll-forward of two days has the true figures, and opens and closes with the book of those days. */
export async function expectTrueRoll({ api, request }, urs, filter, from, to) {
  const url = withQuery('/roll-forward', { ...filter, from, to });
  const { totals } = (await request('GET', url)).json();
  assert.deepEqual(totals, trueRoll(urs, from, to), `${url} differs from the truth`);

  async function owedOn(today) {
    const { upcomingCents, overdueCents } = (await api.get('/book', { ...filter, today })).totals;
    return upcomingCents + overdueCents;
  }
  assert.deepEqual(
    [totals.openingCents, totals.closingCents],
    [await owedOn(dayAfter(from, -1)), await owedOn(to)],
    `${url} does not open and close with the book`,
  );
}
