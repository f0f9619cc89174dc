import type { FileColumns } from '../tables/headings.ts';
import type { Words } from './words.ts';

/** Each label with its headings. They are quoted, since a heading may hold a comma. OFX and CNAB have none. */
export function columnFields(columns: FileColumns | null, { fileColumns }: Pick<Words, 'fileColumns'>) {
  if (!columns) return [];
  const listed = (headings: readonly string[]) => headings.map((one) => `"${one}"`).join(', ') || fileColumns.none;
  return (['used', 'unused'] as const).map((kind) => [fileColumns[kind], listed(columns[kind])] as const);
}
