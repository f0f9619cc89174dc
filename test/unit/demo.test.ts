import { expect, test } from 'vitest';
import { readStatementFile } from '../../domain/bank/files/read.ts';
import { createReaders } from '../../domain/senders/readers.ts';
import { boundsOf, periodAfter } from '../../domain/values/calendar.ts';
import { madeUpFund } from '../../tools/demo/made-up-fund.ts';
import { plainBank } from '../support/plain-bank.ts';
import { foldReceived } from '../support/plain-fold.ts';

const readers = createReaders({});

const days = [];
for (let month = '2027-01'; month <= '2030-01'; month = periodAfter(month))
  days.push(...Object.values(boundsOf(month)));

test("on the first and the last day of any month, the demo's statement has its three mishaps and no other", async () => {
  for (const today of days) {
    const { past, statement, lastMonth } = madeUpFund(today);
    const received = past.map(({ day, body }, place) => ({ at: Date.parse(`${day}T15:00Z`) + place, body }));
    const byContract = Map.groupBy(received, ({ body }) => body.contrato.identificador);
    const folded = Object.fromEntries([...byContract].map(([id, all]) => [id, foldReceived(readers, all)]));
    const { period, lines } = await readStatementFile(Buffer.from(statement), today);
    const { breaks } = plainBank(folded, [{ ...period, lines }]);

    expect(period, today).toEqual(boundsOf(lastMonth));
    expect(
      breaks.map(({ bankCents, bookCents, proposals }) => [
        bankCents - bookCents,
        ...proposals.map(({ kind, isClear }) => isClear && kind),
      ]),
      today,
    ).toEqual([[2_500_000], [-273_951], [273_951, 'MOVED'], [150_000, 'PAID']]);
  }
});

test('a second run in the same month sends the same notifications', () => {
  const [first, later] = ['2027-03-01', '2027-03-31'].map(madeUpFund);
  expect([later.past.slice(0, first.past.length), later.statement]).toEqual([first.past, first.statement]);
});
