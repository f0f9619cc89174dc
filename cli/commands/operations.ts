import { Argument, type Command, Option } from 'commander';
import pMap from 'p-map';
import {
  ApiError,
  isDiscrepancyId,
  type OperatorClient,
  type Query,
  REQUESTS_AT_ONCE,
  stateOf,
} from '../../client/operator-client.ts';
import { refreshed, webhookAt } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import { OPERATION_KINDS, type OperationView } from '../../domain/operations/api.ts';
import { COLLECTIONS, pathOf, type Resource, type UrOwner } from '../../domain/positions/address.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { type Act, eachId, Subcommand, tally, tallyText, unlessRefused, withProgress } from '../command.ts';
import { filtersOf, KINDS, type Options, resourceOf } from '../input/options.ts';
import { dayOrTime, dottedId, each, operationId, webhookId } from '../input/typed.ts';
import { isExport, printColumns, printList } from '../output/lists.ts';
import { confirm, isApproved, previewOf } from '../output/preview.ts';
import { fail, print, remark } from '../output/print.ts';
import { followed, printProgress, printRecords } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';
import { webhookCommand } from './webhooks.ts';

export const replay = () =>
  webhookCommand('replay', "process webhooks again with today's profile, by id or by filter")
    .argument('[webhookId...]', 'the webhooks, unless filters choose them', each(webhookId), [])
    .takesReason()
    .option('--dry-run', 'only list what would be replayed')
    .option('-y, --yes', 'do not ask for confirmation')
    .waitsFor('the outcomes', 120)
    .addHelpText('after', '\nA filter leaves dismissed failures out, unless it has --dismissed true.')
    .answers(async ({ api, name }, webhookIds: string[], options: Options, command: Command) => {
      const filters = filtersOf(command);
      const byFilter = Object.keys(filters).length > 0;
      if (byFilter === webhookIds.length > 0)
        throw new Error('Give either webhook ids, or filters such as --status FAILED.');

      const chosen = await (byFilter ? matching(api, filters) : named(api, webhookIds));
      if (options.dryRun || chosen.length === 0) {
        printRecords(chosen);
        remark(`${chosen.length} would be replayed.`);
        return options.dryRun ? chosen : { outcomes: {}, webhooks: [] };
      }
      if (byFilter && !options.yes) await confirm(`Replay ${chosen.length} on ${name}?`);

      const webhooks = await replayAll(api, chosen, options);
      // Only what this replay did is counted, and not that a webhook was applied before.
      const outcomes = tally(webhooks.map((webhook) => stateOf({ ...webhook, wasApplied: false })));
      if (webhooks.length < chosen.length) outcomes.NOT_REPLAYED = chosen.length - webhooks.length;
      printRecords(webhooks.filter(({ status }) => status !== 'PROCESSED'));
      print(tallyText(outcomes));
      return { outcomes, webhooks };
    });

/** Oldest first, so that subscribers hear of changes in the order that they happened. */
const matching = async (api: OperatorClient, filters: Query) =>
  (await api.all('/webhooks', { dismissed: false, ...filters })).reverse();

async function named(api: OperatorClient, webhookIds: string[]): Promise<WebhookSummaryView[]> {
  const read = (id: string) => unlessRefused(id, webhookAt(api, id));
  const found = (await pMap(new Set(webhookIds), read, REQUESTS_AT_ONCE)).filter((webhook) => webhook !== undefined);
  return found.map(({ payload: _, differingRepeats: __, ...summary }) => summary);
}

/** Gives the records as they ended, without those whose replay was refused. */
async function replayAll(api: OperatorClient, chosen: WebhookSummaryView[], options: Options) {
  const reopen = ({ webhookId }: WebhookSummaryView) =>
    unlessRefused(webhookId, api.post('/webhooks/{webhookId}/replay', { webhookId, body: { reason: options.reason } }));
  // Each resource's webhooks go one after another, which keeps their order. So do those whose resource is not yet known.
  const lanes = Map.groupBy(chosen, ({ resource }) => resource).values();
  const queued = await withProgress('Queueing', chosen.length, (advance) =>
    pMap(lanes, (lane) => pMap(lane, (one) => reopen(one).finally(advance), { concurrency: 1 }), REQUESTS_AT_ONCE),
  );
  const reopened = queued.flat().filter((webhook) => webhook !== undefined);
  const operationIds = reopened.map(({ operationId }) => operationId);
  await followed(api, operationIds, reopened.length, options);
  return pMap(reopened, async (one) => ({ ...one, ...(await refreshed(api, one)) }), REQUESTS_AT_ONCE);
}

