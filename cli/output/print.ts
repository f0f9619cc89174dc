import Table from 'cli-table3';
import { chunksOf } from '../../domain/values/lists.ts';
import { clipped, inert, inertJson } from '../../domain/values/shown.ts';

// What the commands print passes through here or through lists.ts, so no sender's text reaches a terminal raw.

export interface Format {
  readonly json?: boolean;
  readonly csv?: boolean;
  /** The file to write, or true for one that is named after what it holds. */
  readonly xlsx?: string | true;
}

export type Row = Readonly<Record<string, unknown>>;

const LINES = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
] as const;
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'] as const;
const NO_BORDERS = { ...Object.fromEntries([...LINES, ...RULES].map((part) => [part, ''])), middle: '  ' };

/** cli-table3 takes time in the square of a table's length, so a long one is drawn in parts of fixed widths. */
const ROWS_AT_ONCE = 200;

// A reader such as `head` may close the pipe once it has enough. A command that acts must still finish its work.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || process.exit(1));

/** For a command that only prints, and could go on for long. */
export function exitWhenUnread(): void {
  process.stdout.once('error', () => process.exit());
}

export const print = (line = ''): void => console.log(inert(line));

/** For what is not the result: it stays out of a pipe. */
export const remark = (line: string): void => console.error(inert(line));

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) remark(`warning: ${warning}`);
}

export const printJson = (value: unknown, indent?: number): void => console.log(inertJson(value, indent));

export function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return inert(typeof value === 'string' ? value : JSON.stringify(value));
}

function gridLines(grid: string[][], colAligns: Table.HorizontalAlignment[] = []): string[] {
  const colWidths = grid[0]?.map((_, column) =>
    grid.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 1),
  );
  return [...chunksOf(grid, ROWS_AT_ONCE)].flatMap((rows) => {
    const style = { head: [], border: [], 'padding-left': 0, 'padding-right': 0 };
    const table = new Table({ chars: NO_BORDERS, style, colWidths, colAligns });
    table.push(...rows);
    return table
      .toString()
      .split('\n')
      .map((line) => line.trimEnd());
  });
}

/** Columns that are empty in every row are left out. */
export function tableLines(rows: readonly Row[], alignedRight: readonly string[] = []): string[] {
  const columns = columnsOf(rows).filter((column) => rows.some((row) => textOf(row[column]) !== ''));
  return gridLines(
    [columns.map(inert), ...rows.map((row) => columns.map((column) => clipped(textOf(row[column]), 160)))],
    columns.map((column) => (alignedRight.includes(column) ? 'right' : 'left')),
  );
}

export function printTable(rows: readonly Row[], alignedRight?: readonly string[]): void {
  console.log(tableLines(rows, alignedRight).join('\n'));
}

export function printFields(fields: Row): void {
  const grid = Object.entries(fields).map(([name, value]) => [inert(name), clipped(textOf(value), 600) || '-']);
  console.log(gridLines(grid).join('\n'));
}

function columnsOf(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))];
}
