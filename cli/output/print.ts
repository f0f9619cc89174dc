import { AsyncLocalStorage } from 'node:async_hooks';
import Table from 'cli-table3';
import { ApiError } from '../../client/operator-client.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { LINE_KINDS } from '../../domain/bank/kinds.ts';
import { STANDINGS } from '../../domain/book/vocabulary.ts';
import { CLOSE_STATUSES } from '../../domain/close/close.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import { clipped, inert, inertJson, reais } from '../../domain/values/shown.ts';
import { WORDS, type Words } from '../../domain/words/words.ts';

// What the commands print passes through here or through lists.ts, so no sender's text reaches a terminal raw.

export interface Format {
  readonly json?: boolean;
  readonly csv?: boolean;
  /** The file to write, or true for one that is named after what it holds. */
  readonly xlsx?: string | true;
}

export type Row = Readonly<Record<string, unknown>>;

const EDGES = ['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'] as const;
const NO_BORDERS = { ...Object.fromEntries([...EDGES, ...RULES].map((part) => [part, ''])), middle: '  ' };

/** cli-table3 takes time in the square of a table's length, so a long one is drawn in parts of fixed widths. */
const ROWS_AT_ONCE = 200;

/** All that a command has of its process. A test gives one of its own. */
export interface Terminal {
  readonly stdin: NodeJS.ReadableStream & { readonly isTTY?: boolean };
  readonly stdout: NodeJS.WritableStream & { readonly isTTY?: boolean };
  readonly stderr: NodeJS.WritableStream;
  exitCode?: typeof process.exitCode;
}

export const terminals = new AsyncLocalStorage<Terminal>();

export const terminal = (): Terminal => terminals.getStore() ?? process;

/** Gives the command an exit status of 1, and lets it go on. */
export function fail(): void {
  terminal().exitCode = 1;
}

/** For a command that only prints, and could go on for long. */
export function exitWhenUnread(): void {
  terminal().stdout.once('error', () => process.exit());
}

/** For our own text, which may have several lines. */
export const printAsItIs = (text: string): void => void terminal().stdout.write(`${text}\n`);

export const print = (line = ''): void => printAsItIs(inert(line));

/** For what is not the result: it stays out of a pipe. */
export const remark = (line: string): void => void terminal().stderr.write(`${inert(line)}\n`);

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) remark(`warning: ${warning}`);
}

export const printJson = (value: unknown, indent?: number): void => printAsItIs(inertJson(value, indent));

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
  const columns = [...new Set(rows.flatMap(Object.keys))].filter((column) =>
    rows.some((row) => textOf(row[column]) !== ''),
  );
  return gridLines(
    [columns.map(inert), ...rows.map((row) => columns.map((column) => clipped(textOf(row[column]), 160)))],
    columns.map((column) => (alignedRight.includes(column) ? 'right' : 'left')),
  );
}

export function printFields(fields: Row): void {
  const grid = Object.entries(fields).map(([name, value]) => [inert(name), clipped(textOf(value), 600) || '-']);
  printAsItIs(gridLines(grid).join('\n'));
}

/** One line that says what went wrong and, where it is known, what to do. */
export function explainError(thrown: unknown): string {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const isFromAws = !(error instanceof ApiError) || error.status === 403;
  if (isFromAws && (/^ExpiredToken/.test(error.name) || /(token|session)\b.* (is|has) expired/i.test(error.message))) {
    return 'Your AWS credentials have expired. Sign in again, for instance with `aws sso login`.';
  }
  if (error.name === 'CredentialsProviderError') return 'No AWS credentials were found. Set AWS_PROFILE, or sign in.';
  if (error instanceof ApiError && error.message === '403 Forbidden') {
    return 'AWS refused your identity on this route. It needs grantRead to look, and grantOperate to act.';
  }
  const cause = error.cause instanceof Error ? `: ${error.cause.message}` : '';
  return inert((error.message + cause).replace(/\s*\n\s*/g, ' '));
}

const { gaps } = WORDS.en;

export const FORMATS = { money: (cents: number) => `R$ ${reais(cents)}`, day: (day: string) => day };

/** The command line's words. They are English, with statuses as the codes that its filters take. */
export const CODES: Words = {
  ...WORDS.en,
  formats: FORMATS,
  urStatuses: wordsFor(UR_STATUSES),
  lineKinds: wordsFor(LINE_KINDS),
  lineSides: wordsFor(['CREDIT', 'DEBIT'] as const),
  standings: wordsFor(STANDINGS),
  dayStates: wordsFor(DAY_STATES),
  closeStatuses: wordsFor(CLOSE_STATUSES),
  gaps: {
    ...gaps,
    waiting: (count) => `${gaps.waiting(count)} See \`list --status RECEIVED\`.`,
    failed: (count) => `${gaps.failed(count)} See \`list --status FAILED\`.`,
  },
};
