import { AsyncLocalStorage } from 'node:async_hooks';
import { ApiError } from '../../client/operator-client.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { LINE_KINDS } from '../../domain/bank/kinds.ts';
import { STANDINGS } from '../../domain/book/vocabulary.ts';
import { CLOSE_STATUSES } from '../../domain/close/close.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { clipped, inert, inertJson, money } from '../../domain/values/shown.ts';
import { WORDS, type Words } from '../../domain/words/words.ts';

// What the commands print passes through here or through lists.ts, so no sender's text reaches a terminal raw.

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
export function fail(): undefined {
  terminal().exitCode = 1;
}

/** Ends the process when a reader such as `head` closes the pipe. Only for a command that changes nothing. */
export function exitWhenUnread(): void {
  terminal().stdout.once('error', () => process.exit());
}

const wantsJson = new AsyncLocalStorage<boolean>();

/** With `--json`, what `work` returns is printed in place of the text that it would print. */
export async function asTextOrJson(json: boolean, work: () => Promise<unknown>): Promise<void> {
  const result = await wantsJson.run(json, work);
  if (json && result !== undefined) printJson(result);
}

/** For our own text, which may have several lines. */
export function printAsItIs(text: string): void {
  if (!wantsJson.getStore()) terminal().stdout.write(`${text}\n`);
}

export const print = (line = ''): void => printAsItIs(inert(line));

export const printHeading = (line: string): void => printAsItIs(`\n${inert(line)}`);

/** Goes to standard error, so that a pipe gets only the result. */
export const remark = (line: string): void => void terminal().stderr.write(`${inert(line)}\n`);

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) remark(`warning: ${warning}`);
}

export const printJson = (value: unknown, indent?: number) => terminal().stdout.write(`${inertJson(value, indent)}\n`);

export function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return inert(typeof value === 'string' ? value : JSON.stringify(value));
}

/** Pads each cell to the width of its column. */
export function gridLines(grid: readonly string[][], isAlignedRight: readonly boolean[] = []): string[] {
  const widths = grid[0]?.map((_, column) => grid.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const padded = (cell: string, column: number) =>
    isAlignedRight[column] ? cell.padStart(widths?.[column] ?? 0) : cell.padEnd(widths?.[column] ?? 0);
  return grid.map((row) => row.map(padded).join('  ').trimEnd());
}

export function printFields(fields: object): void {
  const grid = Object.entries(fields).map(([name, value]) => [inert(name), clipped(textOf(value), 600) || '-']);
  printAsItIs(gridLines(grid).join('\n'));
}

/** For `catch`: throws an error with this message, and the caught one as its cause. */
export const because = (message: string) => (cause: unknown) => Promise.reject(new Error(message, { cause }));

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

/** The command line's words. They are English, with statuses as the codes that its filters take. */
export const CODES: Words = {
  ...WORDS.en,
  formats: { money, day: (day) => day },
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
