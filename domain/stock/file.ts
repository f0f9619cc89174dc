import { hash } from 'node:crypto';
import { CUSTODIAN_HEADINGS, type FileColumns, type Layout } from '../tables/headings.ts';
import { TABLE_LIMITS } from '../tables/limits.ts';
import { refusal } from '../tables/refusal.ts';
import { isTotal, readEach, readTable } from '../tables/table.ts';
import { unpacked } from '../tables/unpack.ts';
import { dueDayOf } from '../values/calendar.ts';
import { companyOf } from '../values/ids.ts';
import { clipped } from '../values/shown.ts';
import { headingsOf } from '../words/words.ts';
import { STOCK_VALUES, type StockSums, type StockValues, sumKeyOf } from './stock.ts';

// A custodian's stock, as sums. Its ids are not VeFlow's, so no row is kept apart.

const { merchant, merchantName, acquirer, acquirerName, dueDate, amountCents } = CUSTODIAN_HEADINGS;

const COLUMNS = {
  merchant: headingsOf('merchant'),
  merchantName: headingsOf('merchantName'),
  acquirer: headingsOf('acquirer'),
  acquirerName: headingsOf('acquirerName'),
  dueDate: headingsOf('dueDate', 'Data de vencimento'),
  nominalCents: headingsOf('nominalCents'),
  purchaseCents: headingsOf('purchaseCents', 'Valor aquisição', 'Valor de compra'),
  presentCents: headingsOf('presentCents'),
  provisionCents: headingsOf('provisionCents', 'Valor PDD', 'PDD total', 'PDD'),
  day: ['Data referência', 'Data de referência', 'Reference date'],
};

/** A custodian's heading comes first, so that its adjusted due date is preferred. */
export const STOCK_LAYOUT: Layout<keyof typeof COLUMNS> = {
  columns: { ...COLUMNS, merchant: [], acquirer: [], dueDate: [], nominalCents: [] },
  fallbacks: {
    merchantName,
    acquirerName,
    merchant: [...merchant, ...COLUMNS.merchant],
    acquirer: [...acquirer, ...COLUMNS.acquirer],
    dueDate: [...dueDate, ...COLUMNS.dueDate],
    nominalCents: [...amountCents, ...COLUMNS.nominalCents],
  },
  needed: ['merchant', 'acquirer', 'dueDate', 'nominalCents'],
};

export interface StockFile extends StockSums {
  readonly day: string;
  readonly rows: number;
  readonly totals: StockValues;
  readonly columns: FileColumns;
  /** Of the table itself, however it was compressed. */
  readonly sha256: string;
}

/** Throws a `TableRefusal` that names every bad row. */
export async function readStockFile(sent: Uint8Array, given: string | undefined, today: string): Promise<StockFile> {
  const bytes = await unpacked(sent);
  const table = await readTable(bytes, STOCK_LAYOUT, TABLE_LIMITS.unpackedBytes);
  const rows = table.rows.filter((row) => !isTotal(row, 'dueDate'));
  if (rows.length === 0) throw refusal('NO_ROWS');

  const noValues = (): StockValues => ({
    nominalCents: 0,
    purchaseCents: table.has('purchaseCents') ? 0 : null,
    presentCents: table.has('presentCents') ? 0 : null,
    provisionCents: table.has('provisionCents') ? 0 : null,
  });
  const [totals, merchants, sums, names] = [
    noValues(),
    new Map<string, StockValues>(),
    new Map<string, number>(),
    new Map<string, string>(),
  ];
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
      const cents =
        name === 'nominalCents' ? nominalCents : (row.cents(name) ?? (name === 'provisionCents' ? 0 : row.lacks(name)));
      for (const values of [totals, own]) values[name] = (values[name] ?? 0) + cents;
    }
  });

  if (!day) throw refusal('NEEDS_DAY');
  if (day >= today) throw refusal('DAY_NOT_OVER', { value: day });
  return {
    day,
    rows: rows.length,
    totals,
    sums: [...sums],
    merchants: [...merchants],
    names: [...names],
    columns: table.columns,
    sha256: hash('sha256', bytes),
  };
}
