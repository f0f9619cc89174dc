import { expect, test } from 'vitest';
import { viewOfUr } from '../../../domain/positions/view.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { lastIdAt } from '../../../domain/values/ids.ts';
import { baseFromFormat3 } from '../../../lambdas/upgrade/format-3.ts';

const idOn = (day) => lastIdAt(Date.parse(`2025-${day}T15:00Z`));
const terms = { dueDate: '2025-10-30', amountCents: 10_000 };
const [OPEN, PART, PAID] = [
  ['09-01', null, 0],
  ['10-30', 'PARTIALLY_SETTLED', 2500],
  ['11-04', 'SETTLED', 10_000],
];

/** The payments of a settled UR in a base of 0.3.0, whose data says that it was paid on 30 October. */
function paymentsAfter(steps, byType3, settled) {
  const state = {
    status: 'SETTLED',
    data: { text: '{"dataPagamento":"2025-10-30"}', byType3, settled },
    terms: { values: terms, sinceStatus: [] },
    contract: {},
    removed: false,
    steps: steps.map(([day, status, receivedCents]) => {
      return { ...terms, day: `2025-${day}`, status, receivedCents, released: false, webhookId: idOn(day) };
    }),
  };
  const through = idOn('11-30');
  const base = { through, snapshots: { resource: [], urs: [['a', [{ rank: through, state }]]] } };
  const [[, [upgraded]]] = baseFromFormat3({ collection: 'contracts', id: 'c' }, base, createReaders()).snapshots.urs;
  return viewOfUr(upgraded.state).payments.map(({ day, cents }) => `${cents / 100} on ${day.slice(5)}`);
}

const DATE = ['dataPagamento'];

test.each([
  ['moves the settlement that it came with', [OPEN, PAID], DATE, DATE, ['100 on 10-30']],
  ['or that a list gave it for', [OPEN, PAID], [], [], ['100 on 10-30']],
  ["but not if it is an earlier payment's", [OPEN, PART, PAID], [], [], ['25 on 10-30', '75 on 11-04']],
  ['nor if it came with a lower status', [OPEN, PAID], DATE, [], ['100 on 11-04']],
])("a date in a base's data %s", (_, steps, byType3, settled, expected) => {
  expect(paymentsAfter(steps, byType3, settled)).toEqual(expected);
});
