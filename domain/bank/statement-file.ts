import type { FileColumns } from '../tables/headings.ts';

/** One movement of an account. Balances and totals are no lines. */
export interface StatementLine {
  readonly day: string;
  /** Below 0 for a debit. */
  readonly cents: number;
  readonly description: string;
}

export const STATEMENT_FORMATS = ['OFX', 'CNAB', 'CSV', 'XLSX'] as const;

/** What a bank's file says. */
export interface StatementFile {
  readonly format: (typeof STATEMENT_FORMATS)[number];
  /** In one form for every format: its digits and check digit, with no leading zeros. */
  readonly accountNumber?: string;
  /** The period that it states, whether or not that is true of its lines. */
  readonly period?: { readonly from: string; readonly to: string };
  /** The day on which it says that it was made. */
  readonly madeOn?: string;
  /** Only a CSV or an xlsx has any. */
  readonly columns?: FileColumns;
  readonly lines: readonly StatementLine[];
}
