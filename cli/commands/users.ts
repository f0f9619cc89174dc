import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import * as z from 'zod';
import { ROLES, type Role } from '../../domain/api/route.ts';
import { connectFor, jsonOption } from '../input/options.ts';
import { type Format, print, printAsItIs, printJson, tableLines } from '../output/print.ts';

function emailAddress(text: string): string {
  const { data } = z.email().safeParse(text.trim().toLowerCase());
  if (!data) throw new InvalidArgumentError('It must be one e-mail address, such as ana@example.com.');
  return data;
}

const emailArgument = () => new Argument('<email>').argParser(emailAddress);

async function poolFor(command: Command) {
  // Loaded only now, so that no other command waits for Cognito's client.
  const { userPool } = await import('../stack/user-pool.ts');
  return userPool(await connectFor(command));
}

const add = () =>
  new Command('add')
    .description('invite a person, who gets a temporary password by e-mail')
    .addArgument(emailArgument())
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('viewer'))
    .action(async (email: string, { role }: { role: Role }, command: Command) => {
      await (await poolFor(command)).add(email, role);
      print(`${email} is invited as ${role}, and has 7 days to sign in.`);
    });

const list = () =>
  new Command('list')
    .description('list the people and their roles')
    .addOption(jsonOption())
    .action(async ({ json }: Format, command: Command) => {
      const people = await (await poolFor(command)).list();
      if (json) printJson(people);
      else if (people.length > 0) printAsItIs(tableLines(people).join('\n'));
      else print('Nobody has been added yet.');
    });

const setRole = () =>
  new Command('set-role')
    .description("change a person's role")
    .addArgument(emailArgument())
    .addArgument(new Argument('<role>').choices(ROLES))
    .action(async (email: string, role: Role, _options: unknown, command: Command) => {
      await (await poolFor(command)).setRole(email, role);
      print(`${email} is now ${role}. An open console follows within 15 minutes.`);
    });

const remove = () =>
  new Command('remove')
    .description('remove a person')
    .addArgument(emailArgument())
    .action(async (email: string, _options: unknown, command: Command) => {
      await (await poolFor(command)).remove(email);
      print(`${email} is removed. An open console stops working within 15 minutes.`);
    });

export const users = () =>
  new Command('users')
    .description('manage who may sign in to the console')
    .addCommand(add())
    .addCommand(list())
    .addCommand(setRole())
    .addCommand(remove());
