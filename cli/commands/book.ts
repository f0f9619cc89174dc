import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { extractOf } from '../../client/extract.ts';
import type { About } from '../../client/list-file.ts';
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
import { type Column, columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { en } from '../../domain/words/formats.ts';
import { type Gaps, warningsOf } from '../../domain/words/sentences.ts';
import { Subcommand } from '../command.ts';
import { daysOf, type Options } from '../input/options.ts';
import { acquirer, day, language, merchant, oneOf, senderId } from '../input/typed.ts';
import { bookWarnings, exportRows, isExport, printColumns } from '../output/lists.ts';
import { because, CODES, print, remark, warn } from '../output/print.ts';
import { UR_TABLE } from './positions.ts';

const MERCHANT = ['--merchant <cnpj>', 'only this merchant; the first eight characters give all its branches'] as const;

/** A command with the filters that the book and the journal share. `dated` says what their days are of. */
const bookCommand = (name: string, dated: string, description: string) =>
  new Subcommand(name, description)
    .takesDays(dated)
    .option(...MERCHANT, merchant)
    .option('--acquirer <cnpj>', 'only this acquirer; a well-known name, such as Cielo, will do', acquirer)
    .option('--scheme <code>', 'only this scheme, such as VCC')
    .option('--contract <id>', "only this contract's URs", senderId)
    .option('--ur <id>', 'only this UR, in whichever contracts hold it', senderId);

const urCommand = (name: string, description: string) =>
  bookCommand(name, 'due', description)
    .filtersBy('--standing <standing>', STANDINGS)
    .filtersBy('--status <status>', UR_STATUSES)
    .option('--today <date>', 'the book at the end of a past day, or on a later one if nothing more came', day);

/** The filters of either kind of command, as the API names them. */
function bookFiltersOf({ today, standing, status, merchant, acquirer, scheme, contract, ur, ...days }: Query): Query {
  return { today, standing, status, ...daysOf(days), merchant, acquirer, scheme, contract, urId: ur };
}

type Totalled<Totals> = Gaps & { totals: Totals; groups: (Totals & { key: string | null; name: string | null })[] };

/** A table ends with the totals. An export has none, so that a column can be summed. */
async function printGroups<Totals>(
  about: About,
  columns: readonly Column<Totalled<Totals>['groups'][number]>[],
  answer: Totalled<Totals>,
  options: Options,
) {
  const warnings = warningsOf(answer, CODES);
  const named = answer.groups.map((group) => ({ ...group, key: group.key ?? '(none)' }));
  if (isExport(options)) await exportRows({ ...about, warnings }, columns, answer.groups, options);
  else printColumns(columns, [...named, { ...answer.totals, key: 'Total', name: null }]);
  warn(warnings);
  return answer;
}

export const book = () =>
  urCommand('book', 'total the URs of all contracts: received, upcoming, overdue and short')
    .takesExports('the groups')
    .option('--by <grouping>', GROUPINGS.join(', '), oneOf(GROUPINGS), 'month')
    .answers(async ({ api, name: stack }, options: Options & Query & { by: Grouping }) => {
      const filters = { groupBy: options.by, ...bookFiltersOf(options) };
      const answer = await api.get('/book', filters);
      return printGroups({ name: 'Book', stack, filters }, groupColumns(options.by), answer, options);
    });

export const urs = () =>
  urCommand('urs', 'list the URs of all contracts, by due date').lists(async (options, api) => {
    const [filters, table] = [bookFiltersOf(options), columnsOf<BookUrView>('contractId', ...UR_TABLE)];
    const from = (most: number) =>
      most < Infinity
        ? api.pages('/urs', filters, most)
        : extractOf(api, '/urs', { ...filters, withPositions: options.json });
    const columns = columnsOf<BookUrView>(...UR_COLUMNS);
    return { name: 'URs', from, filters, warnings: await bookWarnings(api), columns, table };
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
  new Subcommand('contracts', 'list the contracts, in order of id')
    .filtersBy('--status <status>', CONTRACT_STATUSES)
    .option(...MERCHANT, merchant)
    .lists(({ status, merchant }) => ({
      from: '/contracts',
      filters: { status, merchant },
      columns: CONTRACT_COLUMNS,
    }));

const MOVES = ENTRY_FIGURES.map((name) => name.replace('Cents', ''));

export const journal = () =>
  bookCommand('journal', 'dated', 'list each movement of money in the book, by day')
    .option('--movement <name>', `only the entries with any ${MOVES.join(', ')}`, oneOf(MOVES))
    .lists(async (options, api) => {
      const filters = { ...bookFiltersOf(options), movement: options.movement && `${options.movement}Cents` };
      const from = (most: number) =>
        most < Infinity ? api.pages('/journal', filters, most) : extractOf(api, '/journal', filters);
      const table = pick(JOURNAL_COLUMNS, ['day', 'contractId', 'urId', ...MOVEMENTS, 'webhookId', ...MOVEMENT_PARTS]);
      return { name: 'entries', from, filters, warnings: await bookWarnings(api), columns: JOURNAL_COLUMNS, table };
    });

export const rollForward = () =>
  bookCommand('roll-forward', 'dated', 'show how what is owed went from an opening to a closing')
    .addHelpText('after', '\n--by day gives cash by payment date.')
    .takesExports('the groups')
    .option('--by <grouping>', ROLL_GROUPINGS.join(', '), oneOf(ROLL_GROUPINGS), 'month')
    .answers(async ({ api, name: stack }, options: Options & Query & { by: RollGrouping }) => {
      const filters = { groupBy: options.by, ...bookFiltersOf(options) };
      const answer = await api.get('/roll-forward', filters);
      return printGroups({ name: 'Roll-forward', stack, filters }, rollColumns(options.by), answer, options);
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
        .catch(because(`${folder} cannot be written`));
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
    .answers(async ({ api }, { day, language }: Query) => {
      const answer = await api.get('/digest', { day, language });
      for (const line of [answer.subject, '', ...answer.text.split('\n')]) print(line);
      return answer;
    });
