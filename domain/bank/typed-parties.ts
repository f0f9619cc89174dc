import { canonicalCnpj, hasCnpjForm } from '../values/ids.ts';
import { acquirerNamed, shortNameOf, WELL_KNOWN_ACQUIRERS } from './acquirers.ts';

// A merchant or an acquirer as a person types it. Anything else would match no UR, and pass for a total of zero.

const COMPANY = /^[A-Z0-9]{2}\.?[A-Z0-9]{3}\.?[A-Z0-9]{3}$/i;

/** With fewer digits, a number is a company or a mistake, and not a CNPJ that has lost its leading zeros. */
const SHORTEST_CNPJ = 9;

/** A spreadsheet adds `.0` to a number. */
const tidy = (text: string) =>
  text
    .normalize('NFKC')
    .trim()
    .replace(/^(\d+)\.0$/, '$1');

/** A CNPJ may have letters, so "Padarias" and "Supermercado 24" have the right length. No punctuated one has five in a row. */
function isName(text: string): boolean {
  const isAsTheApiWritesIt = /^[A-Z0-9]+$/.test(text) && /\d/.test(text);
  return /\p{L}{5}/u.test(text) && !isAsTheApiWritesIt;
}

function wholeCnpj(text: string): string | undefined {
  const cnpj = canonicalCnpj(text) ?? '';
  const lacksItsEnd = /\/\w{0,5}-?$/.test(text);
  const isTooShort = text.replace(/[^a-z0-9]/gi, '').length < SHORTEST_CNPJ;
  // A sender's check digits are not validated, so whatever the API shows as a CNPJ can be asked for.
  const isWhole = hasCnpjForm(cnpj) || /^(?=.*\d)[A-Z0-9]{14}$/.test(text);
  return isWhole && !isName(text) && !lacksItsEnd && !isTooShort ? cnpj : undefined;
}

/** `read` gives the canonical form, or undefined for a text that is not what is `expected`. */
export const TYPED_PARTIES = {
  merchant: {
    expected: 'a CNPJ, or its first eight characters for all branches, such as 11.222.333',
    read(typed: string): string | undefined {
      const text = tidy(typed);
      return COMPANY.test(text) && !isName(text) ? text.replaceAll('.', '').toUpperCase() : wholeCnpj(text);
    },
  },
  acquirer: {
    expected: `a CNPJ, or one of ${WELL_KNOWN_ACQUIRERS.map(shortNameOf).join(', ')}`,
    read: (typed: string): string | undefined => acquirerNamed(typed) ?? wholeCnpj(tidy(typed)),
  },
};

export type Party = keyof typeof TYPED_PARTIES;
