import { type Command, CommanderError, Option } from 'commander';
import { packageVersion } from '../lib/package-root.ts';
import { Subcommand } from './command.ts';
import { bank } from './commands/bank.ts';
import { book, contracts, digest, exportBook, journal, rollForward, urs } from './commands/book.ts';
import { check } from './commands/check.ts';
import { close, closes } from './commands/close.ts';
import { discrepancies } from './commands/discrepancies.ts';
import { events } from './commands/events.ts';
import { fetchContracts } from './commands/fetch.ts';
import { history } from './commands/history.ts';
import { importBook } from './commands/opening.ts';
import { accept, operations, rebuild, replay, undo, voidWebhooks } from './commands/operations.ts';
import { agenda, billing, contract } from './commands/positions.ts';
import { report } from './commands/report.ts';
import { serve, webConsole } from './commands/serve.ts';
import { smoke } from './commands/smoke.ts';
import { stock } from './commands/stock.ts';
import { importFiles, send } from './commands/submit.ts';
import { token } from './commands/token.ts';
import { users } from './commands/users.ts';
import { dismiss, dismissRepeat, importRepeat, list, show, tail } from './commands/webhooks.ts';
import { explainError, fail, remark, terminal } from './output/print.ts';

const EXAMPLES = `
Examples:
  veflow-webhooks --stage prod book --by acquirer
  veflow-webhooks --stage prod urs --standing overdue --xlsx overdue.xlsx
  veflow-webhooks --stage prod bank upload extrato.ofx
  veflow-webhooks --stage prod close 2027-01 --keep --language en
  veflow-webhooks --stage prod report CONTRACT UR --status settled --on 15/03/2027 --reason "On the statement"
  veflow-webhooks --stage prod report --file reports.xlsx --reason "On the statement"
  veflow-webhooks --stage prod replay --status FAILED --dry-run
  veflow-webhooks --stage prod contract 7c1f4e52-9b3a-4d68-a0e7-2f5b8c9d1a34
  veflow-webhooks check captured/*.json --veflow-profile profile.json`;

function newProgram(): Command {
  const url = new Option('--url <url>', 'a local runtime (default: http://127.0.0.1:3000, or $PORT)');
  const program = new Subcommand('veflow-webhooks')
    .description('Inspect and operate a webhook receiver: the local runtime, or with --stage a deployed one.')
    .version(packageVersion())
    .option('--stage <name>', 'a deployed stage, reached with the usual AWS credentials')
    .addOption(new Option('--stack <name>', 'the same, for a receiver in a stack of your own').conflicts('stage'))
    .option('--region <region>', "the stack's region (default: that of your AWS settings)")
    .addOption(url.conflicts(['stage', 'stack']))
    .addHelpText('after', EXAMPLES)
    .has([book, urs, journal, rollForward, bank, stock, close, closes, exportBook, digest], 'The book:')
    .has([contracts, contract, agenda, billing, history, events], 'Positions:')
    .has([discrepancies, fetchContracts, report, accept, importFiles], 'Mending the book:')
    .has([operations, undo, voidWebhooks, rebuild], 'Mending the book:')
    .has([list, show, tail, replay, dismiss, importRepeat, dismissRepeat, send], 'Webhooks:')
    .has([smoke, token, users, check, importBook, serve, webConsole], 'Setting up:');
  const { stdout, stderr } = terminal();
  for (const command of [program, ...program.commands.flatMap((one) => [one, ...one.commands])]) {
    command.exitOverride().configureHelp({ showGlobalOptions: true });
    command.configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      // An error quotes the argument, which may have been pasted from a sender's text.
      outputError: (text) => text.trimEnd().split('\n').forEach(remark),
    });
  }
  return program;
}

export async function run(words: string[]): Promise<void> {
  try {
    await newProgram().parseAsync(words, { from: 'user' });
  } catch (error) {
    // Commander has printed its own message, which may be only the help.
    if (!(error instanceof CommanderError)) remark(`error: ${explainError(error)}`);
    if (!(error instanceof CommanderError && error.exitCode === 0)) fail();
  }
}
