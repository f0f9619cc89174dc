import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { stringify } from 'csv-stringify/sync';
import { type About, fileNameOf, toXlsx } from '../../client/list-file.ts';
import type { Listed, ListPath, OperatorClient } from '../../client/operator-client.ts';
import { gapsOf } from '../../client/reads.ts';
import type { Page } from '../../domain/api/schemas.ts';
import { type Column, columnsOf, headingOf, type PARTIES } from '../../domain/spreadsheets/columns.ts';
import type { Rows } from '../../domain/spreadsheets/xlsx.ts';
import { clipped, guarded, inert, inertJson, reais, saoPauloTime } from '../../domain/values/shown.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import type { Options } from '../input/options.ts';
import type { Connection } from '../stack/target.ts';
import { because, CODES, exitWhenUnread, gridLines, printAsItIs, remark, terminal, textOf, warn } from './print.ts';

export const TABLE_ROWS = 50;

type RouteOf<T> = { [Path in ListPath]: Listed<Path> extends T ? Path : never }[ListPath];
type Pages<T> = AsyncIterable<Page<T>> | Iterable<Page<T>>;

export interface List<T> extends Partial<Omit<About, 'stack'>> {
  /** The route that takes the filters, or else what gives the pages. */
  readonly from: NoInfer<RouteOf<T> | ((most: number) => Pages<T>)>;
  readonly columns: readonly Column<T>[];
  /** Fewer columns, where all would not fit a terminal. */
  readonly table?: readonly Column<NoInfer<T>>[];
  /** A remark to end with. */
  readonly ending?: string;
}

/** Prints a list in the format that was asked for. */
export async function printList<T>(stack: Connection, list: List<T> & { name: string }, options: Options) {
  const { name, from, filters = {}, warnings = [], columns, table = columns, ending } = list;
  const pages =
    typeof from === 'function' ? from : (most: number) => stack.api.pages(from as ListPath, filters, most) as Pages<T>;
  const isTable = !options.json && !isExport(options);
  const most = options.limit ?? (isTable && !options.all ? TABLE_ROWS : Infinity);
  let [count, hasMore] = [0, false];
  async function* rows() {
    for await (const { items, nextCursor } of pages(most)) {
      const wanted = items.slice(0, most - count);
      [count, hasMore] = [count + wanted.length, nextCursor !== null || wanted.length < items.length];
      yield* wanted;
      if (count === most) return;
    }
  }

  const about = { name, stack: stack.name, warnings, filters: { ...filters, limit: options.limit } };
  if (options.json) await printJsonList(rows());
  else if (!isTable) await exportRows(about, columns, rows(), options);
  else printColumns(table, await Array.fromAsync(rows()));
  if (count === 0) remark(`No ${name} match.`);
  if (hasMore) remark(`These are the first ${count}, and there may be more. Use --limit or --all.`);
  warn(warnings);
  if (ending) remark(ending);
}

/** For a list whose own route does not say what the book lacks. */
export const bookWarnings = async (api: OperatorClient) => warningsOf(await gapsOf(api), CODES);

export const isExport = ({ csv, xlsx }: Options): boolean => csv === true || xlsx !== undefined;

/** To the file of `--xlsx`, or else as CSV to standard output. */
export async function exportRows<T>(about: About, columns: readonly Column<T>[], rows: Rows<T>, { xlsx }: Options) {
  if (xlsx === undefined) return printCsv(columns, rows);
  await save(xlsx === true ? fileNameOf(about.name, about.filters) : xlsx, await toXlsx(columns, rows, about, CODES));
}

/** Takes the whole content, so that a failed reading leaves no part of a file that looks whole. */
export async function save(file: string, content: Blob): Promise<void> {
  await writeFile(file, await content.bytes()).catch(because(`${file} cannot be written`));
  remark(`Wrote ${file}.`);
}

export function printColumns<T>(columns: readonly Column<T>[], rows: readonly T[]): void {
  if (rows.length > 0) printAsItIs(linesOfColumns(columns, rows).join('\n'));
}

/** Columns that are empty in every row are left out. */
export function linesOfColumns<T>(columns: readonly Column<T>[], rows: readonly T[]): string[] {
  const textAt = (column: Column<T>, row: T) => clipped(textOf(cellOf(column, row)), 160);
  const shown = columns.filter((column) => rows.some((row) => textAt(column, row) !== ''));
  const headings = shown.map((column) => headingOf(column, CODES).toUpperCase());
  const areNumbers = shown.map(({ kind }) => kind === 'cents' || kind === 'count');
  return gridLines([headings, ...rows.map((row) => shown.map((column) => textAt(column, row)))], areNumbers);
}

export function cellOf<T>({ kind, value: valueIn }: Column<T>, row: T): unknown {
  const value = valueIn(row, CODES) ?? null;
  if (value === null) return null;
  if (kind === 'cents') return reais(Number(value));
  if (kind === 'instant') return saoPauloTime(String(value));
  if (kind === 'flag') return value ? 'yes' : null;
  return value;
}

async function write(text: string): Promise<void> {
  if (!terminal().stdout.write(text)) await once(terminal().stdout, 'drain');
}

/** The heading waits for the first row, so that a refused request prints nothing. */
export async function printCsv<T>(columns: readonly Column<T>[], rows: Rows<T>): Promise<void> {
  exitWhenUnread();
  const text = (value: string) => guarded(inert(value));
  let heading = stringify([columns.map(({ key }) => key)]);
  for await (const row of rows) {
    const cells = columns.map(({ value }) => value(row, CODES) ?? '');
    await write(heading + stringify([cells.map((cell) => (typeof cell === 'string' ? text(cell) : String(cell)))]));
    heading = '';
  }
  await write(heading);
}

async function printJsonList(rows: AsyncIterable<unknown>): Promise<void> {
  exitWhenUnread();
  let isFirst = true;
  for await (const row of rows) {
    await write(`${isFirst ? '[' : ','}\n${inertJson(row).replace(/^/gm, '  ')}`);
    isFirst = false;
  }
  await write(isFirst ? '[]\n' : '\n]\n');
}

/** A terminal has room for a party's name or its CNPJ, and not for both. */
export const PARTY_TABLE = columnsOf<Partial<Record<(typeof PARTIES)[number], string | null>>>(
  { field: 'merchant', value: (one) => one.merchantName ?? one.merchant },
  { field: 'acquirer', value: (one) => one.acquirerName ?? one.acquirer },
  'scheme',
);
