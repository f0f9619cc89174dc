import type { StockView } from '../stock/api.ts';
import { DIFFERENCE_COLUMNS } from '../stock/columns.ts';
import type { StockComparison } from '../stock/differences.ts';
import { STOCK_VALUES } from '../stock/stock.ts';
import type { Words } from '../words/words.ts';
import { columnsOf, type Field, headingOf } from './columns.ts';
import { type Fact, factSheet, tableSheet } from './sheet.ts';
import type { Cell, Sheet } from './xlsx.ts';

/** A month's latest stock, beside the book of its day. */
export type CloseStock = StockView & StockComparison;

/** The bridge from our total to theirs, their values by merchant, and last the differences, which may be many. */
export function stockSheet(stock: CloseStock, words: Words): Sheet {
  const name = words.workbook.sheets.stock;
  const money = (field: Field, cents: number): Fact => [headingOf({ field }, words), ['cents', cents]];
  const bridge = factSheet(name, name, [
    [words.fields.stockId, ['text', stock.stockId]],
    [words.fields.day, ['day', stock.day]],
    money('bookCents', stock.bookCents),
    money(
      'differenceCents',
      stock.differences.reduce((sum, one) => sum + one.stockCents - one.bookCents, 0),
    ),
    money('stockCents', stock.nominalCents),
  ]);
  const byMerchant = columnsOf<CloseStock['merchants'][number]>('merchant', 'merchantName', ...STOCK_VALUES);
  async function* rows() {
    yield* bridge.rows;
    for (const table of [
      tableSheet(name, byMerchant, stock.merchants, words),
      tableSheet(name, DIFFERENCE_COLUMNS, stock.differences, words),
    ]) {
      yield* [[], table.columns.map(({ heading }): Cell => ['heading', heading])];
      yield* table.rows;
    }
  }
  return {
    name,
    columns: DIFFERENCE_COLUMNS.map((_, at) => ({ heading: at === 0 ? name : '', width: at === 1 ? 38 : 24 })),
    rows: rows(),
  };
}
