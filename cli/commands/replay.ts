import { Command } from 'commander';
import pMap from 'p-map';
import { type OperatorClient, type Query, stateOf } from '../../client/operator-client.ts';
import { untilEnded } from '../../client/wait.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { AT_ONCE, after, tally, tallyText, unlessRefused, withProgress } from '../batch.ts';
import { connectFor, filtersOf, jsonOption, reasonOption, waitOption, withFilters } from '../input/options.ts';
import { confirm } from '../input/streams.ts';
import { each, webhookId } from '../input/typed.ts';
import { type Format, print, printJson, remark } from '../output/print.ts';
import { printRecords } from '../output/records.ts';

interface Options extends Format {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly reason?: string;
  readonly wait: number;
}

export const replay = withFilters(new Command('replay'))
  .description("process webhooks again with today's profile, by id or by filter")
  .argument('[webhookId...]', 'the webhooks, unless filters choose them', each(webhookId), [])
  .addOption(reasonOption())
  .option('--dry-run', 'only list what would be replayed')
  .option('-y, --yes', 'do not ask for confirmation')
  .addOption(waitOption('the outcomes', 120))
  .addOption(jsonOption())
  .addHelpText('after', '\nA filter leaves dismissed failures out, unless it has --dismissed true.')
  .action(async (webhookIds: string[], options: Options, command: Command) => {
    const filters = filtersOf(command);
    const byFilter = Object.keys(filters).length > 0;
    if (byFilter === webhookIds.length > 0)
      throw new Error('Give either webhook ids, or filters such as --status FAILED.');

    const { api, name } = await connectFor(command);
    const chosen = await (byFilter ? matching(api, filters) : named(api, webhookIds));
    if (options.dryRun || chosen.length === 0) {
      if (options.json) printJson(options.dryRun ? chosen : { outcomes: {}, webhooks: [] });
      else if (chosen.length > 0) printRecords(chosen);
      return remark(`${chosen.length} would be replayed.`);
    }
    if (byFilter && !options.yes) await confirm(`Replay ${chosen.length} on ${name}?`);

    const { ended, refused } = await replayAll(api, chosen, options);
    // The tally is of what this replay did.
    const states = [
      ...ended.map((webhook) => stateOf({ ...webhook, wasApplied: false })),
      ...Array<string>(refused).fill('NOT_REPLAYED'),
    ];
    const outcomes = tally(states);
    const unfinished = ended.filter(({ status }) => status !== 'PROCESSED');
    if (options.json) printJson({ outcomes, webhooks: ended });
    else {
      if (unfinished.length > 0) printRecords(unfinished);
      print(tallyText(outcomes));
    }
    if (options.wait > 0 && unfinished.length > 0) process.exitCode = 1;
  });

/** Oldest first, so that subscribers hear of a life in the order that it happened. */
async function matching(api: OperatorClient, filters: Query): Promise<WebhookSummaryView[]> {
  return (await api.list('/webhooks', { dismissed: false, ...filters })).items.reverse();
}

async function named(api: OperatorClient, webhookIds: string[]): Promise<WebhookSummaryView[]> {
  const found = await pMap(
    new Set(webhookIds),
    (id) => unlessRefused(id, api.get('/webhooks/{webhookId}', { webhookId: id, payload: false })),
    AT_ONCE,
  );
  return found
    .filter((webhook) => webhook !== undefined)
    .map(({ payload: _, differingRepeats: __, ...summary }) => summary);
}

async function replayAll(api: OperatorClient, chosen: WebhookSummaryView[], { reason, wait }: Options) {
  const reopen = ({ webhookId }: WebhookSummaryView) =>
    unlessRefused(webhookId, api.post('/webhooks/{webhookId}/replay', { webhookId, body: { reason } }));
  // Each resource's webhooks go one after another, which keeps their order. So do those whose resource is not yet known.
  const lanes = Map.groupBy(chosen, ({ resource }) => resource).values();
  const queued = await withProgress('Queueing', chosen.length, (advance) =>
    pMap(lanes, (lane) => pMap(lane, (webhook) => reopen(webhook).finally(advance), { concurrency: 1 }), AT_ONCE),
  );
  const reopened = queued.flat().filter((webhook) => webhook !== undefined);
  const stop = after(wait);
  const ended = await withProgress('Processing', reopened.length, (advance) =>
    pMap(reopened, (webhook) => untilEnded(api, webhook, stop).finally(advance), AT_ONCE),
  );
  return { ended, refused: chosen.length - reopened.length };
}
