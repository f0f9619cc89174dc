import { Command, Option } from 'commander';
import { ApiError, ifFound, type OperatorClient } from '../../../client/operator-client.ts';
import { isSame } from '../../../domain/values/json.ts';
import { unlessRefused } from '../../batch.ts';
import { connectFor, jsonOption, reasonOption } from '../../input/options.ts';
import { acquirer, each, senderId, trimmed } from '../../input/typed.ts';
import { printDayStates } from '../../output/bank.ts';
import { type Format, print, printJson } from '../../output/print.ts';

// What an operator decides about statements, lines and breaks. None of it moves money, so none of it asks first.

interface Options extends Format {
  readonly reason: string;
}

const decision = (name: string) =>
  new Command(name).addOption(reasonOption().makeOptionMandatory()).addOption(jsonOption());

/** Prints what `act` gives as JSON, or else the days that it changed. */
async function decide(command: Command, act: (api: OperatorClient) => Promise<unknown>): Promise<void> {
  const { api } = await connectFor(command);
  if (command.opts<Options>().json) return printJson(await act(api));
  const before = new Map((await api.list('/bank/days')).items.map((one) => [one.day, one]));
  await act(api);
  const { items } = await api.list('/bank/days');
  const changed = new Set(items.filter((one) => !isSame(one, before.get(one.day))));
  if (changed.size > 0) printDayStates(items, (one) => changed.has(one));
  else if (items.length === before.size) print('No day has another sum or state.');
}

const forEachId =
  (done: string, act: (api: OperatorClient, id: string, reason: string) => Promise<object>) =>
  (ids: string[], { reason, json }: Options, command: Command) =>
    decide(command, async (api) => {
      const results = [];
      for (const id of new Set(ids)) {
        const result = await unlessRefused(id, act(api, id, reason));
        if (!result) continue;
        results.push(result);
        if (!json) print(`${done} ${id}.`);
      }
      return results;
    });

interface AssignOptions extends Options {
  readonly line?: string;
  readonly contains?: string;
  readonly acquirer?: string;
  readonly aside?: true;
}

export const assign = decision('assign')
  .description('say whose a line is, or set it aside as no payment of a UR')
  .addOption(new Option('--line <id>', 'one line, as `bank lines` lists it').argParser(trimmed).conflicts('contains'))
  .option('--contains <text>', 'every line, past or to come, whose description has this')
  .addOption(
    new Option('--acquirer <cnpj>', 'or a well-known name, such as Cielo').argParser(acquirer).conflicts('aside'),
  )
  .option('--aside', 'leave it out of the sums')
  .action(async ({ line, contains, acquirer, aside, reason, json }: AssignOptions, command: Command) => {
    const what = line ? { lineId: line } : contains && { contains };
    if (!what) throw new Error('Say which lines, with --line or --contains.');
    if (!acquirer && !aside) throw new Error('Say whose they are with --acquirer, or give --aside.');
    await decide(command, async (api) => {
      const assignment = await api.post('/bank/assignments', { body: { ...what, acquirer: acquirer ?? null, reason } });
      if (!json) print(`${aside ? 'Set aside' : `Given to ${acquirer}`}, as assignment ${assignment.assignmentId}.`);
      return assignment;
    });
  });

export const explain = decision('explain')
  .description('say why a break is right as it is; that holds while its difference stays the same')
  .argument('<break...>', 'as `bank breaks` lists them', each(trimmed))
  .action(forEachId('Explained', (api, id, reason) => api.post('/bank/breaks/{id}/explain', { id, body: { reason } })));

export const reopen = decision('reopen')
  .description("take back a break's explanation")
  .argument('<break...>', 'as `bank breaks` lists them', each(trimmed))
  .action(forEachId('Reopened', (api, id, reason) => api.post('/bank/breaks/{id}/reopen', { id, body: { reason } })));

async function voidEither(api: OperatorClient, id: string, reason: string) {
  const given = { id, body: { reason } };
  const voided =
    (await ifFound(api.post('/statements/{id}/void', given))) ??
    (await ifFound(api.post('/bank/assignments/{id}/void', given)));
  if (!voided) throw new ApiError(404, 'There is no such statement or assignment.');
  return voided;
}

export const voidGiven = decision('void')
  .description('take back a statement or an assignment; reports that were confirmed stay')
  .argument('<id...>', 'as `bank statements` and `bank assignments` list them', each(senderId))
  .action(forEachId('Voided', voidEither));
