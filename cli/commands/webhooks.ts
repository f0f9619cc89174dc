import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { isPassing, type OperatorClient, type Query, shortDigest, stateOf } from '../../client/operator-client.ts';
import { refreshed, webhookAt } from '../../client/reads.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { columnOf, columnsOf } from '../../domain/spreadsheets/columns.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import type { WebhookSummaryView, WebhookView } from '../../domain/webhooks/api.ts';
import { FAILURE_KINDS, OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { type Act, eachId, Subcommand } from '../command.ts';
import { filtersOf, type Kind, type Options, type Reasoned, resourceOf } from '../input/options.ts';
import { dayOrTime, each, upperCase, webhookId, wholeNumber } from '../input/typed.ts';
import { cellOf, printColumns, printList, TABLE_ROWS } from '../output/lists.ts';
import { isApproved, previewOf } from '../output/preview.ts';
import {
  exitWhenUnread,
  print,
  printFields,
  printHeading,
  printJson,
  remark,
  terminal,
  textOf,
} from '../output/print.ts';
import { followOne, WEBHOOK_TABLE } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';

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

const about = (name: Kind) =>
  new Option(`--${name} <id>`, `only about this ${name}`)
    .argParser((id) => pathOf(resourceOf(name, id)))
    .conflicts(['contract', 'agenda', 'resource'].filter((other) => other !== name));

/** A command with the filters of `GET /webhooks`. */
export const webhookCommand = (name: string, description: string) =>
  new Subcommand(name, description)
    .filtersBy('--status <status>', STATUSES)
    .filtersBy('--outcome <outcome>', OUTCOMES)
    .filtersBy('--failure-kind <kind>', FAILURE_KINDS)
    .option('--provider <name>', 'only from this sender')
    .option('--event-type <type>', "only this event, by the provider's name or number")
    .option('--action-type <action>', 'only this action, such as UPDATE_CONTRACT', upperCase)
    .option('--dismissed <true|false>', 'only dismissed failures, or none of them')
    .option('--unreviewed-repeat', 'only those with a differing repeat that nobody has imported or dismissed')
    .option('--from <time>', 'received from this day or time, in São Paulo', dayOrTime)
    .option('--to <time>', 'received up to this day or time, in São Paulo', dayOrTime)
    .option('--external-event-id <id>', "only this id of the sender's; needs --provider")
    .option('--resource <path>', 'only about this resource, such as payments/pay_1')
    .addOption(about('contract'))
    .addOption(about('agenda'))
    .optionsGroup('Options:');

export const list = () =>
  webhookCommand('list', 'list webhooks, newest first')
    .option('--limit <count>', 'the most to list', wholeNumber(1, 1_000_000), TABLE_ROWS)
    .addOption(new Option('--all', 'list every match').conflicts('limit'))
    .addOption(new Option('--csv', 'print the records as CSV').conflicts('json'))
    .answers((stack, options: Options, command: Command) => {
      const list = { name: 'webhooks', filters: filtersOf(command), columns: COLUMNS, table: WEBHOOK_TABLE };
      return printList(stack, { ...list, from: '/webhooks' }, options.all ? { ...options, limit: Infinity } : options);
    });

export const show = () =>
  new Subcommand('show', 'show one webhook, with what was done to it, its differing repeats and its payload')
    .argument('<webhookId>', 'as `list` shows it', webhookId)
    .addOption(new Option('--raw', 'print only the body: its exact bytes, unless this is a terminal').conflicts('json'))
    .addOption(new Option('--repeat [digest]', 'the same for the body of a differing repeat').conflicts('json'))
    .answers(async ({ api }, webhookId: string, { raw, repeat, json }: Query & { repeat?: string | true }) => {
      if (repeat !== undefined) {
        const digest = await repeatOf(api, webhookId, repeat === true ? undefined : repeat);
        return printBytes(await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest }));
      }
      if (raw) return printBytes(await api.bytes('/webhooks/{webhookId}/payload', { webhookId }));
      const webhook = await api.get('/webhooks/{webhookId}', { webhookId });
      if (json) return webhook;
      const { payload, trail, differingRepeats: _, ...fields } = webhook;
      printFields(fields);
      printTrail(trail);
      printRepeats(webhook);
      print();
      if (payload === null) return print('The body cannot be shown as JSON. Use --raw to see it as it came.');
      return printJson(payload);
    });

function printBytes(bytes: Uint8Array): void {
  if (!terminal().stdout.isTTY) terminal().stdout.write(bytes);
  else for (const line of new TextDecoder().decode(bytes).split(/\r?\n/)) print(line);
}

