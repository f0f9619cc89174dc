import { plain } from '../../tables/headings.ts';
import { STATEMENT_LIMITS } from './limits.ts';

// What a statement's texts mean, in any format.

/** All that the bank says of a line. A part that another repeats, as a NAME often does a MEMO, is left out. */
export function descriptionOf(texts: readonly string[]): string {
  let description = '';
  for (const text of texts) {
    const part = text.replace(/\s+/g, ' ').trim();
    if (part.startsWith(description)) description = part;
    else if (!` ${description} `.includes(` ${part} `)) description = `${description} ${part}`.trim();
    description = description.slice(0, STATEMENT_LIMITS.descriptionLength);
  }
  return description.toWellFormed();
}

/** No word may be others joined, as `cc` is `c` twice, or matching could take exponential time. */
const BALANCE_WORDS = `a ant anterior aplic apl atual aut automatica automaticas bloq bloqueado c conta corrente cta
  da de dia diario disponivel do em facil final inicial invest liberar mais na no parcial periodo total`.split(/\s+/);

const BALANCE = new RegExp(`^(saldo|sdo)(${BALANCE_WORDS.join('|')})*$`);

/** Such as `Saldo Anterior` or `S A L D O`. Any other word makes it a movement, as in `SALDO REMANESCENTE CIELO`. */
export const isBalance = (text: string): boolean => text.length <= 60 && BALANCE.test(plain(text).replace(/\d/g, ''));

/** `0012.345-6` as `123456`. One that is masked, or that Excel has turned into `1,2E+12`, is none. */
export function accountNumberOf(text = ''): string | undefined {
  const bare = text.replace(/[\s./-]/g, '').toUpperCase();
  return /^\d{1,30}X?$/.test(bare) ? bare.replace(/^0+/, '') || undefined : undefined;
}