const VERBS = { accept: ['Accept', 'Accepted'], void: ['Void', 'Voided'] };

async function stepBackOf(api: OperatorClient, subject: string): Promise<string> {
  const open = await api.all('/discrepancies', { subject, kind: 'STEP_BACK' });
  if (open[0] && open.length === 1) return open[0].id;
  throw new ApiError(409, `It has ${open.length} open steps back. Give an id from \`discrepancies --kind step-back\`.`);
}

const SUBJECT = new RegExp(`^(${COLLECTIONS.join('|')})/[\\w~-]+(/urs/[\\w~-]+)?$`);
const idToAccept = dottedId("a discrepancy's id, a webhook's, or a subject such as contracts/c1/urs/u1");
const acceptable = (text: string) => (SUBJECT.test(text.trim()) ? text.trim() : idToAccept(text));

/** Both actions mark a webhook, and have it processed again. */
const markEach = (action: keyof typeof VERBS) =>
  eachId(async ({ api, name }, { id: named, body }, options) => {
    const id = named.includes('/') ? await stepBackOf(api, named) : named;
    const [verb, done] = VERBS[action];
    const [path, given] =
      action === 'accept' && isDiscrepancyId(id)
        ? (['/discrepancies/{id}/accept', { id, body }] as const)
        : ([`/webhooks/{webhookId}/${action}`, { webhookId: id, body }] as const);
    const preview = await previewOf(() => api.dryRun(path, given));
    const isIdle = !preview.unlisted && preview.changes.length + preview.days.length === 0;
    if (action === 'accept' && isIdle) throw new ApiError(409, 'Accepting it would change nothing.');
    if (!(await isApproved(`${verb} ${id} on ${name}?`, preview, options))) return { id, ...preview };
    const reopened = await api.post(path, given);
    await followed(api, [reopened.operationId], 1, options);
    const webhook = { ...reopened, ...(await refreshed(api, reopened)) };
    if (webhook.status === 'RECEIVED') print(`Queued ${id}. Follow it with \`operations ${webhook.operationId}\`.`);
    else print(webhook.status === 'FAILED' ? `${id} failed: ${webhook.error}` : `${done} ${id}.`);
    return { ...webhook, ...preview };
  });

export const accept = () =>
  new Subcommand('accept', 'let a step back stand, as if nothing received before it had been further along')
    .asksFirst()
    .argument('<id...>', "a STEP_BACK's id or subject; or a webhook's id, for all that it names", each(acceptable))
    .needsReason()
    .answers(markEach('accept'));

export const voidWebhooks = () =>
  new Subcommand('void', 'take back a webhook, an import or a report, for good; its record stays')
    .asksFirst()
    .argument('<webhookId...>', 'as `list` shows them', each(webhookId))
    .needsReason()
    .answers(markEach('void'));

async function undoOne({ api, name }: Connection, { id, body }: Act, options: Options) {
  const preview = await previewOf(() => api.dryRun('/operations/{id}/undo', { id, body }));
  if (!(await isApproved(`Undo ${id} on ${name}?`, preview, options))) return { id, ...preview };
  const made = await api.post('/operations/{id}/undo', { id, body });
  const progress = await followed(api, [made.operationId], made.webhookIds.length, options);
  printProgress(progress);
  return { id, ...made, ...progress, ...preview };
}

export const undo = () =>
  new Subcommand('undo', 'take back the records that an operation made, for good')
    .asksFirst()
    .argument('<operationId...>', 'as `operations` lists them', each(operationId))
    .needsReason()
    .answers(eachId(undoOne));

