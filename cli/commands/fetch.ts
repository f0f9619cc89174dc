import { changesIn } from '../../client/changes.ts';
import type { ChangeEvent } from '../../domain/history/api.ts';
import { type Reasoned, Subcommand } from '../command.ts';
import { each, senderId } from '../input/typed.ts';
import { print, printJson } from '../output/print.ts';
import { followed, printProgress } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';
import { printChanges } from './history.ts';

export const fetchContracts = () =>
  new Subcommand('fetch', "ask VeFlow's API for what never arrived, and record each answer that changes something")
    .argument(
      '[contract...]',
      'by default, each that is owed anything, has a discrepancy or changed in seven days',
      each(senderId),
      [],
    )
    .option('--force', 'also record an answer that drops most of the URs that are owed')
    .takesReason()
    .waitsFor('the answers', 600)
    .takesJson()
    .onStack(fetchAndTell);

interface FetchOptions extends Partial<Reasoned> {
  readonly force?: boolean;
  readonly wait: number;
}

export async function fetchAndTell({ api }: Connection, ids: string[], options: FetchOptions): Promise<void> {
  const body = { contracts: ids.length > 0 ? ids : undefined, force: options.force, reason: options.reason };
  const { operationId, total } = await api.post('/fetches', { body });
  const progress = await followed(api, [operationId], total, options);
  const { at, webhookIds } = await api.get('/operations/{id}', { id: operationId });
  const events = webhookIds.length > 0 ? await api.all('/events', { from: at }) : [];
  const changes = changesIn(
    events.filter(
      ({ type, data }) => !type.endsWith('.received') && webhookIds.includes(data.webhookId),
    ) as ChangeEvent[],
  );
  if (options.json) return printJson({ operationId, ...progress, webhookIds, changes });

  if (changes.length > 0) printChanges(changes);
  if (webhookIds.length > 0)
    print(`Answers recorded: ${webhookIds.length}. What they could not mend is in \`discrepancies\`.`);
  else if (progress.status === 'DONE') print('Nothing has changed.');
  printProgress(progress);
}
