// How long the reports take on books of 100,000 URs and of a million, on the local runtime.
import assert from 'node:assert/strict';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { heading, median, report } from './figures.ts';

const today = dayInSaoPaulo(Date.now());
const to = addDays(`${today.slice(0, 7)}-01`, -1);
const lastMonth = { from: `${to.slice(0, 7)}-01`, to };
const owed = ({ upcomingCents, overdueCents }) => upcomingCents + overdueCents;

async function measure(contracts, runs) {
  const local = await startLocal();
  const { api } = local;
  const table = outputAt(local.outputs, OUTPUTS.table);
  const truth = await fillBook(localClientConfig(local.awsEndpoint), table, { contracts, today, chunksOnly: true });
  const reports = {
    today: () => api.book({ groupBy: 'month' }),
    past: () => api.book({ groupBy: 'month', today: to }),
    roll: () => api.rollForward({ ...lastMonth, groupBy: 'day' }),
    journal: () => api.journal(lastMonth, 100),
  };
  try {
    // This warms the function up.
    const { totals } = await reports.today();
    assert.deepEqual([totals.urs, totals.receivedCents, owed(totals)], Object.values(truth));

    // The reports take turns, so that whatever else the machine does falls on all alike.
    const results = [];
    for (let run = 0; run < runs; run++) {
      for (const [name, ask] of Object.entries(reports)) {
        const started = performance.now();
        results.push({ name, answer: await ask(), seconds: (performance.now() - started) / 1000 });
      }
    }
    const { past, roll, journal, ...rest } = Object.groupBy(results, ({ name }) => name);
    assert.equal(roll[0].answer.totals.closingCents, owed(past[0].answer.totals));
    assert.equal(journal[0].answer.items.length, 100);
    const medians = Object.entries({ past, roll, journal, ...rest }).map(([name, all]) => [
      name,
      median(all.map(({ seconds }) => seconds)),
    ]);
    return { ...Object.fromEntries(medians), peakMb: local.functions.operator.peakMemoryMb() };
  } finally {
    await local.stop();
  }
}

const [small, large] = [await measure(1000, 5), await measure(10_000, 3)];
const both = (name) => `${small[name].toFixed(2)} s and ${large[name].toFixed(1)} s`;
const isNearToday = (name) => [small, large].every((book) => book[name] <= 2.5 * book.today);

heading('The book: 100,000 URs, and a million');
report(
  "Today's totals",
  both('today'),
  'under 1 s, and 11 times that',
  small.today < 1 && large.today <= 11 * small.today,
);
report('A past day', both('past'), "2.5 times today's", isNearToday('past'));
report("A month's roll-forward", both('roll'), "2.5 times today's", isNearToday('roll'));
report('A page of the journal', both('journal'));
report("The function's peak memory", `${small.peakMb.toFixed(0)} MB and ${large.peakMb.toFixed(0)} MB`);
