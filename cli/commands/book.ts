import { Command, Option } from 'commander';
import type { Query } from '../../client/operator-client.ts';
import { bookPages, gapsOf } from '../../client/reads.ts';
import { groupColumns, UR_COLUMNS } from '../../domain/book/columns.ts';
import { GROUPINGS, type Grouping, STANDINGS } from '../../domain/book/vocabulary.ts';
import type { ContractView } from '../../domain/positions/api.ts';
import { CONTRACT_STATUSES, UR_STATUSES } from '../../domain/positions/statuses.ts';
import { columnOf, pick } from '../../domain/spreadsheets/columns.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { bookFiltersOf, merchantOption, withBookFilters } from '../input/book-filters.ts';
import { connectFor } from '../input/options.ts';
import { day, oneOf } from '../input/typed.ts';
import { CODES } from '../output/codes.ts';
import { type ListOptions, printGroups, printList, withGroupOptions, withListOptions } from '../output/lists.ts';
import { UR_TABLE } from '../output/positions.ts';
import type { Format } from '../output/print.ts';

const withUrFilters = (command: Command): Command =>
  withBookFilters(command, 'due')
    .option('--standing <standing>', `only ${STANDINGS.join(', ')}`, oneOf(STANDINGS))
    .option('--status <status>', `only ${UR_STATUSES.join(', ')}`, oneOf(UR_STATUSES))
    .option('--today <date>', 'the book at the end of a past day, or on a later one if nothing more came', day);

function urFiltersOf(command: Command): Query {
  const { standing, status, today } = command.opts<Query>();
  return { today, standing, status, ...bookFiltersOf(command) };
}

export const book = withGroupOptions(withUrFilters(new Command('book')))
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

export const urs = withListOptions(withUrFilters(new Command('urs')), 'the URs')
  .description('list the URs of all contracts, by due date')
  .action(async (options: ListOptions, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = urFiltersOf(command);
    const warnings = warningsOf(await gapsOf(api), CODES);
    const pages = (most: number) => bookPages(api, '/urs', filters, most);
    const table = [...pick(UR_COLUMNS, ['contractId']), ...UR_TABLE];
    await printList({ name: 'URs', stack, filters, warnings, columns: UR_COLUMNS, table, pages }, options);
  });

const CONTRACT_COLUMNS = [
  columnOf<ContractView>({ field: 'contract', key: 'id' }),
  columnOf<ContractView>('status'),
  columnOf<ContractView>('revision'),
  columnOf<ContractView>('updatedAt'),
  columnOf<ContractView>('webhookId'),
  columnOf<ContractView>('merchant'),
  columnOf<ContractView>('merchantName'),
];

export const contracts = withListOptions(new Command('contracts'), 'the contracts')
  .description('list the contracts, in order of id')
  .option('--status <status>', `only ${CONTRACT_STATUSES.join(', ')}`, oneOf(CONTRACT_STATUSES))
  .addOption(merchantOption())
  .action(async (options: ListOptions & { status?: string; merchant?: string }, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = { status: options.status, merchant: options.merchant };
    const pages = (most: number) => api.pages('/contracts', filters, most);
    await printList({ name: 'contracts', stack, filters, columns: CONTRACT_COLUMNS, pages }, options);
  });
