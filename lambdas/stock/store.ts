import type { StockView } from '../../domain/stock/api.ts';
import type { StockSums } from '../../domain/stock/stock.ts';
import type { Decision } from '../../domain/values/decision.ts';
import type { Bucket } from '../aws/bucket.ts';
import { BANK_PREFIX, FORMAT, STOCKS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Table } from '../aws/table.ts';

// As with the bank's records, nothing here is ever changed. To take a stock back is to add an item that says so.

const STOCKS = `${BANK_PREFIX}stocks`;
const VOID = 'void#';

export const stockFileKey = ({ stockId }: StockView): string => `${STOCKS_PREFIX}${stockId}`;

export function stockStore(table: Table, bucket: Bucket) {
  const add = (sk: string, value: object) =>
    table.put({ pk: STOCKS, sk, packed: pack(value) }, { expression: 'attribute_not_exists(pk)' });

  return {
    /** Oldest first. There is one a day at most, so they are few enough to read them all. */
    async all(): Promise<StockView[]> {
      const items = await Array.fromAsync(table.each<{ packed: Uint8Array }>(between(undefined, STOCKS)));
      const bySk = new Map(items.map(({ sk, packed }) => [sk, packed]));
      return items.flatMap(({ sk, packed }) => {
        const voided = bySk.get(VOID + sk);
        return sk.startsWith(VOID)
          ? []
          : { ...unpack<StockView>(packed), voided: voided ? unpack<Decision>(voided) : null };
      });
    },

    /** Its files go first, so a stock that is listed is whole. */
    async add(stock: StockView, file: Uint8Array, { sums, merchants, names }: StockSums): Promise<void> {
      await bucket.put(stockFileKey(stock), file);
      await bucket.put(`${stockFileKey(stock)}.sums`, pack({ format: FORMAT, sums, merchants, names }));
      await add(stock.stockId, stock);
    },

    sumsOf: async (stock: StockView): Promise<StockSums> => unpack(await bucket.get(`${stockFileKey(stock)}.sums`)),

    void: (stockId: string, decision: Decision) => add(VOID + stockId, decision),
  };
}

export type StockStore = ReturnType<typeof stockStore>;
