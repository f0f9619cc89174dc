import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from 'commander';
import { extractOf } from '../../client/extract.ts';
import type { OperatorClient, Query } from '../../client/operator-client.ts';
import { LINE_COLUMNS } from '../../domain/bank/columns.ts';
import type { BookUrView } from '../../domain/book/api.ts';
import { groupColumns, JOURNAL_COLUMNS, rollColumns, UR_COLUMNS } from '../../domain/book/columns.ts';
import {
  GROUPINGS,
  type Grouping,
  ROLL_GROUPINGS,
  type RollGrouping,
  STANDINGS,
} from '../../domain/book/vocabulary.ts';
import type { ContractView } from '../../domain/positions/api.ts';
import {
  CONTRACT_STATUSES,
  ENTRY_FIGURES,
  MOVEMENT_PARTS,
  MOVEMENTS,
  UR_STATUSES,
} from '../../domain/positions/statuses.ts';
import { columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { en } from '../../domain/words/formats.ts';
import { Subcommand } from '../command.ts';
import { bookFiltersOf, merchantOption, withBookFilters } from '../input/options.ts';
import { day, language, oneOf } from '../input/typed.ts';
import { bookWarnings, printGroups, withFormats } from '../output/lists.ts';
import { type Format, print, printJson, remark, warn } from '../output/print.ts';
import { UR_TABLE } from './positions.ts';

const withUrFilters = (command: Subcommand) =>
  withBookFilters(command, 'due')
    .option('--standing <standing>', `only ${STANDINGS.join(', ')}`, oneOf(STANDINGS))
    .option('--status <status>', `only ${UR_STATUSES.join(', ')}`, oneOf(UR_STATUSES))
    .option('--today <date>', 'the book at the end of a past day, or on a later one if nothing more came', day);

const urFiltersOf = ({ today, standing, status, ...rest }: Query) => ({
  today,
  standing,
  status,
  ...bookFiltersOf(rest),
});

const byOption = (groupings: readonly string[]) =>
  new Option('--by <grouping>', groupings.join(', ')).argParser(oneOf(groupings)).default('month');

export const book = () =>
  withFormats(
    withUrFilters(new Subcommand('book', 'total the URs of all contracts: received, upcoming, overdue and short')),
    'the groups',
  )
    .addOption(byOption(GROUPINGS))
    .onStack(async ({ api, name: stack }, options: Query & { by: Grouping }) => {
      const filters = { groupBy: options.by, ...urFiltersOf(options) };
      const answer = await api.get('/book', filters);
      await printGroups({ name: 'Book', stack, filters }, groupColumns(options.by), answer, options as Format);
    });

export const urs = () =>
  withUrFilters(new Subcommand('urs', 'list the URs of all contracts, by due date')).lists(async (options, api) => {
    const [filters, table] = [urFiltersOf(options), columnsOf<BookUrView>('contractId', ...UR_TABLE)];
    const from = (most: number) =>
      most < Infinity
        ? api.pages('/urs', filters, most)
        : extractOf(api, '/urs', { ...filters, withPositions: options.json });
    return {
      name: 'URs',
      from,
      filters,
      warnings: await bookWarnings(api),
      columns: columnsOf<BookUrView>(...UR_COLUMNS),
      table,
    };
  }, 'the URs');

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
  new Subcommand('contracts', 'list the contracts, in order of id')
    .lists(
      ({ status, merchant }) => ({ from: '/contracts', filters: { status, merchant }, columns: CONTRACT_COLUMNS }),
      'the contracts',
    )
    .option('--status <status>', `only ${CONTRACT_STATUSES.join(', ')}`, oneOf(CONTRACT_STATUSES))
    .addOption(merchantOption());

const MOVES = ENTRY_FIGURES.map((name) => name.replace('Cents', ''));

export const journal = () =>
  withBookFilters(new Subcommand('journal', 'list each movement of money in the book, by day'), 'dated')
    .option('--movement <name>', `only the entries with any ${MOVES.join(', ')}`, oneOf(MOVES))
    .lists(async (options, api) => {
      const filters = { ...bookFiltersOf(options), movement: options.movement && `${options.movement}Cents` };
      const from = (most: number) =>
        most < Infinity ? api.pages('/journal', filters, most) : extractOf(api, '/journal', filters);
      const table = pick(JOURNAL_COLUMNS, ['day', 'contractId', 'urId', ...MOVEMENTS, 'webhookId', ...MOVEMENT_PARTS]);
      return { name: 'entries', from, filters, warnings: await bookWarnings(api), columns: JOURNAL_COLUMNS, table };
    }, 'the entries');

export const rollForward = () =>
  withFormats(withBookFilters(new Subcommand('roll-forward'), 'dated'), 'the groups')
    .description('show how what is owed went from an opening to a closing; --by day gives cash by payment date')
    .addOption(byOption(ROLL_GROUPINGS))
    .onStack(async ({ api, name: stack }, options: Query & { by: RollGrouping }) => {
      const filters = { groupBy: options.by, ...bookFiltersOf(options) };
      const answer = await api.get('/roll-forward', filters);
      await printGroups({ name: 'Roll-forward', stack, filters }, rollColumns(options.by), answer, options as Format);
    });

type Payment = BookUrView['payments'][number] & { readonly contractId: string | null; readonly urId: string };

const PAYMENT_COLUMNS = columnsOf<Payment>(
  'day',
  'contractId',
  'urId',
  { key: 'cents', kind: 'cents' },
  { key: 'dayFrom' },
  'payer',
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
  for await (const { items } of extractOf(api, '/urs', { withEntries: true })) {
    for (const ur of items) {
      files.urs.add(ur);
      for (const entry of ur.entries ?? []) files.entries.add(entry);
      for (const payment of ur.payments) files.payments.add({ ...payment, contractId: ur.contractId, urId: ur.id });
    }
  }
  for await (const line of api.each('/bank/lines')) files.bank_lines.add(line);
  return Object.entries(files).map(([name, file]) => ({ name, rows: file.finish() }));
}

export const exportBook = () =>
  new Subcommand('export', 'write the URs, entries, payments and bank lines as Parquet, for SQL')
    .argument('<folder>', 'an earlier export in it is replaced once the new one is whole')
    .onStack(async ({ api }, folder: string) => {
      const warnings = await bookWarnings(api);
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
  new Subcommand('digest', 'print the morning e-mail: what came in, what is due, and what needs a person')
    .option('--day <date>', "that banking day's e-mail (default: as it would be now)", day)
    .option('--language <code>', "pt or en (default: the stack's digestLanguage)", language)
    .takesJson()
    .onStack(async ({ api }, { json, ...query }: { json?: boolean; day?: string; language?: string }) => {
      const answer = await api.get('/digest', query);
      if (json) printJson(answer);
      else for (const line of [answer.subject, '', ...answer.text.split('\n')]) print(line);
    });
