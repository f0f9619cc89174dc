// How long a month's breaks take on a book of 100,000 URs, on the local runtime.

import assert from 'node:assert/strict';
import { boundsOf, dayInSaoPaulo, monthBefore } from '../../domain/values/calendar.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { heading, medianSeconds, report } from './figures.ts';
import { releasedBreakSeconds } from './released.ts';
import { statementOf } from './statement.ts';

const today = dayInSaoPaulo(Date.now());
const month = boundsOf(monthBefore(today.slice(0, 7)));

const released = releasedBreakSeconds();
const local = await startLocal();
const { api } = local;
try {
  const payments = [];
  const onPayment = (payment) => payment.day >= month.from && payment.day <= month.to && payments.push(payment);
  const table = outputAt(local.outputs, OUTPUTS.table);
  await fillBook(localClientConfig(local.awsEndpoint), table, { contracts: 1000, today, chunksOnly: true, onPayment });

  async function measure(lines) {
    const { statementId, newLines } = await api.post('/statements', { ...month, body: statementOf(payments, lines) });
    assert.deepEqual([newLines, (await api.list('/bank/breaks', month)).items.length], [lines, 10]);
    const seconds = await medianSeconds(
      {
        roll: () => api.get('/roll-forward', { ...month, groupBy: 'day' }),
        breaks: () => api.list('/bank/breaks', month),
      },
      9,
    );
    await api.post('/statements/{id}/void', { id: statementId, body: { reason: 'Measured' } });
    return seconds;
  }
  const [few, many] = [await measure(5000), await measure(50_000)];

  heading('The bank');
  const against = `${few.breaks.toFixed(2)} s against ${few.roll.toFixed(2)} s`;
  report("A month's breaks with 5,000 lines, and its roll-forward", against, 'twice', few.breaks <= 2 * few.roll);
  report('With 50,000 lines', `${many.breaks.toFixed(2)} s`, '11 times', many.breaks <= 11 * few.breaks);
  for (const [place, { breaks }] of [few, many].entries()) {
    const both = `${breaks.toFixed(2)} s against ${released[place].toFixed(2)} s`;
    report(
      `With ${['5,000', '50,000'][place]} lines, and in 0.4.0`,
      both,
      '1.5 times',
      breaks <= 1.5 * released[place],
    );
  }
} finally {
  await local.stop();
}