const OPERATION_COLUMNS = columnsOf<OperationView>(
  { key: 'at', heading: 'Asked (São Paulo)', kind: 'instant' },
  { key: 'operationId', heading: 'Operation' },
  { key: 'kind', heading: 'Kind' },
  { key: 'total', heading: 'Records', kind: 'count' },
  { key: 'byName', field: 'by' },
  { key: 'reason', field: 'why' },
  { key: 'undoes', heading: 'Undoes' },
  { key: 'undoneAt', heading: 'Undone (São Paulo)', kind: 'instant', value: (one) => one.undone?.at },
);

export const operations = () =>
  new Subcommand('operations', 'list what people have asked for, newest first, or show one')
    .argument('[operationId]', 'show how far this one has got, and what failed', operationId)
    .takesListOptions()
    .filtersBy('--kind <kind>', OPERATION_KINDS)
    .option('--from <time>', 'from this day or time, in São Paulo', dayOrTime)
    .option('--to <time>', 'up to this day or time, in São Paulo', dayOrTime)
    .answers(async (stack, id: string | undefined, options: Options, command: Command) => {
      const list = { name: 'operations', filters: filtersOf(command), columns: OPERATION_COLUMNS };
      if (id === undefined) return printList(stack, { ...list, from: '/operations' }, options);
      if (isExport(options)) throw new Error('--csv and --xlsx are for the list, and take no id.');
      const operation = await stack.api.get('/operations/{id}', { id });
      printColumns(OPERATION_COLUMNS, [operation]);
      printProgress(operation);
      return operation;
    });

const OWNERS = ['contract', 'agenda'] as const;

type Owner = (typeof OWNERS)[number];

export const rebuild = () =>
  new Subcommand('rebuild', "recompute positions from their stored webhooks with today's profile; they may go back")
    .addArgument(new Argument('[kind]').choices(OWNERS))
    .argument('[id...]')
    .addOption(new Option('--all', 'every contract and agenda, or every one of the kind').conflicts('keep'))
    .option('--keep', 'where webhooks have expired and the profile has changed: keep what was read')
    .waitsFor('each rebuild', 600)
    .answers(async ({ api }, kind: Owner | undefined, ids: string[], options: Options) => {
      const { all = false, wait } = options;
      if (all === ids.length > 0) throw new Error('Give either a kind and ids, or --all.');
      const owners =
        kind && !all ? ids.map((id) => resourceOf(kind, id)) : await everyOwner(api, kind ? [kind] : OWNERS);

      // Each lane waits for its rebuild before it asks for another, so that deliveries do not queue behind them all.
      const rebuildEach = (advance?: () => void) =>
        pMap(owners, (owner) => rebuildOne(api, owner, options).finally(advance), REQUESTS_AT_ONCE);
      const ended = await (all ? withProgress('Rebuilding', owners.length, rebuildEach) : rebuildEach());

      const unfinished = ended.filter(({ status }) => status === 'FAILED' || (status === 'WAITING' && wait > 0));
      for (const { resource, error } of unfinished)
        remark(`error: ${resource}: ${error ?? `It had not ended after ${wait} seconds, and goes on.`}`);
      print(tallyText(tally(ended.map(({ status }) => status))) || 'There is nothing to rebuild.');
      if (unfinished.length > 0) fail();
      return ended;
    });

async function everyOwner(api: OperatorClient, kinds: readonly Owner[]) {
  const owners: Resource<UrOwner>[] = [];
  for (const collection of kinds.map((kind) => KINDS[kind]))
    for await (const { id } of api.each(`/${collection}`)) owners.push({ collection, id });
  return owners;
}

async function rebuildOne(api: OperatorClient, owner: Resource<UrOwner>, options: Options & { keep?: true }) {
  const [resource, path] = [pathOf(owner), `/${owner.collection}/{id}/rebuild`] as const;
  try {
    await api.post(path, { id: owner.id, keep: options.keep });
    if (!options.all) print(`Queued a rebuild of ${resource}.`);
    const look = () => api.get(path, { id: owner.id });
    const seen = await waitFor(look, ({ status }) => (status === 'WAITING' ? 0 : 'ended'), { seconds: options.wait });
    return seen ?? { resource, status: 'WAITING', error: null };
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    const advice = error.status === 409 ? ' To keep what was read so far, rebuild it by its id with --keep.' : '';
    return { resource, status: 'FAILED', error: error.message + advice };
  }
}
