import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useWorld } from '../../support/use-world.ts';

import { storeRecords } from './records.ts';

const { records, pages } = await storeRecords(await useWorld());

const found = async (query) => (await pages(query)).flatMap(({ items }) => items.map(({ webhookId }) => webhookId));

test('any filters, with any page size, give exactly the matching records, newest first', async () => {
  const time = fc.constantFrom(...records.map(({ createdAt }) => createdAt));
  const values = {
    provider: fc.constantFrom('veflow', 'billing_interface'),
    eventType: fc.constantFrom('2', '3', 'PAYMENT_RECEIVED'),
    actionType: fc.constantFrom('UPDATE_CONTRACT', 'PAYMENT_PAID'),
    status: fc.constantFrom('RECEIVED', 'PROCESSED', 'FAILED'),
    outcome: fc.constantFrom('APPLIED', 'UNCHANGED'),
    failureKind: fc.constant('INVALID_PAYLOAD'),
    dismissed: fc.boolean(),
    resource: fc.constantFrom('contracts/c1', 'contracts/~Yy8y'),
    from: time,
    to: time,
  };
  const filters = fc
    .subarray(Object.keys(values), { maxLength: 3 })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, values[name]]))));
  const property = fc.asyncProperty(filters, fc.constantFrom(7, 30, 1000), async ({ from, to, ...exact }, limit) => {
    fc.pre(!(from > to));
    const matching = records.filter((record) => {
      const { externalProvider: provider, externalEventType: eventType, dismissal, createdAt } = record;
      const fields = { ...record, provider, eventType, dismissed: dismissal !== null };
      return (
        !(createdAt < from || createdAt > to) && Object.entries(exact).every(([name, value]) => fields[name] === value)
      );
    });
    expect(await found({ ...exact, from, to, limit })).toEqual(matching.map(({ webhookId }) => webhookId));
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
});

test('an event type is found in either case', async () => {
  const payments = records.filter(({ externalProvider }) => externalProvider === 'billing_interface');
  expect(await found({ eventType: 'payment_received' })).toEqual(payments.map(({ webhookId }) => webhookId));
});

test('a date is a whole day in São Paulo', async () => {
  const dayOf = ({ createdAt }) => new Date(Date.parse(createdAt) - 3 * 3_600_000).toISOString().slice(0, 10);
  const day = dayOf(records[75]);
  expect(await found({ from: day, to: day })).toEqual(
    records.filter((record) => dayOf(record) === day).map(({ webhookId }) => webhookId),
  );
});
