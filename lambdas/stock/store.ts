import type { StockView } from '../../domain/stock/api.ts';
import { stockComparison } from '../../domain/stock/differences.ts';
import type { StockSums } from '../../domain/stock/stock.ts';
import type { Bucket } from '../aws/bucket.ts';
import { FORMAT, STOCKS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import type { Table } from '../aws/table.ts';
import { givenStore } from '../bank/given.ts';

export function stockStore(table: Table, bucket: Bucket) {
  return {
    ...givenStore<StockView>(table, 'stock', ({ stockId }) => stockId),

    async addFile(stockId: string, file: Uint8Array, { sums, merchants, names }: StockSums): Promise<void> {
      await bucket.put(STOCKS_PREFIX + stockId, file);
      await bucket.put(`${STOCKS_PREFIX}${stockId}.sums`, pack({ format: FORMAT, sums, merchants, names }));
    },

    fileOf: ({ stockId }: StockView) => bucket.get(STOCKS_PREFIX + stockId),

    /** To be offered the book's rows. Differences are never stored, so they follow each correction of the book. */
    comparisonWith: async ({ stockId, day }: StockView) =>
      stockComparison(day, unpack(await bucket.get(`${STOCKS_PREFIX}${stockId}.sums`))),
  };
}

export type StockStore = ReturnType<typeof stockStore>;
