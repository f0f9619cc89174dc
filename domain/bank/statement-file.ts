import { type FileColumns, plain } from '../tables/headings.ts';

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

/** A credit or a debit, as the sign of its cents. */
export type Side = 1 | -1;

/** The side that a mark such as `D`, `(-)`, `Crédito` or `Saídas` names. */
export function sideIn(text: string): Side | undefined {
  if (/^(c|cr|cred|credit|creditos?|entradas?)$/.test(plain(text)) || text === '(+)') return 1;
  if (/^(d|db|deb|debit|debitos?|saidas?)$/.test(plain(text)) || text === '(-)') return -1;
  return undefined;
}

/** The credits or the debits, as a sum that is never below 0. */
export const sumOf = (lines: readonly { readonly cents: number }[], side: Side): number =>
  lines.reduce((sum, { cents }) => sum + Math.max(0, side * cents), 0);

// What a statement's texts mean, in any format.

const LONGEST_DESCRIPTION = 300;

/** All that the bank says of a line. A part that another repeats, as a NAME often does a MEMO, is left out. */
export function descriptionOf(texts: readonly string[]): string {
  let description = '';
  for (const text of texts) {
    const part = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (part.startsWith(description)) description = part;
    else if (!` ${description} `.includes(` ${part} `)) description = `${description} ${part}`.trim();
    description = description.slice(0, LONGEST_DESCRIPTION);
  }
  return description.toWellFormed();
}

/** No word may be others joined, as `cc` is `c` twice, or matching could take exponential time. */
const BALANCE_WORDS =
  `a ant anterior ap apl aplic aplicacao atual aut automatica automaticas bloq bloqueado c conta corrente cta
  da de dia diario disponivel do em facil final inicial invest liberar mais movimentacao na no parcial periodo total`.split(
    /\s+/,
  );

const BALANCE = new RegExp(`^(saldo|sdo)(${BALANCE_WORDS.join('|')})*$`);

/** Such as `Saldo Anterior` or `S A L D O`. Any other word makes it a movement, as in `SALDO REMANESCENTE CIELO`. */
export const isBalance = (text: string): boolean => text.length <= 60 && BALANCE.test(plain(text).replace(/\d/g, ''));

/** `0012.345-6` as `123456`. One that is masked, or that Excel has turned into `1,2E+12`, is none. */
export function accountNumberOf(text = ''): string | undefined {
  const bare = text.replace(/[\s./-]/g, '').toUpperCase();
  return /^\d{1,30}X?$/.test(bare) ? bare.replace(/^0+/, '') || undefined : undefined;
}
