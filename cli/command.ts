import { SingleBar } from 'cli-progress';
import { Command } from 'commander';
import { ApiError, type OperatorClient, type Query } from '../client/operator-client.ts';
import { connectFor, jsonOption } from './input/options.ts';
import { wholeNumber } from './input/typed.ts';
import { type List, printList, withListOptions } from './output/lists.ts';
import { type Format, fail, print, printJson, remark, terminal } from './output/print.ts';
import type { Connection } from './stack/target.ts';

const REASON = ['--reason <text>', 'why, for whoever reads the record later'] as const;

/** A command, with the options and the ways of working that many share. */
export class Subcommand extends Command {
  constructor(name: string, description = '') {
    super(name);
    this.description(description);
  }

  /** Connects to the chosen stack. `act` gets that, then the arguments, then the options. */
  onStack<Given extends unknown[]>(act: (stack: Connection, ...given: Given) => Promise<unknown>): this {
    return this.action(async (...given) => void (await act(await connectFor(this), ...(given as Given))));
  }

  /** Prints a list, by default under the command's name. `what` is for the help of the options that every list has. */
  lists<T, Given = Query>(
    describe: (options: Given, api: OperatorClient) => List<T> | Promise<List<T>>,
    what = 'them',
  ) {
    return withListOptions(this, what).onStack(async (stack) =>
      printList(stack, { name: this.name(), ...(await describe(this.opts() as Given, stack.api)) }, this.opts()),
    );
  }

  takesJson(): this {
    return this.addOption(jsonOption());
  }

  takesReason(usual?: string): this {
    return this.option(...REASON, usual);
  }

  needsReason(): this {
    return this.requiredOption(...REASON);
  }

  waitsFor(what: string, seconds: number): this {
    return this.option(
      '--wait <seconds>',
      `how long to wait for ${what} with no progress`,
      wholeNumber(0, 86_400),
      seconds,
    );
  }

  /** A command that moves money shows the change, and asks first. */
  asksFirst(): this {
    this.option('--dry-run', 'only show what would change').option('-y, --yes', 'do not ask; a script needs this');
    return this.waitsFor('the outcome', 60).takesJson();
  }

  /** Adds subcommands, each under its heading in the help. */
  hasGroups(groups: Record<string, (() => Command)[]>): this {
    for (const [heading, commands] of Object.entries(groups))
      for (const command of commands) this.addCommand(command().helpGroup(heading));
    return this;
  }
}

export interface Reasoned extends Format {
  readonly reason: string;
}

/** Acts on one id after another, so that each meets what those before it did. `act` gives a result, and a line for it. */
export async function forEachId(
  ids: readonly string[],
  { reason, json }: Reasoned,
  act: (id: string, body: { reason: string }) => Promise<[result: object, line?: string]>,
): Promise<void> {
  const results = [];
  for (const id of new Set(ids)) {
    const [result, line] = (await unlessRefused(id, act(id, { reason }))) ?? [];
    if (result) results.push(result);
    if (line && !json) print(line);
  }
  if (json) printJson(results);
}

export const AT_ONCE = { concurrency: 8 };

/** An id that the API refuses is reported, and does not stop the rest. Lost credentials do. */
export async function unlessRefused<T>(id: string, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    remark(`error: ${id}: ${error.message}`);
    fail();
    return undefined;
  }
}

/** Shows a bar on standard error, or where that is no terminal a line every ten seconds. */
export async function withProgress<R>(
  label: string,
  total: number,
  work: (advance: (steps?: number) => void) => Promise<R>,
): Promise<R> {
  const format = `${label.padEnd(10)} [{bar}] {value}/{total}`;
  const bar = new SingleBar({ format, stream: terminal().stderr, noTTYOutput: true, notTTYSchedule: 10_000 });
  bar.start(total, 0);
  return work((steps = 1) => bar.increment(steps)).finally(() => bar.stop());
}

/** Such as `{ APPLIED: 3, FAILED: 1 }`. */
export function tally(words: Iterable<string>, counts: Record<string, number> = {}): Record<string, number> {
  for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

/** Such as `3 APPLIED, 1 FAILED`. */
export const tallyText = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .map(([word, count]) => `${count} ${word}`)
    .join(', ');
