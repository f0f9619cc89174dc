import { Command } from 'commander';
import { connectFor, jsonOption } from '../input/options.ts';
import { type Format, print, printJson } from '../output/print.ts';

export const digest = new Command('digest')
  .description('print the morning e-mail: what came in, what is due, and what needs a person')
  .addOption(jsonOption())
  .action(async ({ json }: Format, command: Command) => {
    const { api } = await connectFor(command);
    const answer = await api.digest();
    if (json) printJson(answer);
    else for (const line of [answer.subject, '', ...answer.text.split('\n')]) print(line);
  });
