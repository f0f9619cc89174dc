import { type Grid, textOf } from './cell.ts';
import { TABLE_LIMITS } from './limits.ts';

/** The columns that are looked for, each with the headings that it may have. Any other column is passed over. */
export interface Layout<Name extends string> {
  readonly columns: Partial<Record<Name, readonly string[]>>;
  /** Headings that serve only where the file has none of those above. The first that it has is taken. */
  readonly fallbacks?: Partial<Record<Name, readonly string[]>>;
  /** Those that a file must have. Of a list within it, one is enough. */
  readonly needed: readonly (NoInfer<Name> | readonly NoInfer<Name>[])[];
}

/** A file's headings, as it writes them. */
export interface FileColumns {
  readonly used: readonly string[];
  readonly unused: readonly string[];
}

export interface HeadingRow<Name> {
  readonly index: number;
  /** Those that were looked for, each with its text as the file writes it. */
  readonly headings: readonly { name: Name; index: number; text: string }[];
  /** What it lacks of the columns that are needed. */
  readonly missing: readonly (readonly Name[])[];
}

/** A word without its case, accents, spacing and punctuation, so that `Não liquidada` is `NAO_LIQUIDADA`. */
export const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const UNIT = /\([^()]*\)|\[[^[\]]*\]|(\bem |\bin )?R\$/gi;

const keyOf = (heading: string) => plain(heading.replace(UNIT, ''));

/** Such as `Valor (R$)`, `Valor (centavos)` or `amountCents`. It is undefined for another, such as `(R$ mil)`. */
export function unitOf(heading = ''): 'reais' | 'cents' | undefined {
  if (/cent(s|avos)$/.test(plain(heading))) return 'cents';
  const isReais = (unit: string) => /^(em|in)?(r|rs|brl|reais)?$/.test(plain(unit)) && !/(?<!R)\$/i.test(unit);
  return (heading.match(UNIT) ?? []).every(isReais) ? 'reais' : undefined;
}

/** The first row that has every column that is needed, or else the one that comes nearest. */
export function headingRowOf<Name extends string>({ rows }: Grid, layout: Layout<Name>): HeadingRow<Name> {
  const { columns, fallbacks, needed } = layout;
  const names = new Map<string, { name: Name; rank: number }>();
  for (const name of Object.keys({ ...columns, ...fallbacks }) as Name[]) {
    for (const heading of columns[name] ?? []) names.set(keyOf(heading), { name, rank: 0 });
    for (const [place, heading] of fallbacks?.[name]?.entries() ?? [])
      names.set(keyOf(heading), { name, rank: place + 1 });
  }
  const groups = needed.map((group) => [group].flat() as Name[]);
  let nearest: HeadingRow<Name> = { index: 0, headings: [], missing: groups };
  for (const [index, cells] of rows.slice(0, TABLE_LIMITS.headingRows).entries()) {
    const found = cells.slice(0, TABLE_LIMITS.columns).flatMap((cell, index) => {
      const known = names.get(keyOf(textOf(cell)));
      return known ? { ...known, index, text: textOf(cell) } : [];
    });
    const headings = found.filter((one) => !found.some(({ name, rank }) => name === one.name && rank < one.rank));
    const missing = groups.filter((group) => !headings.some(({ name }) => group.includes(name)));
    if (missing.length === 0) return { index, headings, missing };
    if (missing.length < nearest.missing.length) nearest = { index, headings, missing };
  }
  return nearest;
}

/** How custodians head their files, the best first. `Doc cedente` is `DOC_CEDENTE` and `docCedente` too. */
export const CUSTODIAN_HEADINGS = {
  merchant: ['Doc cedente', 'CPF/CNPJ do cedente', 'CedenteCnpjCpf', 'CNPJ do cedente', 'CNPJ cedente'],
  merchantName: ['Nome cedente', 'CedenteNome'],
  acquirer: [
    'Doc sacado',
    'CPF/CNPJ do devedor',
    'SacadoCnpjCpf',
    'CNPJ do sacado',
    'CNPJ sacado',
    'CNPJ da credenciadora',
  ],
  acquirerName: ['Nome sacado', 'Nome do sacado', 'Nome do devedor', 'SacadoNome'],
  dueDate: [
    'Data vencimento ajustada',
    'Data de vencimento da parcela',
    'Data vencimento',
    'Data vencimento original',
    'Data de vencimento original da parcela',
  ],
  amountCents: ['Valor nominal', 'Valor no vencimento'],
};
