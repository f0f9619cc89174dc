import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { isPassing, type Query, shortDigest, stateOf } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import { columnOf, columnsOf } from '../../domain/spreadsheets/columns.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import type { WebhookSummaryView, WebhookView } from '../../domain/webhooks/api.ts';
import { forEachId, type Reasoned, Subcommand } from '../command.ts';
import { connectFor, csvOption, filtersOf, withFilters } from '../input/options.ts';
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
  withFilters(new Subcommand('list', 'list webhooks, newest first'))
    .option('--limit <count>', 'the most to list', wholeNumber(1, 1_000_000), 50)
    .addOption(new Option('--all', 'list every match').conflicts('limit'))
    .takesJson()
    .addOption(csvOption('the records'))
    .onStack(async ({ api }, options: Query & Format & { limit: number; all?: boolean }) => {
      const most = options.all ? Infinity : options.limit;
      const { items, nextCursor } = await api.list('/webhooks', filtersOf(options), most);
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
  new Subcommand('show', 'show one webhook, with what was done to it, its differing repeats and its payload')
    .argument('<webhookId>', 'as `list` shows it', webhookId)
    .takesJson()
    .addOption(new Option('--raw', 'print only the body: its exact bytes, unless this is a terminal').conflicts('json'))
    .addOption(new Option('--repeat [digest]', 'the same for the body of a differing repeat').conflicts('json'))
    .onStack(async ({ api }, webhookId: string, { raw, repeat, json }: ShowOptions) => {
      if (repeat !== undefined) {
        const digest = await repeatOf(api, webhookId, repeat === true ? undefined : repeat);
        return printBytes(await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest }));
      }
      if (raw) return printBytes(await api.bytes('/webhooks/{webhookId}/payload', { webhookId }));
      const webhook = await api.get('/webhooks/{webhookId}', { webhookId });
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
  for (const { at, action, by, byName, reason, subject, repeat, ...entry } of trail) {
    const before = [entry.previousStatus, entry.previousOutcome, entry.previousError].filter(Boolean).join(', ');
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
  withFilters(new Subcommand('tail', 'print webhooks as they arrive and as they end, until interrupted'))
    .takesJson()
    .action(async ({ json, ...options }: Query, command: Command) => {
      const { api, name } = await connectFor(command);
      const filters = filtersOf(options);
      let shown = new Map<string, WebhookSummaryView>();
      let from = filters.from ?? new Date(Date.now() - OVERLAP_MS).toISOString();
      remark(`Watching ${name}. Press Ctrl-C to stop.`);
      exitWhenUnread();

      async function look(): Promise<void> {
        const startedAt = Date.now();
        const recent = (await api.list('/webhooks', { ...filters, from })).items.reverse();
        const current = new Map(recent.map((webhook) => [webhook.webhookId, webhook]));
        const waiting = shown
          .values()
          .filter(({ status, webhookId }) => status === 'RECEIVED' && !current.has(webhookId));
        for (const webhook of waiting) current.set(webhook.webhookId, (await refreshed(api, webhook)) ?? webhook);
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
  new Subcommand('dismiss', 'stop counting FAILED webhooks that will never be fixed; they stay stored')
    .argument('<webhookId...>', 'the failures', each(webhookId))
    .needsReason()
    .takesJson()
    .onStack(({ api }, ids: string[], options: Reasoned) =>
      forEachId(ids, options, async (webhookId, body) => [
        await api.post('/webhooks/{webhookId}/dismiss', { webhookId, body }),
        `Dismissed ${webhookId}.`,
      ]),
    );

export const dismissRepeat = () =>
  new Subcommand('dismiss-repeat', 'mark a differing repeat as looked into, and not to be applied; it stays stored')
    .argument('<webhookId>', 'the webhook that it repeated', webhookId)
    .argument('[digest]', 'which one, as `show` lists them, if there are several')
    .needsReason()
    .takesJson()
    .onStack(async ({ api }, webhookId: string, given: string | undefined, { reason, json }: Reasoned) => {
      const digest = await repeatOf(api, webhookId, given);
      const request = { webhookId, digest, body: { reason } };
      const webhook = await api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', request);
      if (json) printJson(webhook);
      else print(`Dismissed ${shortDigest(digest)}.`);
    });
