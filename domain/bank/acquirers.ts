/** The names by which banks' descriptions know the larger acquirers. A bank's own name is left out, since its fees have it too. */
const SHORT_NAMES: Readonly<Record<string, readonly string[]>> = {
  '01027058000191': ['Cielo'],
  '01425787000104': ['Rede', 'Redecard'],
  '16501555000157': ['Stone'],
  '10440482000154': ['Getnet'],
  '08561701000101': ['PagSeguro', 'PagBank'],
  '10573521000191': ['Mercado Pago', 'MercadoPago'],
  '18189547000142': ['CloudWalk', 'InfinitePay'],
  '58160789000128': ['SafraPay', 'Safra Pay'],
  '02038232000164': ['Sipag'],
};

export const WELL_KNOWN_ACQUIRERS = Object.keys(SHORT_NAMES);

export const shortNameOf = (cnpj: string): string | undefined => SHORT_NAMES[cnpj]?.[0];

const upperCase = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();

/** Text without its case, accents and spacing. */
export const comparable = (text: string): string => upperCase(text).replace(/\s/g, '');

/** The CNPJ of a well-known acquirer, by one of its names. */
export const acquirerNamed = (name: string): string | undefined =>
  WELL_KNOWN_ACQUIRERS.find((cnpj) => SHORT_NAMES[cnpj]?.some((known) => comparable(known) === comparable(name)));

const NAME_PATTERNS = Object.entries(SHORT_NAMES).map(
  ([cnpj, names]) => [cnpj, new RegExp(`(?<![A-Z0-9])(${upperCase(names.join('|'))})(?![A-Z0-9])`)] as const,
);

/** With or without its punctuation. A bank may run it into the word before, or pad it with a zero. */
const CNPJ = /(?=([A-Z0-9]{2}\.?[A-Z0-9]{3}\.?[A-Z0-9]{3}\/?[A-Z0-9]{4}-?\d{2})(?!\d))/g;

/** The one acquirer that a description names. `inBook` has the CNPJs of those that are not well known. */
export function acquirerIn(description: string, inBook: ReadonlySet<string>): string | undefined {
  const text = upperCase(description).replace(/\s+/g, ' ');
  const cnpjs = Array.from(text.matchAll(CNPJ), ([, cnpj = '']) => cnpj.replace(/\W/g, ''));
  const byCnpj = new Set(cnpjs.filter((cnpj) => inBook.has(cnpj) || cnpj in SHORT_NAMES));
  const named = byCnpj.size > 0 ? [...byCnpj] : NAME_PATTERNS.flatMap(([cnpj, name]) => (name.test(text) ? cnpj : []));
  return named.length === 1 ? named[0] : undefined;
}
