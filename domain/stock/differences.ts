import { z } from 'zod';
import { type BookRow, stepOn } from '../book/row.ts';
import { owedOn } from '../positions/rules/journal.ts';
import { dueDayOf } from '../values/calendar.ts';
import { companyOf } from '../values/ids.ts';
import { remembered } from '../values/lists.ts';
import { type StockSums, sumKeyOf } from './stock.ts';

const company = z.string().nullable().describe('The first eight characters of its CNPJ. Null for URs that lack one');

export const differenceSchema = z
  .object({
    differenceId: z.string(),
    merchant: company,
    merchantName: z.string().nullable(),
    acquirer: company,
    acquirerName: z.string().nullable(),
    acquirerCnpj: z.string().nullable().describe('As the book has it'),
    dueDay: z.iso.date().nullable(),
    bookCents: z.int(),
    stockCents: z.int(),
    otherDueDay: z.iso.date().nullable().describe('The one day on which the other side alone has this same sum'),
  })
  .meta({ id: 'StockDifference' });

type StockDifference = z.infer<typeof differenceSchema>;

/** Lays the book's rows, as they are offered, beside a stock. What the book was owed, plus the differences, is the stock's nominal value. */
export function stockComparison(day: string, stock: StockSums) {
  const [ours, names, cnpjs] = [new Map<string, number>(), new Map(stock.names), new Map<string, string>()];
  const companyFor = remembered(companyOf);
  const nameOf = (company: string) => (company && names.get(company)) || null;

  return {
    offer(row: BookRow): void {
      const step = stepOn(row, day);
      const cents = step && owedOn(step);
      if (!cents) return;
      const [merchant, acquirer] = [companyFor(row.merchant ?? ''), companyFor(row.acquirer ?? '')];
      const key = sumKeyOf(merchant, acquirer, step.dueDate ? dueDayOf(step.dueDate) : '');
      ours.set(key, (ours.get(key) ?? 0) + cents);
      if (row.merchantName) names.set(merchant, row.merchantName);
      if (row.acquirerName) names.set(acquirer, row.acquirerName);
      if (row.acquirer) cnpjs.set(acquirer, row.acquirer);
    },

    /** Once all rows have been offered. The differences are in order of their ids. */
    result() {
      const theirs = new Map(stock.sums);
      const keys = [...new Set([...ours.keys(), ...theirs.keys()])].sort();
      const differing = keys.filter((key) => (ours.get(key) ?? 0) !== (theirs.get(key) ?? 0));
      const differences = differing.map((differenceId): StockDifference => {
        const [merchant = '', acquirer = '', dueDay = ''] = differenceId.split('.');
        return {
          differenceId,
          merchant: merchant || null,
          merchantName: nameOf(merchant),
          acquirer: acquirer || null,
          acquirerName: nameOf(acquirer),
          acquirerCnpj: cnpjs.get(acquirer) ?? null,
          dueDay: dueDay || null,
          bookCents: ours.get(differenceId) ?? 0,
          stockCents: theirs.get(differenceId) ?? 0,
          otherDueDay: null,
        };
      });
      pairDates(differences);
      const merchants = stock.merchants.map(([merchant, values]) => ({
        merchant,
        merchantName: nameOf(merchant),
        ...values,
      }));
      merchants.sort((a, b) => b.nominalCents - a.nominalCents);
      return { bookCents: ours.values().reduce((sum, cents) => sum + cents, 0), differences, merchants };
    },
  };
}

export type StockComparison = ReturnType<ReturnType<typeof stockComparison>['result']>;

/** A sum that is ours alone on one day and theirs alone on another. With several such, any pairing would be a coincidence. */
function pairDates(differences: readonly StockDifference[]): void {
  const oneSided = differences.filter(({ bookCents, stockCents }) => bookCents === 0 || stockCents === 0);
  const bySum = Map.groupBy(oneSided, (one) => `${one.merchant} ${one.acquirer} ${one.bookCents + one.stockCents}`);
  for (const [first, second, third] of bySum.values()) {
    if (first && second && !third && first.bookCents !== second.bookCents)
      [first.otherDueDay, second.otherDueDay] = [second.dueDay, first.dueDay];
  }
}
