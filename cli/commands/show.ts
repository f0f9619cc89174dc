import { Command, Option } from 'commander';
import { shortDigest } from '../../client/operator-client.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import type { WebhookView } from '../../domain/webhooks/api.ts';
import { connectFor, jsonOption } from '../input/options.ts';
import { webhookId } from '../input/typed.ts';
import { type Format, print, printFields, printJson, printTable } from '../output/print.ts';
import { repeatOf } from '../output/records.ts';

interface Options extends Format {
  readonly raw?: boolean;
  readonly repeat?: string | true;
}

export const show = new Command('show')
  .description('show one webhook, with what was done to it, its differing repeats and its payload')
  .argument('<webhookId>', 'as `list` shows it', webhookId)
  .addOption(jsonOption())
  .addOption(new Option('--raw', 'print only the body: its exact bytes, unless this is a terminal').conflicts('json'))
  .addOption(new Option('--repeat [digest]', 'the same for the body of a differing repeat').conflicts('json'))
  .action(async (id: string, { raw, repeat, json }: Options, command: Command) => {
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
  if (!process.stdout.isTTY) process.stdout.write(bytes);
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

function printRepeats({ webhookId, differingRepeats }: WebhookView): void {
  if (differingRepeats?.length === 0) return;
  print();
  if (differingRepeats) {
    print('Differing repeats, which came under the same event id and were kept aside:');
    printTable(
      differingRepeats.map(({ digest, bytes, externalEventType, receivedAt, imported, dismissal }) => ({
        DIGEST: shortDigest(digest),
        BYTES: bytes,
        TYPE: externalEventType,
        'RECEIVED (SÃO PAULO)': saoPauloTime(receivedAt),
        'IMPORTED AS': imported?.webhookId,
        'IMPORTED BY': imported?.byName,
        'DISMISSED BY': dismissal?.byName,
      })),
    );
    print(`See one with \`show ${webhookId} --repeat DIGEST\`, then use \`import-repeat\` or \`dismiss-repeat\`.`);
  } else print('Whether its repeats differed cannot be told just now.');
}
