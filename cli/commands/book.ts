import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { OperatorClient, Query } from '../../client/operator-client.ts';
import { bookPages, gapsOf } from '../../client/reads.ts';
import { LINE_COLUMNS } from '../../domain/bank/columns.ts';
import type { BookUrView, RollForwardView } from '../../domain/book/api.ts';
import { groupColumns, JOURNAL_COLUMNS, rollColumns, UR_COLUMNS } from '../../domain/book/columns.ts';
import {
  GROUPINGS,
  type Grouping,
  ROLL_GROUPINGS,
  type RollGrouping,
  STANDINGS,
} from '../../domain/book/vocabulary.ts';
import type { ContractView } from '../../domain/positions/api.ts';
import { CONTRACT_STATUSES, MOVEMENTS, UR_STATUSES } from '../../domain/positions/statuses.ts';
import { columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { en } from '../../domain/words/formats.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { bookFiltersOf, connectFor, jsonOption, merchantOption, withBookFilters } from '../input/options.ts';
import { day, language, oneOf } from '../input/typed.ts';
import { type ListOptions, printGroups, printList, withGroupOptions, withListOptions } from '../output/lists.ts';
import { CODES, type Format, print, printJson, remark, warn } from '../output/print.ts';
import { UR_TABLE } from './positions.ts';

const withUrFilters = (command: Command): Command =>
  withBookFilters(command, 'due')
    .option('--standing <standing>', `only ${STANDINGS.join(', ')}`, oneOf(STANDINGS))
    .option('--status <status>', `only ${UR_STATUSES.join(', ')}`, oneOf(UR_STATUSES))
    .option('--today <date>', 'the book at the end of a past day, or on a later one if nothing more came', day);

function urFiltersOf(command: Command): Query {
  const { standing, status, today } = command.opts<Query>();
  return { today, standing, status, ...bookFiltersOf(command) };
}

export const book = () =>
  withGroupOptions(withUrFilters(new Command('book')))
    .description('total the URs of all contracts: received, upcoming, overdue and short')
    .addOption(new Option('--by <grouping>', GROUPINGS.join(', ')).argParser(oneOf(GROUPINGS)).default('month'))
    .action(async (options: Format & { by: Grouping }, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const filters = { groupBy: options.by, ...urFiltersOf(command) };
      await printGroups(
        { name: 'Book', stack, filters },
        groupColumns(options.by),
        await api.get('/book', filters),
        options,
      );
    });

export const urs = () =>
  withListOptions(withUrFilters(new Command('urs')), 'the URs')
    .description('list the URs of all contracts, by due date')
    .action(async (options: ListOptions, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const filters = urFiltersOf(command);
      const warnings = warningsOf(await gapsOf(api), CODES);
      const pages = (most: number) => bookPages(api, '/urs', filters, most);
      const table = [...pick(UR_COLUMNS, ['contractId']), ...UR_TABLE];
      await printList({ name: 'URs', stack, filters, warnings, columns: UR_COLUMNS, table, pages }, options);
    });

const CONTRACT_COLUMNS = columnsOf<ContractView>(
  { field: 'contract', key: 'id' },
  'status',
  'revision',
  'updatedAt',
  'webhookId',
  'merchant',
  'merchantName',
);

export const contracts = () =>
  withListOptions(new Command('contracts'), 'the contracts')
    .description('list the contracts, in order of id')
    .option('--status <status>', `only ${CONTRACT_STATUSES.join(', ')}`, oneOf(CONTRACT_STATUSES))
    .addOption(merchantOption())
    .action(async (options: ListOptions & { status?: string; merchant?: string }, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const filters = { status: options.status, merchant: options.merchant };
      const pages = (most: number) => api.pages('/contracts', filters, most);
      await printList({ name: 'contracts', stack, filters, columns: CONTRACT_COLUMNS, pages }, options);
    });

const MOVES = MOVEMENTS.map((name) => name.replace('Cents', ''));

export const journal = () =>
  withListOptions(
    withBookFilters(new Command('journal'), 'dated').option(
      '--movement <name>',
      `only the entries with any ${MOVES.join(', ')}`,
      oneOf(MOVES),
    ),
    'the entries',
  )
    .description('list each movement of money in the book, by day')
    .action(async (options: ListOptions & { movement?: string }, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const filters = { ...bookFiltersOf(command), movement: options.movement && `${options.movement}Cents` };
      const warnings = warningsOf(await gapsOf(api), CODES);
      const pages = (most: number) => bookPages(api, '/journal', filters, most);
      const table = pick(JOURNAL_COLUMNS, ['day', 'contractId', 'urId', ...MOVEMENTS, 'webhookId']);
      await printList({ name: 'entries', stack, filters, warnings, columns: JOURNAL_COLUMNS, table, pages }, options);
    });

export const rollForward = () =>
  withGroupOptions(withBookFilters(new Command('roll-forward'), 'dated'))
    .description('show how what is owed went from an opening to a closing; --by day gives cash by payment date')
    .addOption(
      new Option('--by <grouping>', ROLL_GROUPINGS.join(', ')).argParser(oneOf(ROLL_GROUPINGS)).default('month'),
    )
    .action(async (options: Format & { by: RollGrouping }, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const filters = { groupBy: options.by, ...bookFiltersOf(command) };
      const answer: RollForwardView = await api.get('/roll-forward', filters);
      await printGroups({ name: 'Roll-forward', stack, filters }, rollColumns(options.by), answer, options);
    });

type Payment = BookUrView['payments'][number] & { readonly contractId: string | null; readonly urId: string };

const PAYMENT_COLUMNS = columnsOf<Payment>(
  'day',
  'contractId',
  'urId',
  { key: 'cents', kind: 'cents' },
  { key: 'dayFrom' },
);

/** A UR's id has one name in every file, for joins. */
const JOINABLE_UR_COLUMNS = UR_COLUMNS.map((one) => (one.key === 'id' ? { ...one, key: 'urId' } : one));

/** Gives each file's name and its number of rows. */
async function writeFiles(api: OperatorClient, folder: string) {
  const { parquetFile } = await import('../output/parquet.ts');
  const files = {
    urs: parquetFile(join(folder, 'urs'), JOINABLE_UR_COLUMNS),
    entries: parquetFile(join(folder, 'entries'), JOURNAL_COLUMNS),
    payments: parquetFile(join(folder, 'payments'), PAYMENT_COLUMNS),
    bank_lines: parquetFile(join(folder, 'bank_lines'), LINE_COLUMNS),
  };
  for await (const ur of api.each('/urs', { withEntries: true, sort: 'none' })) {
    files.urs.add(ur);
    for (const entry of ur.entries ?? []) files.entries.add(entry);
    for (const payment of ur.payments) files.payments.add({ ...payment, contractId: ur.contractId, urId: ur.id });
  }
  for await (const line of api.each('/bank/lines')) files.bank_lines.add(line);
  return Object.entries(files).map(([name, file]) => ({ name, rows: file.finish() }));
}

export const exportBook = () =>
  new Command('export')
    .description('write the URs, entries, payments and bank lines as Parquet, for SQL')
    .argument('<folder>', 'an earlier export in it is replaced once the new one is whole')
    .action(async (folder: string, _options: object, command: Command) => {
      const { api } = await connectFor(command);
      const warnings = warningsOf(await gapsOf(api), CODES);
      const unfinished = await mkdir(folder, { recursive: true })
        .then(() => mkdtemp(join(folder, 'unfinished-')))
        .catch((cause) => Promise.reject(new Error(`${folder} cannot be written`, { cause })));
      try {
        const files = await writeFiles(api, unfinished);
        const pathOf = (name: string) => join(folder, `${name}.parquet`);
        // All the old files go first, so that none can be left beside a new one.
        for (const { name } of files) await rm(pathOf(name), { force: true });
        for (const { name } of files) await rename(join(unfinished, name), pathOf(name));
        for (const { name, rows } of files) remark(`Wrote ${pathOf(name)}, with ${en.counted(rows, 'row')}.`);
      } finally {
        await rm(unfinished, { recursive: true });
      }
      warn(warnings);
    });

export const digest = () =>
  new Command('digest')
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
