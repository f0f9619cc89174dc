import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { isPassing, stateOf } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { connectFor, filtersOf, jsonOption, withFilters } from '../input/options.ts';
import { exitWhenUnread, type Format, print, printJson, remark } from '../output/print.ts';
import { rowOf } from '../output/records.ts';

/** Each look goes back this far, because a record can be indexed, or end, some time after it is received. */
const OVERLAP_MS = 120_000;

export const tail = withFilters(new Command('tail'))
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
        if (before && stateOf(before) === stateOf(webhook) && before.receivedCount === webhook.receivedCount) continue;
        if (json) printJson(webhook, 0);
        else
          print(
            [...Object.values(rowOf(webhook)), webhook.receivedCount > 1 && `×${webhook.receivedCount}`]
              .filter(Boolean)
              .join('  '),
          );
      }
      shown = current;
      from = new Date(startedAt - OVERLAP_MS).toISOString();
    }

    for (;;) {
      await look().catch((error) => (isPassing(error) ? remark(error.message) : Promise.reject(error)));
      await sleep(1000);
    }
  });
