import { Command, Option } from 'commander';
import type { Column } from '../../domain/spreadsheets/columns.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { connectFor, csvOption, filtersOf, jsonOption, withFilters } from '../input/options.ts';
import { wholeNumber } from '../input/typed.ts';
import { printCsv } from '../output/lists.ts';
import { type Format, printJson, remark, textOf } from '../output/print.ts';
import { printRecords } from '../output/records.ts';

const CSV_FIELDS = [
  'webhookId',
  'externalProvider',
  'externalEventId',
  'externalEventType',
  'actionType',
  'resource',
  'status',
  'outcome',
  'error',
  'failureKind',
  'dismissal',
  'receivedCount',
  'lastReceivedAt',
  'processedAt',
  'createdBy',
  'createdAt',
  'updatedBy',
  'updatedAt',
  'firstReceivedAt',
  'accepted',
  'voided',
  'unreviewedRepeat',
] as const;

const COLUMNS = CSV_FIELDS.map(
  (key): Column<WebhookSummaryView> => ({ key, heading: key, kind: 'text', value: (webhook) => textOf(webhook[key]) }),
);

export const list = withFilters(new Command('list'))
  .description('list webhooks, newest first')
  .option('--limit <count>', 'the most to list', wholeNumber(1, 1_000_000), 50)
  .addOption(new Option('--all', 'list every match').conflicts('limit'))
  .addOption(jsonOption())
  .addOption(csvOption('the records'))
  .action(async (options: Format & { limit: number; all?: boolean }, command: Command) => {
    const { api } = await connectFor(command);
    const { items, nextCursor } = await api.list(
      '/webhooks',
      filtersOf(command),
      options.all ? Infinity : options.limit,
    );
    if (options.json) printJson(items);
    else if (options.csv) await printCsv(COLUMNS, items);
    else if (items.length > 0) printRecords(items);
    else remark('No webhook matches.');
    if (nextCursor) remark(`These are the newest ${items.length}, and there may be more. Use --limit or --all.`);
  });
