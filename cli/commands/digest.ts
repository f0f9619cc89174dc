import { Command } from 'commander';
import { connectFor, jsonOption } from '../input/options.ts';
import { day, language } from '../input/typed.ts';
import { print, printJson } from '../output/print.ts';

export const digest = new Command('digest')
  .description('print the morning e-mail: what came in, what is due, and what needs a person')
  .option('--day <date>', "that banking day's e-mail (default: as it would be now)", day)
  .option('--language <code>', "pt or en (default: the stack's digestLanguage)", language)
  .addOption(jsonOption())
  .action(async ({ json, ...query }: { json?: boolean; day?: string; language?: string }, command: Command) => {
    const { api } = await connectFor(command);
    const answer = await api.get('/digest', query);
    if (json) printJson(answer);
    else for (const line of [answer.subject, '', ...answer.text.split('\n')]) print(line);
  });
