import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { isPassing, shortDigest, stateOf } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import { columnOf, columnsOf } from '../../domain/spreadsheets/columns.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import type { WebhookSummaryView, WebhookView } from '../../domain/webhooks/api.ts';
import { unlessRefused } from '../batch.ts';
import { connectFor, csvOption, filtersOf, jsonOption, reasonOption, withFilters } from '../input/options.ts';
import { each, webhookId, wholeNumber } from '../input/typed.ts';
import { cellOf, printColumns, printCsv } from '../output/lists.ts';
import {
  exitWhenUnread,
  type Format,
  print,
  printFields,
  printJson,
  remark,
  terminal,
  textOf,
} from '../output/print.ts';
import { printRecords, repeatOf, WEBHOOK_TABLE } from '../output/records.ts';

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

const COLUMNS = CSV_FIELDS.map((key) => columnOf<WebhookSummaryView>({ key, value: (one) => textOf(one[key]) }));

export const list = () =>
  withFilters(new Command('list'))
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

interface ShowOptions extends Format {
  readonly raw?: boolean;
  readonly repeat?: string | true;
}

export const show = () =>
  new Command('show')
    .description('show one webhook, with what was done to it, its differing repeats and its payload')
    .argument('<webhookId>', 'as `list` shows it', webhookId)
    .addOption(jsonOption())
    .addOption(new Option('--raw', 'print only the body: its exact bytes, unless this is a terminal').conflicts('json'))
    .addOption(new Option('--repeat [digest]', 'the same for the body of a differing repeat').conflicts('json'))
    .action(async (id: string, { raw, repeat, json }: ShowOptions, command: Command) => {
      const { api } = await connectFor(command);
      if (repeat !== undefined) {
        return printBytes(
          await api.bytes('/webhooks/{webhookId}/repeats/{digest}', {
            webhookId: id,
            digest: await repeatOf(api, id, repeat === true ? undefined : repeat),
          }),
        );
      }
      if (raw) return printBytes(await api.bytes('/webhooks/{webhookId}/payload', { webhookId: id }));
      const webhook = await api.get('/webhooks/{webhookId}', { webhookId: id });
      if (json) return printJson(webhook);
      const { payload, trail, differingRepeats: _, ...fields } = webhook;
      printFields(fields);
      printTrail(trail);
      printRepeats(webhook);
      print();
      if (payload === null) print('The body cannot be shown as JSON. Use --raw to see it as it came.');
      else printJson(payload);
    });

function printBytes(bytes: Uint8Array): void {
  if (!terminal().stdout.isTTY) terminal().stdout.write(bytes);
  else for (const line of new TextDecoder().decode(bytes).split(/\r?\n/)) print(line);
}

/** Not a table, which would clip a long reason or error. */
function printTrail(trail: WebhookView['trail']): void {
  if (trail.length === 0) return;
  print();
  print("Trail, in São Paulo's time:");
  for (const {
    at,
    action,
    by,
    byName,
    reason,
    subject,
    repeat,
    previousStatus,
    previousOutcome,
    previousError,
  } of trail) {
    const before = [previousStatus, previousOutcome, previousError].filter(Boolean).join(', ');
    print(`${saoPauloTime(at)}  ${action} by ${byName ?? by ?? 'the stack itself'}`);
    if (subject) print(`  for:    ${subject}`);
    if (repeat) print(`  repeat: ${shortDigest(repeat)}`);
    if (reason) print(`  why:    ${reason}`);
    if (before) print(`  before: ${before}`);
  }
}

const REPEAT_TABLE = columnsOf<NonNullable<WebhookView['differingRepeats']>[number]>(
  { key: 'digest', value: (one) => shortDigest(one.digest) },
  { key: 'bytes' },
  { key: 'externalEventType', heading: 'Type' },
  { key: 'receivedAt', heading: 'Received (São Paulo)' },
  { heading: 'Imported as', value: (one) => one.imported?.webhookId },
  { heading: 'Imported by', value: (one) => one.imported?.byName },
  { heading: 'Dismissed by', value: (one) => one.dismissal?.byName },
);

