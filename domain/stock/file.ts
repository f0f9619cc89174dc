import { hash } from 'node:crypto';
import { CUSTODIAN_HEADINGS, type Layout } from '../tables/headings.ts';
import { TABLE_LIMITS } from '../tables/limits.ts';
import { readEach, refusal } from '../tables/refusal.ts';
import { isTotal, readTable } from '../tables/table.ts';
import { unpacked } from '../tables/unpack.ts';
import { dueDayOf } from '../values/calendar.ts';
import { companyOf } from '../values/ids.ts';
import { clipped } from '../values/shown.ts';
import { headingsOf } from '../words/words.ts';
import { STOCK_VALUES, type StockSums, type StockValues, sumKeyOf } from './stock.ts';

// A custodian's stock, as sums. Its ids are not VeFlow's, so no row is kept apart.

const COLUMNS = {
  merchantName: headingsOf('merchantName'),
  acquirerName: headingsOf('acquirerName'),
  purchaseCents: headingsOf('purchaseCents', 'Valor aquisição', 'Valor de compra'),
  presentCents: headingsOf('presentCents'),
  provisionCents: headingsOf('provisionCents', 'Valor PDD', 'PDD total', 'PDD'),
  day: ['Data referência', 'Data de referência', 'Reference date'],
};

/** A custodian's heading comes first, so that its adjusted due date is preferred. */
const FALLBACKS = {
  merchantName: CUSTODIAN_HEADINGS.merchantName,
  acquirerName: CUSTODIAN_HEADINGS.acquirerName,
  merchant: [...CUSTODIAN_HEADINGS.merchant, ...headingsOf('merchant')],
  acquirer: [...CUSTODIAN_HEADINGS.acquirer, ...headingsOf('acquirer')],
  dueDate: [...CUSTODIAN_HEADINGS.dueDate, ...headingsOf('dueDate', 'Data de vencimento')],
  nominalCents: [...CUSTODIAN_HEADINGS.amountCents, ...headingsOf('nominalCents')],
};

export const STOCK_LAYOUT: Layout<keyof typeof COLUMNS | keyof typeof FALLBACKS> = {
  columns: COLUMNS,
  fallbacks: FALLBACKS,
  needed: ['merchant', 'acquirer', 'dueDate', 'nominalCents'],
};

/** Throws a `TableRefusal` that names every bad row. */
export async function readStockFile(sent: Uint8Array, given: string | undefined, today: string) {
  const bytes = await unpacked(sent);
  const table = await readTable(bytes, STOCK_LAYOUT, TABLE_LIMITS.unpackedBytes);
  const rows = table.rows.filter((row) => !isTotal(row, 'dueDate'));
  if (rows.length === 0) throw refusal('NO_ROWS');

  const zeroIfThere = (name: keyof StockValues) => (table.has(name) ? 0 : null);
  const noValues = () => Object.fromEntries(STOCK_VALUES.map((name) => [name, zeroIfThere(name)])) as StockValues;
  const [totals, merchants] = [noValues(), new Map<string, StockValues>()];
  const [sums, names] = [new Map<string, number>(), new Map<string, string>()];
  let day = given;

  readEach(rows, (row) => {
    const stated = row.day('day');
    day ??= stated;
    if (stated && stated !== day) throw row.refusal('OTHER_DAY', 'day', day);
    const [merchant = '', acquirer = ''] = (['merchant', 'acquirer'] as const).map((party) => {
      const company = companyOf(row.cnpj(party) ?? row.lacks(party));
      const name = !names.has(company) && row.text(`${party}Name`);
      if (name) names.set(company, clipped(name, 200));
      return company;
    });
    const key = sumKeyOf(merchant, acquirer, dueDayOf(row.day('dueDate') ?? row.lacks('dueDate')));
    const nominalCents = row.cents('nominalCents') ?? row.lacks('nominalCents');
    if (nominalCents < 0) throw row.refusal('NEGATIVE', 'nominalCents');
    sums.set(key, (sums.get(key) ?? 0) + nominalCents);

    const own = merchants.get(merchant) ?? noValues();
    merchants.set(merchant, own);
    for (const name of STOCK_VALUES.filter(table.has)) {
      // Custodians leave a provision of nothing empty. Any other gap would make the sum a guess.
      const cents = row.cents(name) ?? (name === 'provisionCents' ? 0 : row.lacks(name));
      for (const values of [totals, own]) values[name] = (values[name] ?? 0) + cents;
    }
  });

  if (!day) throw refusal('NEEDS_DAY');
  if (day >= today) throw refusal('DAY_NOT_OVER', { value: day });
  const kept: StockSums = { sums: [...sums], merchants: [...merchants], names: [...names] };
  // The digest is that of the table itself, so that it is the same stock however it was compressed.
  return { day, rows: rows.length, totals, ...kept, columns: table.columns, sha256: hash('sha256', bytes) };
}
