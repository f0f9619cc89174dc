import { changesIn } from '../../client/changes.ts';
import type { ChangeEvent } from '../../domain/history/api.ts';
import { Subcommand } from '../command.ts';
import type { Options } from '../input/options.ts';
import { each, senderId } from '../input/typed.ts';
import { print } from '../output/print.ts';
import { followed, printProgress } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';
import { printChanges } from './history.ts';

export const fetchContracts = () =>
  new Subcommand('fetch', "ask VeFlow's API for what never arrived, and record each answer that changes something")
    .argument('[contract...]', 'the contracts to ask about', each(senderId))
    .option('--force', 'also record an answer that drops most of the URs that are owed')
    .takesReason()
    .waitsFor('the answers', 600)
    .addHelpText(
      'after',
      '\nWith none, it takes each that is owed anything, has a discrepancy or changed in seven days.',
    )
    .answers(fetchAndTell);

export async function fetchAndTell({ api }: Connection, ids: string[], options: Options & { force?: true }) {
  const body = { contracts: ids.length > 0 ? ids : undefined, force: options.force, reason: options.reason };
  const { operationId, total } = await api.post('/fetches', { body });
  const progress = await followed(api, [operationId], total, options);
  const { at, webhookIds } = await api.get('/operations/{id}', { id: operationId });
  const events = webhookIds.length > 0 ? await api.all('/events', { from: at }) : [];
  const caused = events.filter(({ type, data }) => !type.endsWith('.received') && webhookIds.includes(data.webhookId));
  const changes = changesIn(caused as ChangeEvent[]);

  printChanges(changes);
  if (webhookIds.length > 0)
    print(`Answers recorded: ${webhookIds.length}. What they could not mend is in \`discrepancies\`.`);
  else if (progress.status === 'DONE') print('Nothing has changed.');
  printProgress(progress);
  return { operationId, ...progress, webhookIds, changes };
}
