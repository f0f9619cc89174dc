import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { type About, fileNameOf, toXlsx } from '../../client/list-file.ts';
import type { Listed, ListPath, OperatorClient } from '../../client/operator-client.ts';
import { gapsOf } from '../../client/reads.ts';
import type { Page } from '../../domain/api/schemas.ts';
import { type Column, columnsOf, headingOf, type PARTIES } from '../../domain/spreadsheets/columns.ts';
import type { Rows } from '../../domain/spreadsheets/xlsx.ts';
import { guarded, inert, inertJson, reais, saoPauloTime } from '../../domain/values/shown.ts';
import { type Gaps, warningsOf } from '../../domain/words/sentences.ts';
import { csvOption, jsonOption, xlsxOption } from '../input/options.ts';
import { wholeNumber } from '../input/typed.ts';
import type { Connection } from '../stack/target.ts';
import {
  CODES,
  exitWhenUnread,
  type Format,
  printAsItIs,
  printJson,
  type Row,
  remark,
  tableLines,
  terminal,
  warn,
} from './print.ts';

export interface ListOptions extends Format {
  readonly limit?: number;
  readonly all?: boolean;
}

const TABLE_ROWS = 50;

export const withListOptions = <Of extends Command>(command: Of, what: string): Of =>
  withFormats(
    command
      .optionsGroup('Options:')
      .option('--limit <count>', `the most to list (default: ${TABLE_ROWS} in a table, else all)`, wholeNumber(1, 1e7))
      .addOption(new Option('--all', 'list every match').conflicts('limit')),
    what,
  );

export const withFormats = <Of extends Command>(command: Of, what: string): Of =>
  command.optionsGroup('Options:').addOption(jsonOption()).addOption(csvOption(what)).addOption(xlsxOption(what));

type RouteOf<T> = { [Path in ListPath]: Listed<Path> extends T ? Path : never }[ListPath];
type Pages<T> = AsyncIterable<Page<T>> | Iterable<Page<T>>;

export interface List<T> extends Partial<Omit<About, 'stack'>> {
  /** The route that takes the filters, or else what gives the pages. */
  readonly from: NoInfer<RouteOf<T> | ((most: number) => Pages<T>)>;
  readonly columns: readonly Column<T>[];
  /** Fewer columns, where all would not fit a terminal. */
  readonly table?: readonly Column<NoInfer<T>>[];
  /** A last remark. */
  readonly ending?: string;
}

/** Prints a list in the format that was asked for. */
export async function printList<T>(stack: Connection, list: List<T> & { name: string }, options: ListOptions) {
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

type Group<Totals> = Totals & { readonly key: string | null; readonly name: string | null };

/** A table ends with the totals. An export has none, so that a column can be summed. */
export async function printGroups<Totals>(
  about: About,
  columns: readonly Column<Group<Totals>>[],
  answer: Gaps & { readonly totals: Totals; readonly groups: readonly Group<Totals>[] },
  options: Format,
): Promise<void> {
  const warnings = warningsOf(answer, CODES);
  const named = answer.groups.map((group) => ({ ...group, key: group.key ?? '(none)' }));
  if (options.json) printJson(answer);
  else if (isExport(options)) await exportRows({ ...about, warnings }, columns, answer.groups, options);
  else printColumns(columns, [...named, { ...answer.totals, key: 'Total', name: null }]);
  warn(warnings);
}

/** For a list whose own route does not say what the book lacks. */
export const bookWarnings = async (api: OperatorClient) => warningsOf(await gapsOf(api), CODES);

export const isExport = ({ csv, xlsx }: Format): boolean => csv === true || xlsx !== undefined;

/** To the file of `--xlsx`, or else as CSV to standard output. */
export async function exportRows<T>(about: About, columns: readonly Column<T>[], rows: Rows<T>, { xlsx }: Format) {
  if (xlsx === undefined) return printCsv(columns, rows);
  await save(xlsx === true ? fileNameOf(about.name, about.filters) : xlsx, await toXlsx(columns, rows, about, CODES));
}

/** It takes the whole content, so a failure to read leaves no part of a book that looks whole. */
export async function save(file: string, content: Blob): Promise<void> {
  await writeFile(file, await content.bytes()).catch((cause) => {
    throw new Error(`${file} cannot be written`, { cause });
  });
  remark(`Wrote ${file}.`);
}

export function printColumns<T>(columns: readonly Column<T>[], rows: readonly T[]): void {
  if (rows.length > 0) printAsItIs(linesOfColumns(columns, rows).join('\n'));
}

export function linesOfColumns<T>(columns: readonly Column<T>[], rows: readonly T[]): string[] {
  const heading = (column: Column<T>) => headingOf(column, CODES).toUpperCase();
  const rowOf = (row: T): Row => Object.fromEntries(columns.map((column) => [heading(column), cellOf(column, row)]));
  const numbers = columns.filter(({ kind }) => kind === 'cents' || kind === 'count');
  return tableLines(rows.map(rowOf), numbers.map(heading));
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
