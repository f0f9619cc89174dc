import { Command, Option } from 'commander';
import { packageVersion } from '../lib/package-root.ts';
import { bank } from './commands/bank/bank.ts';
import { billing } from './commands/billing.ts';
import { book, contracts, urs } from './commands/book.ts';
import { check } from './commands/check.ts';
import { close } from './commands/close.ts';
import { closes } from './commands/closes.ts';
import { webConsole } from './commands/console.ts';
import { digest } from './commands/digest.ts';
import { discrepancies } from './commands/discrepancies.ts';
import { dismiss, dismissRepeat } from './commands/dismiss.ts';
import { events } from './commands/events.ts';
import { exportBook } from './commands/export.ts';
import { history } from './commands/history.ts';
import { importBook } from './commands/import-book.ts';
import { journal, rollForward } from './commands/journal.ts';
import { list } from './commands/list.ts';
import { accept, voidWebhooks } from './commands/mend.ts';
import { agenda, contract } from './commands/position.ts';
import { rebuild } from './commands/rebuild.ts';
import { replay } from './commands/replay.ts';
import { report } from './commands/report.ts';
import { serve } from './commands/serve.ts';
import { show } from './commands/show.ts';
import { smoke } from './commands/smoke.ts';
import { importFiles, importRepeat, send } from './commands/submit.ts';
import { tail } from './commands/tail.ts';
import { token } from './commands/token.ts';
import { users } from './commands/users.ts';
import { explainError } from './output/explain-error.ts';

const COMMANDS = {
  'The book:': [book, urs, journal, rollForward, bank, close, closes, exportBook, digest],
  'Positions:': [contracts, contract, agenda, billing, history, events],
  'Mending the book:': [discrepancies, report, accept, importFiles, voidWebhooks, rebuild],
  'Webhooks:': [list, show, tail, replay, dismiss, importRepeat, dismissRepeat, send],
  'Setting up:': [smoke, token, users, check, importBook, serve, webConsole],
};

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

export async function run(argv: string[]): Promise<void> {
  const program = new Command('veflow-webhooks')
    .description('Inspect and operate a webhook receiver: the local runtime, or with --stage a deployed one.')
    .version(packageVersion())
    .addOption(
      new Option('--stage <name>', 'a deployed stage, reached with the usual AWS credentials').conflicts([
        'stack',
        'url',
      ]),
    )
    .addOption(new Option('--stack <name>', 'the same, for a receiver in a stack of your own').conflicts('url'))
    .option('--region <region>', "the stack's region (default: that of your AWS settings)")
    .option('--url <url>', 'a local runtime (default: http://127.0.0.1:3000, or $PORT)')
    .addHelpText('after', EXAMPLES);
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    for (const command of commands) program.addCommand(command.helpGroup(heading));
  }
  for (const command of program.commands.flatMap((one) => [one, ...one.commands]))
    command.configureHelp({ showGlobalOptions: true });

  try {
    await program.parseAsync(argv);
  } catch (error) {
    console.error(`error: ${explainError(error)}`);
    process.exitCode = 1;
  }
}