/** Not a table, which would clip a long reason or error. */
function printTrail(trail: WebhookView['trail']): void {
  if (trail.length === 0) return;
  printHeading("Trail, in São Paulo's time:");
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
  if (!differingRepeats) printHeading('Whether its repeats differed cannot be told just now.');
  if (!differingRepeats?.length) return;
  printHeading('Differing repeats, which came under the same event id and were kept aside:');
  printColumns(REPEAT_TABLE, differingRepeats);
  print(`See one with \`show ${webhookId} --repeat DIGEST\`, then use \`import-repeat\` or \`dismiss-repeat\`.`);
}

/** Each look goes back this far, because a record can be indexed, or end, some time after it is received. */
const OVERLAP_MS = 120_000;

export const tail = () =>
  webhookCommand('tail', 'print webhooks as they arrive and as they end, until interrupted').answers(watch);

async function watch({ api, name }: Connection, { json }: Options, command: Command) {
  const filters = filtersOf(command);
  let shown = new Map<string, WebhookSummaryView>();
  let from = filters.from ?? new Date(Date.now() - OVERLAP_MS).toISOString();
  remark(`Watching ${name}. Press Ctrl-C to stop.`);
  exitWhenUnread();

  async function look(): Promise<void> {
    const startedAt = Date.now();
    const recent = (await api.list('/webhooks', { ...filters, from })).items.reverse();
    const current = new Map(recent.map((webhook) => [webhook.webhookId, webhook]));
    const waiting = shown.values().filter(({ status, webhookId }) => status === 'RECEIVED' && !current.has(webhookId));
    for (const webhook of waiting) current.set(webhook.webhookId, (await refreshed(api, webhook)) ?? webhook);
    for (const webhook of current.values()) {
      const before = shown.get(webhook.webhookId);
      if (before && stateOf(before) === stateOf(webhook) && before.receivedCount === webhook.receivedCount) continue;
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
}

const dismissOne = ({ api }: Connection, { id, body }: Act) =>
  api.post('/webhooks/{webhookId}/dismiss', { webhookId: id, body });

export const dismiss = () =>
  new Subcommand('dismiss', 'stop counting FAILED webhooks that will never be fixed; they stay stored')
    .argument('<webhookId...>', 'the failures', each(webhookId))
    .needsReason()
    .answers(eachId(dismissOne, 'Dismissed'));

/** The digest of a webhook's only differing repeat, or of the only one that starts with `start`. */
async function repeatOf(api: OperatorClient, webhookId: string, start = ''): Promise<string> {
  const { differingRepeats } = await webhookAt(api, webhookId);
  if (!differingRepeats) throw new Error('Its repeats cannot be listed just now. Try again.');
  const digests = differingRepeats.map(({ digest }) => digest);
  const [only, ...others] = digests.filter((digest) => digest.startsWith(start.trim().toLowerCase()));
  if (only && others.length === 0) return only;
  if (digests.length === 0) throw new Error('No other body came under the event id of this webhook.');
  throw new Error(`Name one of its differing repeats: ${digests.map(shortDigest).join(', ')}.`);
}

const repeatCommand = (name: string, description: string) =>
  new Subcommand(name, description)
    .argument('<webhookId>', 'the webhook that it repeated', webhookId)
    .argument('[digest]', 'which one, as `show` lists them, if there are several');

export const importRepeat = () =>
  repeatCommand('import-repeat', 'apply a body that came under the event id of another, as a webhook of its own')
    .asksFirst()
    .takesReason()
    .answers(async ({ api, name }, webhookId: string, given: string | undefined, options: Options) => {
      const digest = await repeatOf(api, webhookId, given);
      const [label, path] = [shortDigest(digest), '/webhooks/{webhookId}/repeats/{digest}/import'] as const;
      const request = { webhookId, digest, body: { reason: options.reason } };
      const preview = await previewOf(() => api.dryRun(path, request));
      if (!(await isApproved(`Import ${label} on ${name}?`, preview, options))) return { digest, ...preview };
      return { digest, ...(await followOne(api, label, await api.post(path, request), options)), ...preview };
    });

export const dismissRepeat = () =>
  repeatCommand('dismiss-repeat', 'mark a differing repeat as looked into, and not to be applied; it stays stored')
    .needsReason()
    .answers(async ({ api }, webhookId: string, given: string | undefined, { reason }: Reasoned) => {
      const digest = await repeatOf(api, webhookId, given);
      const request = { webhookId, digest, body: { reason } };
      const webhook = await api.post('/webhooks/{webhookId}/repeats/{digest}/dismiss', request);
      print(`Dismissed ${shortDigest(digest)}.`);
      return webhook;
    });
