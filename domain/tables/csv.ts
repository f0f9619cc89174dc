import { analyse } from 'chardet';
import { CsvError, parse } from 'csv-parse/sync';
import { unguarded } from '../values/shown.ts';
import type { Grid } from './cell.ts';
import { TABLE_LIMITS } from './limits.ts';
import { refusal } from './refusal.ts';

const SEPARATORS = [';', ',', '\t', '|'];
const UNICODE = ['UTF-8', 'UTF-16LE', 'UTF-16BE'];

/** What is not Unicode is Windows-1252, as Excel and the banks write it in Brazil. */
export function decoded(bytes: Uint8Array): string {
  // Detection is slow, so it is given only what lies around the first byte that is not ASCII. UTF-16 needs an even start.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1000) & ~1;
  const found = analyse(bytes.subarray(start, start + 64_000)).find(({ name }) => UNICODE.includes(name));
  return new TextDecoder(found?.name ?? 'windows-1252').decode(bytes);
}

/** The separator is the one under which the top of the file has the most of the headings that are looked for. */
export function csvGrid(text: string, headingsIn: (grid: Grid) => number): Grid {
  const scores = SEPARATORS.map((one) =>
    headingsIn({ format: 'CSV', rows: split(text, one, TABLE_LIMITS.headingRows).rows }),
  );
  const separator = SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ';';
  const { rows, isBroken } = split(text, separator, TABLE_LIMITS.lastRow + 1);
  if (rows.length > TABLE_LIMITS.lastRow) throw refusal('TOO_MANY_ROWS');
  if (isBroken && Math.max(...scores) > 0) throw refusal('OPEN_QUOTE', { row: rows.length + 1 });

  const lastIsOpen = !/[\r\n]$/.test(text);
  function misfit(index: number, top: number) {
    const [cells = [], headings = []] = [rows[index], rows[top]];
    // A stray quote makes one cell of all the rows up to the next quote.
    const holdsRows = (cell: string) => /[\r\n]/.test(cell) && cell.split(separator).length >= headings.length;
    if (cells.some(holdsRows)) return 'OPEN_QUOTE';
    // Between commas, 10,50 with no quotes is two cells, even if all that it pushes out is an empty one.
    if (cells.slice(headings.length).some((cell) => cell !== '' || separator === ',')) return 'EXTRA_CELLS';
    // Or its cents land under an empty heading.
    const isCents = (cell: string, at: number) =>
      headings[at] === '' && /^\d\d?$/.test(cell) && /\d$/.test(cells[at - 1] ?? '');
    if (separator === ',' && cells.some(isCents)) return 'EXTRA_CELLS';
    return lastIsOpen && index === rows.length - 1 && cells.length < headings.length ? 'CUT_SHORT' : undefined;
  }
  return { format: 'CSV', rows, misfit };
}

/** With a quote that is never closed, it gives the rows before that one. */
function split(text: string, delimiter: string, most: number) {
  const rows: string[][] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      to: most,
      on_record: (cells) => {
        rows.push(cells.map(withoutGuards));
        return cells;
      },
    });
    return { rows, isBroken: false };
  } catch (error) {
    if (error instanceof CsvError) return { rows, isBroken: true };
    throw error;
  }
}

/** Some programs write `="0012"`, to keep Excel from taking it for a number. */
const withoutGuards = (cell: string) => unguarded(cell.trim().replace(/^="([^"]*)"$/, '$1')).trim();
