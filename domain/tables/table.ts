import { clipped } from '../values/shown.ts';
import { type Grid, textOf } from './cell.ts';
import { csvGrid, decoded } from './csv.ts';
import { headingRowOf, type Layout, plain } from './headings.ts';
import { TABLE_LIMITS } from './limits.ts';
import { faultOf, refusal, TableRefusal } from './refusal.ts';
import { type Row, rowReader } from './row.ts';
import { xlsxGrids } from './xlsx.ts';

// Every spreadsheet that is taken in is read here: a CSV or an xlsx, as a bank wrote it or as Excel saved it again.

export type Table<Name extends string> = Awaited<ReturnType<typeof readTable<Name>>>;

/** Throws a `TableRefusal` unless the file has a table with the columns that are needed. */
export async function readTable<Name extends string>(bytes: Uint8Array, layout: Layout<Name>, mostBytes?: number) {
  if (bytes.length > (mostBytes ?? TABLE_LIMITS.bytes)) throw refusal('TOO_MANY_BYTES');
  const grid = await gridOf(bytes, layout);
  const top = headingRowOf(grid, layout);
  if (top.missing.length > 0) {
    const headingsOf = (names: readonly Name[]) =>
      names.map((name) => (layout.columns[name] ?? layout.fallbacks?.[name])?.[0]).join(' / ');
    throw new TableRefusal(top.missing.map((names) => faultOf('MISSING_COLUMN', { column: headingsOf(names) })));
  }
  if (grid.rows[top.index]?.slice(TABLE_LIMITS.columns).some(Boolean)) throw refusal('TOO_MANY_COLUMNS');
  const names = top.headings.map(({ name }) => name);
  const repeated = top.headings.find(({ name }, place) => names.indexOf(name) < place);
  if (repeated) throw refusal('REPEATED_COLUMN', { row: top.index + 1, column: repeated.text });

  const filled = grid.rows.flatMap((cells, at) => (at > top.index && cells.some((cell) => cell !== '') ? at : []));
  if (filled.length > TABLE_LIMITS.rows) throw refusal('TOO_MANY_ROWS');

  const written = (grid.rows[top.index] ?? []).map((cell) => clipped(textOf(cell), TABLE_LIMITS.cellLength));
  const isUsed = (place: number) => top.headings.some(({ index }) => index === place);
  return {
    format: grid.format,
    /** The rows above the headings, where a bank names the account and the period. */
    titles: grid.rows.slice(0, top.index).map((cells) => cells.map(textOf)),
    columns: {
      used: written.filter((_, place) => isUsed(place)),
      unused: written.filter((heading, place) => heading !== '' && !isUsed(place)),
    },
    rows: filled.map(rowReader(grid, top)),
    has: (name: Name) => names.includes(name),
  };
}

/** A file's first bytes say what it is. Its name may not: banks call a web page `.xls`. */
async function gridOf<Name extends string>(bytes: Uint8Array, layout: Layout<Name>): Promise<Grid> {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === '%PDF') throw refusal('PDF');
  if (start === '\xD0\xCF\x11\xE0') throw refusal('OLD_EXCEL');
  const neededIn = (grid: Grid) => layout.needed.length - headingRowOf(grid, layout).missing.length;

  if (start === 'PK\x03\x04') {
    const sheets = (await xlsxGrids(bytes)).map((grid) => ({ ...grid, needed: neededIn(grid) }));
    const [best, next] = sheets.sort((a, b) => b.needed - a.needed);
    if (next?.needed === layout.needed.length) throw refusal('SEVERAL_SHEETS', { value: next.name });
    if (!best) throw refusal('EMPTY_FILE');
    return best;
  }
  const text = decoded(bytes);
  if (text.trim() === '') throw refusal('EMPTY_FILE');
  if (text.trimStart().startsWith('<')) throw refusal('MARKUP');
  return csvGrid(text, neededIn);
}

/** The sum below a table, which lacks what every other row has. */
export function isTotal<Name extends string>(row: Row<Name>, needed: Name): boolean {
  return row.peek(needed) === '' && /^(sub)?tota(l|is)(geral)?$/.test(plain(row.texts().find(Boolean) ?? ''));
}
