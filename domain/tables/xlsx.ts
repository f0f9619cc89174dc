import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { strFromU8, zipSync } from 'fflate';
import type { Sheet } from 'hucre';
import { cellRef, parseCellRef, readXlsx } from 'hucre/xlsx';
import type { Cell, Grid } from './cell.ts';
import { TABLE_LIMITS } from './limits.ts';
import { refusal, TableRefusal } from './refusal.ts';

// A few kilobytes can unpack to gigabytes, or name a cell so far out that the empty ones before it fill the memory.
// So the workbook is unpacked and measured first, and its reader is given only the parts that were measured.

const SHEET = /^xl\/worksheets\/[^/]+\.xml$/i;
const AROUND_SHEETS =
  /^(\[Content_Types\]\.xml|(xl\/)?_rels\/[^/]*\.rels|xl\/(workbook|styles|sharedStrings)\d*\.xml)$/i;

/** The reader holds these parts as trees, which take many times their size. */
const MOST_BYTES_AROUND_SHEETS = TABLE_LIMITS.unpackedBytes / 8;

/** The sheets that are not hidden. */
export async function xlsxGrids(bytes: Uint8Array) {
  try {
    const parts = await unpack(bytes);
    checkExtents(Object.entries(parts).flatMap(([path, xml]) => (SHEET.test(path) ? strFromU8(xml) : [])));
    const { sheets } = await readXlsx(zipSync(parts, { level: 0, mtime: '2000-01-01' }), {
      sheets: ({ hidden, veryHidden }) => !hidden && !veryHidden,
      range: `A1:${cellRef(TABLE_LIMITS.lastRow, TABLE_LIMITS.columns)}`,
    });
    checkText(sheets);
    return sheets.map(gridOf);
  } catch (error) {
    throw error instanceof TableRefusal ? error : refusal('DAMAGED');
  }
}

/** The files of a zip, not yet unpacked. The library stops at the size that each declares, and checks its checksum. */
export async function filesIn(bytes: Uint8Array) {
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  return (await zip.getEntries()).filter((entry) => !entry.directory);
}

async function unpack(bytes: Uint8Array): Promise<Record<string, Uint8Array>> {
  const files = await filesIn(bytes);
  const sheets = files.filter(({ filename }) => SHEET.test(filename));
  const others = files.filter(({ filename }) => AROUND_SHEETS.test(filename));
  const sizeOf = (parts: typeof files) => parts.reduce((sum, part) => sum + part.uncompressedSize, 0);
  const isTooLarge =
    sheets.length > TABLE_LIMITS.sheets ||
    sizeOf(others) > MOST_BYTES_AROUND_SHEETS ||
    sizeOf(sheets) + sizeOf(others) > TABLE_LIMITS.unpackedBytes;
  if (isTooLarge) throw refusal('TOO_LARGE_UNPACKED');

  const parts: Record<string, Uint8Array> = {};
  for (const part of [...others, ...sheets]) parts[part.filename] = await part.getData(new Uint8ArrayWriter());
  return parts;
}

/** A cell names its place, as in `<c r="B7">`. */
function checkExtents(sheets: readonly string[]): void {
  let cells = 0;
  for (const xml of sheets) {
    let [rows, columns] = [0, 0];
    for (const [, place = ''] of xml.matchAll(/\sr=["']([a-z]+\d+)["']/gi)) {
      const { row, col } = parseCellRef(place);
      [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, col + 1)];
    }
    if (rows > TABLE_LIMITS.lastRow) throw refusal('TOO_MANY_ROWS');
    if (columns > TABLE_LIMITS.columns) throw refusal('TOO_MANY_COLUMNS');
    cells += rows * columns;
  }
  if (cells > TABLE_LIMITS.cells) throw refusal('TOO_LARGE_UNPACKED');
}

function checkText(sheets: readonly Sheet[]): void {
  let length = 0;
  for (const values of sheets.flatMap(({ rows }) => rows))
    for (const value of values)
      if (typeof value === 'string') length += Math.min(value.length, TABLE_LIMITS.cellLength);
  if (length > TABLE_LIMITS.textLength) throw refusal('TOO_LARGE_UNPACKED');
}

/** A text that is cut stays over the limit, untrimmed, so that a row never reads its start as if that were all of it. */
const cutOrTrimmed = (text: string) =>
  text.length > TABLE_LIMITS.cellLength ? `${text.slice(0, TABLE_LIMITS.cellLength).toWellFormed()}…` : text.trim();

function gridOf({ name, rows, cells }: Sheet): Grid & { name: string } {
  function cellAt(value: Cell | boolean | null, row: number, column: number): Cell {
    if (typeof value === 'number' || value instanceof Date) return value;
    // A program may write a formula without its result, which must not pass for an empty cell.
    if (value === null && cells?.get(`${row},${column}`)?.formula !== undefined) return '#VALUE!';
    return cutOrTrimmed(String(value ?? ''));
  }
  const cellRows = rows.map((values, row) => values.map((value, column) => cellAt(value, row, column)));
  return { format: 'XLSX', name, rows: cellRows };
}
