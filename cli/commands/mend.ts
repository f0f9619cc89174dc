import { Command, Option } from 'commander';
import { ApiError, isDiscrepancyId, type Report } from '../../client/operator-client.ts';
import { untilEnded } from '../../client/wait.ts';
import { type Address, addressAt, pathOf } from '../../domain/positions/address.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { after, unlessRefused } from '../batch.ts';
import { connectFor, onOption, reasonOption, resourceOf } from '../input/options.ts';
import { amount, each, oneOf, senderId, webhookId } from '../input/typed.ts';
import { isApproved, type MendOptions, withMendOptions } from '../output/preview.ts';
import { print, printJson } from '../output/print.ts';
import { follow } from '../output/records.ts';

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
    const changes = await api.dryRun[route](id, reason);
    if (action === 'accept' && changes.length === 0) throw new ApiError(409, 'Accepting it would change nothing.');
    if (!(await isApproved(`${verb} ${id} on ${name}?`, changes, options))) return { id, changes };
    const webhook = await untilEnded(api, await api[route](id, reason), after(wait));
    const endings = {
      PROCESSED: `${done} ${id}.`,
      RECEIVED: `Queued ${id}. Follow it with \`show ${webhook.webhookId}\`.`,
      FAILED: `${id} failed: ${webhook.error}`,
    };
    if (!json) print(endings[webhook.status]);
    if (wait > 0 && webhook.status !== 'PROCESSED') process.exitCode = 1;
    return { ...webhook, changes };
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

function urAt(contract: string, ur: string | undefined): Address {
  if (ur !== undefined) return { ...resourceOf('contract', contract), urId: senderId(ur) };
  if (/^contracts\/[^/]+\/urs\/[^/]+$/.test(contract.trim())) return addressAt(contract.trim());
  throw new Error("Give a contract's id and a UR's, or a subject such as contracts/c1/urs/u1.");
}

type ReportOptions = MendOptions & Omit<Report, 'receivedCents'> & { readonly received?: number };

export const report = withMendOptions(new Command('report'))
  .description('record what you learnt about a UR from VeFlow or the bank; it outranks what VeFlow had said')
  .argument('<contract>', "the contract's id, or the UR's whole subject as `discrepancies` lists it")
  .argument('[ur]', "the UR's id")
  .addOption(
    new Option('--status <status>', UR_STATUSES.join(', ')).argParser(oneOf(UR_STATUSES)).makeOptionMandatory(),
  )
  .option('--received <reais>', 'all that it has received, such as 1.200,03 (default: its amount, if settled)', amount)
  .addOption(onOption('it happened'))
  .addOption(reasonOption().makeOptionMandatory())
  .action(async (contract: string, urId: string | undefined, options: ReportOptions, command: Command) => {
    const { status, received, on, reason } = options;
    const [ur, said] = [urAt(contract, urId), { status, receivedCents: received, on, reason }];
    const { api, name } = await connectFor(command);
    const changes = await api.dryRun.report(ur, said);
    const isGoing = await isApproved(`Report this on ${name}, dated ${on ?? 'today'}?`, changes, options);
    const result = isGoing ? await follow(api, pathOf(ur), await api.report(ur, said), options) : {};
    if (options.json) printJson({ ...result, changes });
  });
