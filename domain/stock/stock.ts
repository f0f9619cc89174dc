import type { Given } from '../values/decision.ts';
import { compare, notVoid } from '../values/lists.ts';

export const STOCK_VALUES = ['nominalCents', 'purchaseCents', 'presentCents', 'provisionCents'] as const;

/** Each is null if the file has no such column. */
export type StockValues = { nominalCents: number } & Record<
  Exclude<(typeof STOCK_VALUES)[number], 'nominalCents'>,
  number | null
>;

/** What is kept of a stock's rows. A merchant or an acquirer is the first eight characters of its CNPJ. */
export interface StockSums {
  /** The nominal value, by `sumKeyOf`. */
  readonly sums: readonly (readonly [key: string, cents: number])[];
  readonly merchants: readonly (readonly [merchant: string, StockValues])[];
  readonly names: readonly (readonly [company: string, name: string])[];
}

/** What a UR lacks is empty. */
export const sumKeyOf = (merchant: string, acquirer: string, dueDay: string): string =>
  `${merchant}.${acquirer}.${dueDay}`;

/** That of the latest day, and of several such the last to come. */
export const latestStock = <Stock extends Given & { day: string }>(stocks: readonly Stock[]): Stock | undefined =>
  notVoid(stocks)
    .sort((a, b) => compare(a.day, b.day))
    .at(-1);
