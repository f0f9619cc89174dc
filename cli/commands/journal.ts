import { Command, Option } from 'commander';
import { bookPages, gapsOf } from '../../client/reads.ts';
import type { RollForwardView } from '../../domain/book/api.ts';
import { JOURNAL_COLUMNS, rollColumns } from '../../domain/book/columns.ts';
import { ROLL_GROUPINGS, type RollGrouping } from '../../domain/book/vocabulary.ts';
import { MOVEMENTS } from '../../domain/positions/statuses.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { bookFiltersOf, withBookFilters } from '../input/book-filters.ts';
import { connectFor } from '../input/options.ts';
import { oneOf } from '../input/typed.ts';
import { CODES } from '../output/codes.ts';
import { type ListOptions, printGroups, printList, withGroupOptions, withListOptions } from '../output/lists.ts';
import type { Format } from '../output/print.ts';

const MOVES = MOVEMENTS.map((name) => name.replace('Cents', ''));

const COLUMNS = JOURNAL_COLUMNS;

export const journal = withListOptions(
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
    const table = pick(COLUMNS, ['day', 'contractId', 'urId', ...MOVEMENTS, 'webhookId']);
    await printList({ name: 'entries', stack, filters, warnings, columns: COLUMNS, table, pages }, options);
  });

export const rollForward = withGroupOptions(withBookFilters(new Command('roll-forward'), 'dated'))
  .description('show how what is owed went from an opening to a closing; --by day gives cash by payment date')
  .addOption(new Option('--by <grouping>', ROLL_GROUPINGS.join(', ')).argParser(oneOf(ROLL_GROUPINGS)).default('month'))
  .action(async (options: Format & { by: RollGrouping }, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = { groupBy: options.by, ...bookFiltersOf(command) };
    const answer: RollForwardView = await api.get('/roll-forward', filters);
    await printGroups({ name: 'Roll-forward', stack, filters }, rollColumns(options.by), answer, options);
  });
