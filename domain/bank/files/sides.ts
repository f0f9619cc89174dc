import { plain } from '../../tables/headings.ts';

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
