import { Argument, InvalidArgumentError, Option } from 'commander';
import * as z from 'zod';
import { ROLES, type Role } from '../../domain/api/route.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { Subcommand } from '../command.ts';
import { printColumns } from '../output/lists.ts';
import { print } from '../output/print.ts';
import type { Connection } from '../stack/target.ts';

function emailAddress(text: string): string {
  const { data } = z.email().safeParse(text.trim().toLowerCase());
  if (!data) throw new InvalidArgumentError('It must be one e-mail address, such as ana@example.com.');
  return data;
}

const emailArgument = () => new Argument('<email>').argParser(emailAddress);

/** Loaded only now, so that no other command waits for Cognito's client. */
const poolOf = async (stack: Connection) => (await import('../stack/user-pool.ts')).userPool(stack);

const add = () =>
  new Subcommand('add', 'invite a person, who gets a temporary password by e-mail')
    .addArgument(emailArgument())
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('viewer'))
    .onStack(async (stack, email: string, { role }: { role: Role }) => {
      await (await poolOf(stack)).add(email, role);
      print(`${email} is invited as ${role}, and has 7 days to sign in.`);
    });

const list = () =>
  new Subcommand('list', 'list the people and their roles').answers(async (stack) => {
    const people = await (await poolOf(stack)).list();
    printColumns(columnsOf<(typeof people)[number]>({ key: 'email' }, { key: 'role' }, { key: 'status' }), people);
    if (people.length === 0) print('Nobody has been added yet.');
    return people;
  });

const setRole = () =>
  new Subcommand('set-role', "change a person's role")
    .addArgument(emailArgument())
    .addArgument(new Argument('<role>').choices(ROLES))
    .onStack(async (stack, email: string, role: Role) => {
      await (await poolOf(stack)).setRole(email, role);
      print(`${email} is now ${role}. An open console follows within 15 minutes.`);
    });

const remove = () =>
  new Subcommand('remove', 'remove a person').addArgument(emailArgument()).onStack(async (stack, email: string) => {
    await (await poolOf(stack)).remove(email);
    print(`${email} is removed. An open console stops working within 15 minutes.`);
  });

export const users = () =>
  new Subcommand('users', 'manage who may sign in to the console').has([add, list, setRole, remove]);
