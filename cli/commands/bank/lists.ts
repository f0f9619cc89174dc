import { Command } from 'commander';
import { openOnes } from '../../../client/bank.ts';
import {
  ASSIGNMENT_COLUMNS,
  BANK_DAY_COLUMNS,
  BREAK_COLUMNS,
  LINE_COLUMNS,
  STATEMENT_COLUMNS,
} from '../../../domain/bank/columns.ts';
import { warningsOf } from '../../../domain/words/warnings.ts';
import { daysOf, withDays } from '../../input/book-filters.ts';
import { connectFor, jsonOption } from '../../input/options.ts';
import { trimmed } from '../../input/typed.ts';
import { BREAK_TABLE, printBreak } from '../../output/bank.ts';
import { CODES } from '../../output/codes.ts';
import { type ListOptions, printList, withListOptions } from '../../output/lists.ts';
import { type Format, printJson, remark } from '../../output/print.ts';

const listByDay = (name: string) => withListOptions(withDays(new Command(name), 'dated'), 'them');

const checkedText = (day: string | null) =>
  day ? `The bank is checked through ${day}.` : 'No day is checked yet. Give a statement to `bank upload`.';

export const days = listByDay('days')
  .description("list each day's sum in the bank and in the book, and whether it ties")
  .action(async (options: ListOptions, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = daysOf(command);
    const answer = await api.list('/bank/days', filters);
    const about = { name: 'days', stack, filters, warnings: warningsOf(answer, CODES) };
    await printList({ ...about, columns: BANK_DAY_COLUMNS, pages: () => [answer] }, options);
    remark(checkedText(answer.checkedThrough));
  });

export const breaks = listByDay('breaks')
  .description('list where the bank and the book differ, with what would make each tie')
  .option('--open', 'leave out those that are explained')
  .action(async (options: ListOptions & { open?: true }, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const { open } = options;
    const answer = await api.list('/bank/breaks', daysOf(command));
    const items = open ? openOnes(answer.items) : answer.items;
    const about = { name: 'breaks', stack, filters: { ...daysOf(command), open }, warnings: warningsOf(answer, CODES) };
    const pages = () => [{ items, nextCursor: null }];
    await printList({ ...about, columns: BREAK_COLUMNS, table: BREAK_TABLE, pages }, options);
    remark(checkedText(answer.checkedThrough));
  });

export const show = new Command('show')
  .description("show a break's lines, payments and numbered proposals")
  .argument('<break>', 'as `bank breaks` lists it', trimmed)
  .addOption(jsonOption())
  .action(async (id: string, { json }: Format, command: Command) => {
    const { api } = await connectFor(command);
    (json ? printJson : printBreak)(await api.get('/bank/breaks/{id}', { id }));
  });

export const lines = listByDay('lines')
  .description("list the statements' lines, each once, with whose it is")
  .action(async (options: ListOptions, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = daysOf(command);
    const pages = (most: number) => api.pages('/bank/lines', filters, most);
    await printList({ name: 'lines', stack, filters, columns: LINE_COLUMNS, pages }, options);
  });

export const statements = withListOptions(new Command('statements'), 'them')
  .description('list the statements, oldest first, with who gave each')
  .action(async (options: ListOptions, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const pages = (most: number) => api.pages('/statements', {}, most);
    await printList({ name: 'statements', stack, filters: {}, columns: STATEMENT_COLUMNS, pages }, options);
  });

export const assignments = withListOptions(new Command('assignments'), 'them')
  .description('list the assignments, oldest first, with who made each')
  .action(async (options: ListOptions, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const pages = (most: number) => api.pages('/bank/assignments', {}, most);
    await printList({ name: 'assignments', stack, filters: {}, columns: ASSIGNMENT_COLUMNS, pages }, options);
  });