function printRepeats({ webhookId, differingRepeats }: WebhookView): void {
  if (differingRepeats?.length === 0) return;
  print();
  if (differingRepeats) {
    print('Differing repeats, which came under the same event id and were kept aside:');
    printColumns(REPEAT_TABLE, differingRepeats);
    print(`See one with \`show ${webhookId} --repeat DIGEST\`, then use \`import-repeat\` or \`dismiss-repeat\`.`);
  } else print('Whether its repeats differed cannot be told just now.');
}

/** Each look goes back this far, because a record can be indexed, or end, some time after it is received. */
const OVERLAP_MS = 120_000;

export const tail = () =>
  withFilters(new Command('tail'))
    .description('print webhooks as they arrive and as they end, until interrupted')
    .addOption(jsonOption())
    .action(async ({ json }: Format, command: Command) => {
      const { api, name } = await connectFor(command);
      const filters = filtersOf(command);
      let shown = new Map<string, WebhookSummaryView>();
      let from = filters.from ?? new Date(Date.now() - OVERLAP_MS).toISOString();
      remark(`Watching ${name}. Press Ctrl-C to stop.`);
      exitWhenUnread();

      async function look(): Promise<void> {
        const startedAt = Date.now();
        const recent = (await api.list('/webhooks', { ...filters, from })).items.reverse();
        const current = new Map(recent.map((webhook) => [webhook.webhookId, webhook]));
        for (const webhook of shown
          .values()
          .filter(({ status, webhookId }) => status === 'RECEIVED' && !current.has(webhookId))) {
          current.set(webhook.webhookId, (await refreshed(api, webhook)) ?? webhook);
        }
        for (const webhook of current.values()) {
          const before = shown.get(webhook.webhookId);
          if (before && stateOf(before) === stateOf(webhook) && before.receivedCount === webhook.receivedCount)
            continue;
          const cells = WEBHOOK_TABLE.map((column) => cellOf(column, webhook));
          if (json) printJson(webhook, 0);
          else print([...cells, webhook.receivedCount > 1 && `×${webhook.receivedCount}`].filter(Boolean).join('  '));
        }
        shown = current;
        from = new Date(startedAt - OVERLAP_MS).toISOString();
      }

      for (;;) {
        await look().catch((error) => (isPassing(error) ? remark(error.message) : Promise.reject(error)));
        await sleep(1000);
      }
    });

export const dismiss = () =>
  new Command('dismiss')
    .description('stop counting FAILED webhooks that will never be fixed; they stay stored')
    .argument('<webhookId...>', 'the failures', each(webhookId))
    .addOption(reasonOption().makeOptionMandatory())
    .addOption(jsonOption())
    .action(async (webhookIds: string[], { reason, json }: Format & { reason: string }, command: Command) => {
      const { api } = await connectFor(command);
      const dismissed = [];
      for (const id of webhookIds) {
        const webhook = await unlessRefused(
          id,
          api.post('/webhooks/{webhookId}/dismiss', { webhookId: id, body: { reason } }),
        );
        if (!webhook) continue;
        dismissed.push(webhook);
        if (!json) print(`Dismissed ${id}.`);
      }
      if (json) printJson(dismissed);
    });

export const dismissRepeat = () =>
  new Command('dismiss-repeat')
    .description('mark a differing repeat as looked into, and not to be applied; it stays stored')
    .argument('<webhookId>', 'the webhook that it repeated', webhookId)
    .argument('[digest]', 'which one, as `show` lists them, if there are several')
    .addOption(reasonOption().makeOptionMandatory())
    .addOption(jsonOption())
    .action(async (id: string, given: string | undefined, options: Format & { reason: string }, command: Command) => {
      const { api } = await connectFor(command);
      const digest = await repeatOf(api, id, given);
      const webhook = await api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', {
        webhookId: id,
        digest,
        body: { reason: options.reason },
      });
      if (options.json) printJson(webhook);
      else print(`Dismissed ${shortDigest(digest)}.`);
    });
