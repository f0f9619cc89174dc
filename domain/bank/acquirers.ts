/** The names by which banks' descriptions know the larger acquirers. A bank's own name is left out, since its fees have it too. */
const SHORT_NAMES: Readonly<Record<string, readonly string[]>> = {
  '01027058000191': ['Cielo', 'Ciel'],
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

export const upperCase = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();

/** Text without its case, accents and spacing. */
export const comparable = (text: string): string => upperCase(text).replace(/\s/g, '');

/** The CNPJ of a well-known acquirer, by one of its names. */
export const acquirerNamed = (name: string): string | undefined =>
  WELL_KNOWN_ACQUIRERS.find((cnpj) => SHORT_NAMES[cnpj]?.some((known) => comparable(known) === comparable(name)));

/** Matches whole words, which a bank may run into digits. */
export const anyOf = (words: string): RegExp => new RegExp(`(?<![A-Z])(${words})(?![A-Z])`);

const NAME_PATTERNS = Object.entries(SHORT_NAMES).map(
  ([cnpj, names]) => [cnpj, anyOf(upperCase(names.join('|')))] as const,
);

/** The well-known acquirers that a text in upper case names. */
export const acquirersNamedIn = (text: string): string[] =>
  NAME_PATTERNS.flatMap(([cnpj, name]) => (name.test(text) ? cnpj : []));
