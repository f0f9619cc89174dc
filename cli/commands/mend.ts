import { Command } from 'commander';
import { ApiError, isDiscrepancyId, requeuingOf } from '../../client/operator-client.ts';
import { untilEnded } from '../../client/wait.ts';
import { after, unlessRefused } from '../batch.ts';
import { connectFor, reasonOption } from '../input/options.ts';
import { each, senderId, webhookId } from '../input/typed.ts';
import { isApproved, type MendOptions, previewOf, withMendOptions } from '../output/preview.ts';
import { print, printJson } from '../output/print.ts';

interface Options extends MendOptions {
  readonly reason: string;
}

const VERBS = { accept: ['Accept', 'Accepted'], void: ['Void', 'Voided'] };

/** One id after another, so that each is shown against what those before it did. */
const forEachId = (action: keyof typeof VERBS) => async (ids: string[], options: Options, command: Command) => {
  const { api, name } = await connectFor(command);
  const { reason, wait, json } = options;
  const [verb, done] = VERBS[action];

  async function act(id: string) {
    const route = action === 'accept' && isDiscrepancyId(id) ? 'acceptDiscrepancy' : action;
    const [path, given] = requeuingOf(route, id, reason);
    const preview = await previewOf(() => api.dryRun(path, given));
    const isIdle = preview.changes.length + preview.days.length === 0;
    if (action === 'accept' && isIdle) throw new ApiError(409, 'Accepting it would change nothing.');
    if (!(await isApproved(`${verb} ${id} on ${name}?`, preview, options))) return { id, ...preview };
    const webhook = await untilEnded(api, await api.post(path, given), after(wait));
    const endings = {
      PROCESSED: `${done} ${id}.`,
      RECEIVED: `Queued ${id}. Follow it with \`show ${webhook.webhookId}\`.`,
      FAILED: `${id} failed: ${webhook.error}`,
    };
    if (!json) print(endings[webhook.status]);
    if (wait > 0 && webhook.status !== 'PROCESSED') process.exitCode = 1;
    return { ...webhook, ...preview };
  }

  const results = [];
  for (const id of new Set(ids)) results.push(await unlessRefused(id, act(id)));
  if (json) printJson(results.filter(Boolean));
};

export const accept = withMendOptions(new Command('accept'))
  .description('let a step back stand, as if nothing received before it had been further along')
  .argument(
    '<id...>',
    "a STEP_BACK discrepancy's id, for its subject alone; or a webhook's, for all that it names",
    each((text) => senderId(text.trim())),
  )
  .addOption(reasonOption().makeOptionMandatory())
  .action(forEachId('accept'));

export const voidWebhooks = withMendOptions(new Command('void'))
  .description('take back a webhook, an import or a report, for good; its record stays')
  .argument('<webhookId...>', 'as `list` shows them', each(webhookId))
  .addOption(reasonOption().makeOptionMandatory())
  .action(forEachId('void'));
