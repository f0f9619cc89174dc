import { expect, test } from 'vitest';
import { changesIn, monthsChanged } from '../../../client/changes.ts';
import { ENTRY_FIGURES } from '../../../domain/positions/statuses.ts';
import { parseJson } from '../../../domain/values/json.ts';

const event = (subject, revision, data) => ({
  subject,
  data: { revision, status: null, previousStatus: null, ...data },
});

test('each event is compared with the one before it of its own subject, and 10.50 is 10.5', () => {
  const changes = changesIn([
    event('a', 1, { status: 'OPEN', removed: false, data: parseJson('{"v":10.50,"x":{"y":1}}') }),
    event('b', 1, { data: { v: 7 } }),
    event('a', 2, { status: 'OPEN', removed: true, data: { v: 10.5, z: 2 } }),
  ]);
  expect(changes.map(({ isFirst }) => isFirst)).toEqual([true, true, false]);
  expect(changes[1].fields).toEqual([{ field: 'data.v', from: null, to: 7 }]);
  expect(changes[2].fields).toEqual([
    { field: 'removed', from: false, to: true },
    { field: 'data.z', from: null, to: 2 },
    { field: 'data.x.y', from: 1, to: null },
  ]);
});

test('without the revision before, only what the event itself says has changed', () => {
  const settled = {
    status: 'SETTLED',
    previousStatus: 'OPEN',
    amountCents: 9,
    receivedCents: 9,
    previousReceivedCents: 0,
  };
  const [, change] = changesIn([event('a', 1, { data: { v: 1 } }), event('a', 3, { ...settled, data: { v: 2 } })]);
  expect(change).toMatchObject({
    isPartial: true,
    fields: [
      { field: 'status', from: 'OPEN', to: 'SETTLED' },
      { field: 'receivedCents', from: 0, to: 9 },
    ],
  });
});

test("an event too large for the sender's fields does not show them as erased", () => {
  expect(changesIn([event('a', 1, { data: { v: 1 } }), event('a', 2, {})])[1]).toMatchObject({
    isPartial: true,
    fields: [],
  });
});

test('payments that an earlier release did not announce are no change, unless the event says so', () => {
  const paid = (day) => [{ day, cents: 9, dayFrom: 'SENDER' }];
  const [payments, older] = [paid('2025-10-30'), event('a', 1, { data: {} })];
  const fieldsAfter = (previousPayments) =>
    changesIn([older, event('a', 2, { data: {}, payments, previousPayments })])[1].fields;
  expect(fieldsAfter(payments)).toEqual([]);
  expect(fieldsAfter(paid('2025-11-03'))).toEqual([{ field: 'payments', from: paid('2025-11-03'), to: payments }]);
});

test('the days of several dry runs are summed by month, and what only changes day is kept apart', () => {
  const none = Object.fromEntries(ENTRY_FIGURES.map((movement) => [movement, 0]));
  const received = (day, receivedCents) => ({ ...none, day, receivedCents });
  expect(
    monthsChanged([
      ...[received('2025-11-03', -100), received('2025-11-04', 30), received('2025-12-01', 5)],
      ...[received('2025-10-30', 70), received('2025-12-01', -5)],
    ]),
  ).toEqual([
    { month: '2025-10', effects: [{ movement: 'receivedCents', cents: 70, redatedCents: 0 }] },
    { month: '2025-11', effects: [{ movement: 'receivedCents', cents: -70, redatedCents: 30 }] },
  ]);
});

test('what was bought back follows what was received, and not what is short', () => {
  const none = Object.fromEntries(ENTRY_FIGURES.map((movement) => [movement, 0]));
  const [{ effects }] = monthsChanged([
    { ...none, day: '2025-11-03', receivedCents: 9, boughtBackCents: 9, shortCents: 1 },
  ]);
  expect(effects.map(({ movement }) => movement)).toEqual(['receivedCents', 'boughtBackCents', 'shortCents']);
});
