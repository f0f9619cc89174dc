import { columnsOf, GIVEN_COLUMNS } from '../spreadsheets/columns.ts';
import type { Words } from '../words/words.ts';
import type { StockDifferenceView, StockView } from './api.ts';
import { STOCK_VALUES } from './stock.ts';

export const STOCK_COLUMNS = columnsOf<StockView>('stockId', 'day', 'rows', ...STOCK_VALUES, ...GIVEN_COLUMNS);

export function causeOfDifference(
  one: StockDifferenceView,
  { stockCauses }: Words,
  dayText = (day: string) => day,
): string | null {
  if (!one.merchant) return stockCauses.noMerchant;
  if (!one.acquirer) return stockCauses.noAcquirer;
  if (!one.dueDay) return stockCauses.noDueDate;
  if (one.otherDueDay) return stockCauses.otherDate(dayText(one.otherDueDay));
  if (one.bookCents === 0) return stockCauses.theirsAlone;
  return one.stockCents === 0 ? stockCauses.oursAlone : null;
}

type Sums = Pick<StockDifferenceView, 'bookCents' | 'stockCents'>;

export const DIFFERENCE_SUMS = columnsOf<Sums>('bookCents', 'stockCents', {
  field: 'differenceCents',
  value: (one) => one.stockCents - one.bookCents,
});

export const DIFFERENCE_COLUMNS = columnsOf<StockDifferenceView>(
  'merchant',
  'merchantName',
  'acquirer',
  'acquirerName',
  'dueDay',
  ...DIFFERENCE_SUMS,
  { field: 'cause', value: causeOfDifference },
);
