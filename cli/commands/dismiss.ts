import { Command } from 'commander';
import { shortDigest } from '../../client/operator-client.ts';
import { unlessRefused } from '../batch.ts';
import { connectFor, jsonOption, reasonOption } from '../input/options.ts';
import { each, webhookId } from '../input/typed.ts';
import { type Format, print, printJson } from '../output/print.ts';
import { repeatOf } from '../output/records.ts';

export const dismiss = new Command('dismiss')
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

export const dismissRepeat = new Command('dismiss-repeat')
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
