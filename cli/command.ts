import { SingleBar } from 'cli-progress';
import { Command, Option } from 'commander';
import { ApiError, type OperatorClient, type Query } from '../client/operator-client.ts';
import type { Options, Reasoned } from './input/options.ts';
import { day, month, oneOf, wholeNumber } from './input/typed.ts';
import { type List, printList, TABLE_ROWS } from './output/lists.ts';
import { asTextOrJson, fail, print, remark, terminal } from './output/print.ts';
import { type Connection, connect } from './stack/target.ts';

const REASON = ['--reason <text>', 'why, for whoever reads the record later'] as const;

type Action<Given extends unknown[]> = (stack: Connection, ...given: Given) => Promise<unknown>;

/** A command, with the options and the ways of working that many share. */
export class Subcommand extends Command {
  constructor(name: string, description = '') {
    super(name);
    this.description(description);
  }

  /** Connects to the chosen stack. `act` gets that, then the arguments, then the options. */
  onStack<Given extends unknown[]>(act: Action<Given>): this {
    return this.action((...given) =>
      asTextOrJson(this.opts().json, async () => act(await connect(this.optsWithGlobals()), ...(given as Given))),
    );
  }

  /** The same with the option `--json`, which prints what `act` returns in place of its text. */
  answers<Given extends unknown[]>(act: Action<Given>): this {
    return this.takesJson().onStack(act);
  }

  /** Prints a list, by default under the command's name. `describe` gets the command's arguments last. */
  lists<T, Given = Query>(describe: (options: Given, api: OperatorClient, id?: string) => List<T> | Promise<List<T>>) {
    return this.takesListOptions().answers(async (stack) => {
      const list = await describe(this.opts() as Given, stack.api, this.processedArgs[0]);
      await printList(stack, { name: this.name(), ...list }, this.opts());
    });
  }

  takesJson(): this {
    return this.optionsGroup('Options:').option('--json', 'print JSON, for scripts');
  }

  takesExports(what = 'the list'): this {
    const xlsx = new Option('--xlsx [file]', `write ${what} to a spreadsheet, by default named after its filters`);
    return this.optionsGroup('Options:')
      .addOption(new Option('--csv', `print ${what} as CSV`).conflicts('json'))
      .addOption(xlsx.conflicts(['json', 'csv']));
  }

  takesListOptions(): this {
    return this.takesExports()
      .option('--limit <count>', `the most to list (default: ${TABLE_ROWS} in a table, else all)`, wholeNumber(1, 1e7))
      .addOption(new Option('--all', 'list every match').conflicts('limit'));
  }

  /** `dated` says what the days are of, such as `due`. */
  takesDays(dated: string): this {
    return this.optionsGroup('Filters:')
      .option('--from <date>', `${dated} on or after this date`, day)
      .option('--to <date>', `${dated} on or before this date`, day)
      .addOption(new Option('--month <month>', `${dated} in this month`).argParser(month).conflicts(['from', 'to']));
  }

  filtersBy(flags: string, allowed: readonly string[]): this {
    return this.optionsGroup('Filters:').option(flags, `only ${allowed.join(', ')}`, oneOf(allowed));
  }

  /** An option that the environment may give instead: `--data-dir` is also `DATA_DIR`. */
  setting(flags: string, description: string, usual?: unknown, parse = (text: string): unknown => text): this {
    const option = new Option(flags, description).default(usual).argParser(parse);
    return this.addOption(option.env(variableName(option.name())));
  }

  takesReason(usual?: string): this {
    return this.option(...REASON, usual);
  }

  needsReason(): this {
    return this.requiredOption(...REASON);
  }

  waitsFor(what: string, seconds: number): this {
    const description = `how long to wait for ${what} with no progress`;
    return this.option('--wait <seconds>', description, wholeNumber(0, 86_400), seconds);
  }

  /** A command that moves money shows the change, and asks first. */
  asksFirst(): this {
    return this.option('--dry-run', 'only show what would change')
      .option('-y, --yes', 'do not ask; a script needs this')
      .waitsFor('the outcome', 60);
  }

  /** Adds subcommands, under a heading in the help. */
  has(commands: (() => Command)[], heading = 'Commands:'): this {
    for (const command of commands) this.addCommand(command().helpGroup(heading));
    return this;
  }
}

export const variableName = (name: string) => name.toUpperCase().replaceAll('-', '_');

/** What most routes that act on one thing take. */
export type Act = { readonly id: string; readonly body: { readonly reason: string } };

/** Acts on one id after another, so that each meets what those before it did. `done` is a word such as `Voided`. */
export const eachId =
  (act: (stack: Connection, given: Act, options: Options) => Promise<object>, done?: string) =>
  async (stack: Connection, ids: string[], options: Reasoned) => {
    const results = [];
    for (const id of new Set(ids)) {
      const result = await unlessRefused(id, act(stack, { id, body: { reason: options.reason } }, options));
      if (result) results.push(result);
      if (result && done) print(`${done} ${id}.`);
    }
    return results;
  };

/** An id that the API refuses is reported, and does not stop the rest. Lost credentials do. */
export async function unlessRefused<T>(id: string, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    remark(`error: ${id}: ${error.message}`);
    return fail();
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
