import { Argument, type Command, Option } from 'commander';
import pMap from 'p-map';
import { ApiError, isDiscrepancyId, type OperatorClient, type Query, stateOf } from '../../client/operator-client.ts';
import { refreshed } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import { OPERATION_KINDS, type OperationView } from '../../domain/operations/api.ts';
import { COLLECTIONS, pathOf, type Resource, type UrOwner } from '../../domain/positions/address.ts';
import type { RebuildView } from '../../domain/positions/api.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import {
  AT_ONCE,
  forEachId,
  type Reasoned,
  Subcommand,
  tally,
  tallyText,
  unlessRefused,
  withProgress,
} from '../command.ts';
import { connectFor, filtersOf, KINDS, resourceOf, withFilters } from '../input/options.ts';
import { dayOrTime, dottedId, each, oneOf, operationId, webhookId } from '../input/typed.ts';
import { isExport, type ListOptions, printColumns, printList, withListOptions } from '../output/lists.ts';
import { confirm, isApproved, type MendOptions, previewOf } from '../output/preview.ts';
import { type Format, fail, print, printJson, remark } from '../output/print.ts';
import { followed, printProgress, printRecords } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';

export const replay = () =>
  withFilters(new Subcommand('replay', "process webhooks again with today's profile, by id or by filter"))
    .argument('[webhookId...]', 'the webhooks, unless filters choose them', each(webhookId), [])
    .takesReason()
    .option('--dry-run', 'only list what would be replayed')
    .option('-y, --yes', 'do not ask for confirmation')
    .waitsFor('the outcomes', 120)
    .takesJson()
    .addHelpText('after', '\nA filter leaves dismissed failures out, unless it has --dismissed true.')
    .action(async (webhookIds: string[], options: MendOptions & Partial<Reasoned>, command: Command) => {
      const filters = filtersOf(command.opts());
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

async function replayAll(api: OperatorClient, chosen: WebhookSummaryView[], options: MendOptions & Partial<Reasoned>) {
  const reopen = ({ webhookId }: WebhookSummaryView) =>
    unlessRefused(webhookId, api.post('/webhooks/{webhookId}/replay', { webhookId, body: { reason: options.reason } }));
  // Each resource's webhooks go one after another, which keeps their order. So do those whose resource is not yet known.
  const lanes = Map.groupBy(chosen, ({ resource }) => resource).values();
  const queued = await withProgress('Queueing', chosen.length, (advance) =>
    pMap(lanes, (lane) => pMap(lane, (webhook) => reopen(webhook).finally(advance), { concurrency: 1 }), AT_ONCE),
  );
  const reopened = queued.flat().filter((webhook) => webhook !== undefined);
  await followed(
    api,
    reopened.map(({ operationId }) => operationId),
    reopened.length,
    options,
  );
  const ended = await pMap(reopened, async (one) => ({ ...one, ...(await refreshed(api, one)) }), AT_ONCE);
  return { ended, refused: chosen.length - reopened.length };
}

const VERBS = { accept: ['Accept', 'Accepted'], void: ['Void', 'Voided'] };

async function stepBackOf(api: OperatorClient, subject: string): Promise<string> {
  const open = await api.all('/discrepancies', { subject, kind: 'STEP_BACK' });
  if (open[0] && open.length === 1) return open[0].id;
  throw new ApiError(409, `It has ${open.length} open steps back. Give an id from \`discrepancies --kind step-back\`.`);
}

const SUBJECT = new RegExp(`^(${COLLECTIONS.join('|')})/[\\w~-]+(/urs/[\\w~-]+)?$`);

const acceptable = (text: string) =>
  SUBJECT.test(text.trim())
    ? text.trim()
    : dottedId("a discrepancy's id, a webhook's, or a subject such as contracts/c1/urs/u1")(text);

const requeueEach =
  (action: keyof typeof VERBS) =>
  ({ api, name }: Connection, ids: string[], options: MendOptions & Reasoned) =>
    forEachId(ids, options, async (named, { reason }) => {
      const id = named.includes('/') ? await stepBackOf(api, named) : named;
      const [verb, done] = VERBS[action];
      const [path, given] =
        action === 'accept' && isDiscrepancyId(id)
          ? (['/discrepancies/{id}/accept', { id, body: { reason } }] as const)
          : ([`/webhooks/{webhookId}/${action}`, { webhookId: id, body: { reason } }] as const);
      const preview = await previewOf(() => api.dryRun(path, given));
      const isIdle = !preview.unlisted && preview.changes.length + preview.days.length === 0;
      if (action === 'accept' && isIdle) throw new ApiError(409, 'Accepting it would change nothing.');
      if (!(await isApproved(`${verb} ${id} on ${name}?`, preview, options))) return [{ id, ...preview }];
      const reopened = await api.post(path, given);
      await followed(api, [reopened.operationId], 1, options);
      const webhook = { ...reopened, ...(await refreshed(api, reopened)) };
      const endings = {
        PROCESSED: `${done} ${id}.`,
        RECEIVED: `Queued ${id}. Follow it with \`operations ${webhook.operationId}\`.`,
        FAILED: `${id} failed: ${webhook.error}`,
      };

      return [{ ...webhook, ...preview }, endings[webhook.status]];
    });

export const accept = () =>
  new Subcommand('accept', 'let a step back stand, as if nothing received before it had been further along')
    .asksFirst()
    .argument(
      '<id...>',
      "a STEP_BACK discrepancy's id or its subject, for that alone; or a webhook's id, for all that it names",
      each(acceptable),
    )
    .needsReason()
    .onStack(requeueEach('accept'));

export const voidWebhooks = () =>
  new Subcommand('void', 'take back a webhook, an import or a report, for good; its record stays')
    .asksFirst()
    .argument('<webhookId...>', 'as `list` shows them', each(webhookId))
    .needsReason()
    .onStack(requeueEach('void'));

export const undo = () =>
  new Subcommand('undo', 'take back the records that an operation made, for good')
    .asksFirst()
    .argument('<operationId...>', 'as `operations` lists them', each(operationId))
    .needsReason()
    .onStack(({ api, name }, ids: string[], options: MendOptions & Reasoned) =>
      forEachId(ids, options, async (id, body) => {
        const preview = await previewOf(() => api.dryRun('/operations/{id}/undo', { id, body }));
        if (!(await isApproved(`Undo ${id} on ${name}?`, preview, options))) return [{ id, ...preview }];
        const made = await api.post('/operations/{id}/undo', { id, body });
        const progress = await followed(api, [made.operationId], made.webhookIds.length, options);
        if (!options.json) printProgress(progress);
        return [{ id, ...made, ...progress, ...preview }];
      }),
    );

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
  withListOptions(new Subcommand('operations', 'list what people have asked for, newest first, or show one'), 'them')
    .argument('[operationId]', 'show how far this one has got, and what failed', operationId)
    .optionsGroup('Filters:')
    .option('--kind <kind>', `only ${OPERATION_KINDS.join(', ')}`, oneOf(OPERATION_KINDS))
    .option('--from <time>', 'from this day or time, in São Paulo', dayOrTime)
    .option('--to <time>', 'up to this day or time, in São Paulo', dayOrTime)
    .onStack(async (stack, id: string | undefined, options: ListOptions & Query) => {
      const { kind, from, to } = options;
      const list = { name: 'operations', columns: OPERATION_COLUMNS };
      if (id === undefined)
        return printList(stack, { ...list, from: '/operations', filters: { kind, from, to } }, options);
      if (isExport(options)) throw new Error('--csv and --xlsx are for the list, and take no id.');
      const operation = await stack.api.get('/operations/{id}', { id });
      if (options.json) return printJson(operation);
      printColumns(OPERATION_COLUMNS, [operation]);
      printProgress(operation);
    });

const OWNERS = ['contract', 'agenda'] as const;

type Owner = (typeof OWNERS)[number];

interface RebuildOptions extends Format {
  readonly all?: boolean;
  readonly keep?: boolean;
  readonly wait: number;
}

export const rebuild = () =>
  new Subcommand('rebuild', "recompute positions from their stored webhooks with today's profile; they may go back")
    .addArgument(new Argument('[kind]').choices(OWNERS))
    .argument('[id...]')
    .option('--all', 'every contract and agenda, or with a kind every one of that kind')
    .addOption(
      new Option('--keep', 'where webhooks have expired and the profile has changed: keep what was read').conflicts(
        'all',
      ),
    )
    .waitsFor('each rebuild', 600)
    .takesJson()
    .action(async (kind: Owner | undefined, ids: string[], options: RebuildOptions, command: Command) => {
      if ((options.all ?? false) === ids.length > 0) throw new Error('Give either a kind and ids, or --all.');
      const { api } = await connectFor(command);
      const owners =
        kind && !options.all ? ids.map((id) => resourceOf(kind, id)) : await everyOwner(api, kind ? [kind] : OWNERS);

      // Each lane waits for its rebuild before it asks for another, so that deliveries do not queue behind them all.
      const rebuildEach = (advance?: () => void) =>
        pMap(owners, (owner) => rebuildOne(api, owner, options).finally(advance), AT_ONCE);
      const ended = await (options.all ? withProgress('Rebuilding', owners.length, rebuildEach) : rebuildEach());

      const unfinished = ended.filter(
        ({ status }) => status === 'FAILED' || (status === 'WAITING' && options.wait > 0),
      );
      for (const { resource, error } of unfinished) {
        remark(`error: ${resource}: ${error ?? `It had not ended after ${options.wait} seconds, and goes on.`}`);
      }
      if (options.json) printJson(ended);
      else print(tallyText(tally(ended.map(({ status }) => status))) || 'There is nothing to rebuild.');
      if (unfinished.length > 0) fail();
    });

async function everyOwner(api: OperatorClient, kinds: readonly Owner[]): Promise<Resource<UrOwner>[]> {
  const owners: Resource<UrOwner>[] = [];
  for (const collection of kinds.map((kind) => KINDS[kind])) {
    for await (const { id } of api.each(`/${collection}`)) owners.push({ collection, id });
  }
  return owners;
}

async function rebuildOne(
  api: OperatorClient,
  owner: Resource<UrOwner>,
  options: RebuildOptions,
): Promise<RebuildView> {
  const { keep, wait, all, json } = options;
  const resource = pathOf(owner);
  try {
    await api.post(`/${owner.collection}/{id}/rebuild`, { id: owner.id, keep });
    if (!all && !json) print(`Queued a rebuild of ${resource}.`);
    const look = () => api.get(`/${owner.collection}/{id}/rebuild`, { id: owner.id });
    const seen = await waitFor(look, ({ status }) => (status === 'WAITING' ? 0 : 'ended'), { seconds: wait });
    return seen ?? { resource, status: 'WAITING', error: null };
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    const advice = error.status === 409 ? ' To keep what was read so far, rebuild it by its id with --keep.' : '';
    return { resource, status: 'FAILED', error: error.message + advice };
  }
}
