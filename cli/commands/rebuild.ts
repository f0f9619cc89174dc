import { Argument, Command, Option } from 'commander';
import pMap from 'p-map';
import { ApiError, type OperatorClient } from '../../client/operator-client.ts';
import { untilRebuilt } from '../../client/wait.ts';
import { pathOf, type Resource, type UrOwner } from '../../domain/positions/address.ts';
import type { RebuildView } from '../../domain/positions/api.ts';
import { AT_ONCE, after, tally, tallyText, withProgress } from '../batch.ts';
import { connectFor, jsonOption, KINDS, resourceOf, waitOption } from '../input/options.ts';
import { type Format, print, printJson, remark } from '../output/print.ts';

const OWNERS = ['contract', 'agenda'] as const;

type Owner = (typeof OWNERS)[number];

interface Options extends Format {
  readonly all?: boolean;
  readonly keep?: boolean;
  readonly wait: number;
}

export const rebuild = new Command('rebuild')
  .description("recompute positions from their stored webhooks with today's profile; they may go back")
  .addArgument(new Argument('[kind]').choices(OWNERS))
  .argument('[id...]')
  .option('--all', 'every contract and agenda, or with a kind every one of that kind')
  .addOption(
    new Option('--keep', 'where webhooks have expired and the profile has changed: keep what was read').conflicts(
      'all',
    ),
  )
  .addOption(waitOption('each rebuild', 600))
  .addOption(jsonOption())
  .action(async (kind: Owner | undefined, ids: string[], options: Options, command: Command) => {
    if ((options.all ?? false) === ids.length > 0) throw new Error('Give either a kind and ids, or --all.');
    const { api } = await connectFor(command);
    const owners =
      kind && !options.all ? ids.map((id) => resourceOf(kind, id)) : await everyOwner(api, kind ? [kind] : OWNERS);

    // Each lane waits for its rebuild before it asks for another, so that deliveries do not queue behind them all.
    const rebuildEach = (advance?: () => void) =>
      pMap(owners, (owner) => rebuildOne(api, owner, options).finally(advance), AT_ONCE);
    const ended = await (options.all ? withProgress('Rebuilding', owners.length, rebuildEach) : rebuildEach());

    const unfinished = ended.filter(({ status }) => status === 'FAILED' || (status === 'WAITING' && options.wait > 0));
    for (const { resource, error } of unfinished) {
      remark(`error: ${resource}: ${error ?? `It had not ended after ${options.wait} seconds, and goes on.`}`);
    }
    if (options.json) printJson(ended);
    else print(tallyText(tally(ended.map(({ status }) => status))) || 'There is nothing to rebuild.');
    if (unfinished.length > 0) process.exitCode = 1;
  });

async function everyOwner(api: OperatorClient, kinds: readonly Owner[]): Promise<Resource<UrOwner>[]> {
  const owners: Resource<UrOwner>[] = [];
  for (const collection of kinds.map((kind) => KINDS[kind])) {
    for await (const { id } of api.each(`/${collection}`)) owners.push({ collection, id });
  }
  return owners;
}

async function rebuildOne(api: OperatorClient, owner: Resource<UrOwner>, options: Options): Promise<RebuildView> {
  const { keep, wait, all, json } = options;
  const resource = pathOf(owner);
  try {
    await api.post(`/${owner.collection}/{id}/rebuild`, { id: owner.id, keep });
    if (!all && !json) print(`Queued a rebuild of ${resource}.`);
    return await untilRebuilt(api, owner, after(wait));
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    const advice = error.status === 409 ? ' To keep what was read so far, rebuild it by its id with --keep.' : '';
    return { resource, status: 'FAILED', error: error.message + advice };
  }
}
