// How long the reports and a close take as the book grows, on the local runtime.
import assert from 'node:assert/strict';
import { streamXlsxRows } from 'hucre/xlsx';
import { closeMonth } from '../../client/close.ts';
import { boundsOf, dayInSaoPaulo, monthBefore } from '../../domain/values/calendar.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { heading, medianSeconds, report, sum } from './figures.ts';
import { dynamoCallsDuring, itemsIn, readUnitsOf } from './meter.ts';
import { releasedSeconds } from './released.ts';
import { statementOf } from './statement.ts';

const today = dayInSaoPaulo(Date.now());
const month = monthBefore(today.slice(0, 7));
const days = boundsOf(month);
const owed = ({ upcomingCents, overdueCents }) => upcomingCents + overdueCents;
const fill = ({ aws, settings }, options) =>
  fillBook(aws, settings.TABLE_NAME, { today, chunksOnly: true, ...options });

async function besideFinished() {
  const [alone, beside] = [await startLocal(), await startLocal()];
  const reportsOf = ({ api }) => ({
    "A month's roll-forward": () => api.get('/roll-forward', { ...days, groupBy: 'day' }),
    "A page of a month's journal": () => api.list('/journal', days, 100),
    "A month's breaks": () => api.list('/bank/breaks', days),
  });
  await fill(beside, { contracts: 9000, yearsAgo: 3, missed: 0 });
  for (const local of [alone, beside]) {
    const payments = [];
    await fill(local, { contracts: 1000, onPayment: (one) => one.day.startsWith(month) && payments.push(one) });
    await local.api.post('/statements', { ...days, body: statementOf(payments, 5000) });
  }
  const items = new Map([
    [alone, await itemsIn(alone)],
    [beside, await itemsIn(beside)],
  ]);

  heading('The book: 100,000 URs alone, and beside 900,000 that are long finished');
  for (const name of Object.keys(reportsOf(alone))) {
    const [answers, units] = [[], []];
    for (const local of [alone, beside]) {
      const calls = await dynamoCallsDuring(async () => answers.push(await reportsOf(local)[name]()));
      const reads = calls.filter(({ operation }) => /Query|Get/.test(operation));
      units.push(sum(reads.map((call) => readUnitsOf(items.get(local), call))));
    }
    const figuresOf = ({ totals, items }) => totals ?? items.map(({ day, bankCents }) => [day, bankCents]);
    assert.deepEqual(...answers.map(figuresOf));
    const seconds = await medianSeconds({ alone: reportsOf(alone)[name], beside: reportsOf(beside)[name] }, 15);
    const isMet = seconds.beside <= 1.5 * seconds.alone && units[1] <= 1.5 * units[0];
    const figure = `${seconds.alone.toFixed(3)} and ${seconds.beside.toFixed(3)} s, ${units.join(' and ')} read units`;
    report(name, figure, '1.5 times', isMet);
  }
  await Promise.all([alone.stop(), beside.stop()]);
}

async function timed(work) {
  const started = performance.now();
  return { answer: await work(), seconds: (performance.now() - started) / 1000 };
}

async function ofSize(contracts) {
  const local = await startLocal();
  const { api } = local;
  const truth = await fill(local, { contracts });
  const { totals } = await api.get('/book', { groupBy: 'month' });
  assert.deepEqual([totals.urs, totals.receivedCents, owed(totals)], Object.values(truth));

  const seconds = await medianSeconds(
    {
      today: () => api.get('/book', { groupBy: 'month' }),
      past: () => api.get('/book', { groupBy: 'month', today: days.to }),
      acquirers: () => api.get('/book', { groupBy: 'acquirer' }),
      roll: () => api.get('/roll-forward', { ...days, groupBy: 'day' }),
    },
    5,
  );

  const { answer, seconds: close } = await timed(() => closeMonth(api, month, 'en', {}));
  const rows = await Array.fromAsync(
    streamXlsxRows(await answer.file.bytes(), { sheet: 'Open URs' }),
    ({ values }) => values,
  );
  const inSheet = sum(rows.slice(1).map((row) => Math.round(row[rows[0].indexOf('Owed (R$)')] * 100)));
  const owedThen = owed((await api.get('/book', { today: days.to })).totals);
  assert.deepEqual([answer.close.closingCents, inSheet], [owedThen, owedThen]);

  const closerMb = local.functions.closer.peakMemoryMb();
  await local.stop();
  return { ...seconds, close, closerMb };
}

await besideFinished();

const [released, small, large] = [releasedSeconds(), await ofSize(1000), await ofSize(10_000)];
const both = (name) => `${small[name].toFixed(2)} and ${large[name].toFixed(2)} s`;
heading('The book: 100,000 URs, and a million');
report("0.4.0's totals of 100,000", `${released.toFixed(2)} s`);
report("Today's totals", both('today'), '1.5 times that', small.today <= 1.5 * released);
report('A past day', both('past'));
report("Today's totals by acquirer", both('acquirers'));
report("A month's roll-forward", both('roll'));
report('A close that is kept', both('close'), '11 times', large.close <= 11 * small.close);
const { memoryMb } = SIZES.closer;
const peaks = `${small.closerMb.toFixed(0)} and ${large.closerMb.toFixed(0)} MB`;
report('Peak memory of the closer', peaks, `under ${memoryMb}`, large.closerMb < memoryMb);
