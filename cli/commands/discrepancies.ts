import { Command, Option } from 'commander';
import { dismissalsOf } from '../../client/reads.ts';
import { untilDismissed } from '../../client/wait.ts';
import type { DiscrepancyDismissalView } from '../../domain/discrepancies/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { DISCREPANCY_KINDS } from '../../domain/positions/statuses.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import { after, unlessRefused } from '../batch.ts';
import { connectFor, jsonOption, reasonOption, waitOption } from '../input/options.ts';
import { day, each, oneOf, senderId, trimmed } from '../input/typed.ts';
import { DISCREPANCY_COLUMNS, DISCREPANCY_TABLE } from '../output/discrepancies.ts';
import { type ListOptions, printList, withListOptions } from '../output/lists.ts';
import { type Format, print, printJson, remark } from '../output/print.ts';

interface ActOptions extends Format {
  readonly reason: string;
  readonly wait: number;
}

const dismiss = new Command('dismiss')
  .description('close discrepancies without changing a position, until something new causes them')
  .argument('<id...>', 'as `discrepancies` lists them', each(trimmed))
  .addOption(reasonOption().makeOptionMandatory())
  .addOption(waitOption('each to close', 60))
  .addOption(jsonOption())
  .action(async (ids: string[], { reason, wait, json }: ActOptions, command: Command) => {
    const { api } = await connectFor(command);
    const dismissals = [];
    for (const id of new Set(ids)) {
      const dismissal = await unlessRefused(id, api.post('/discrepancies/{id}/dismiss', { id, body: { reason } }));
      if (!dismissal) continue;
      dismissals.push(dismissal);
      const isClosed = await untilDismissed(api, dismissal, after(wait));
      if (!json) print(isClosed ? `Dismissed ${id}.` : `Queued the dismissal of ${id}.`);
      if (!isClosed && wait > 0) process.exitCode = 1;
    }
    if (json) printJson(dismissals);
  });

const lineOf = ({ at, byName, reason }: DiscrepancyDismissalView) => `${saoPauloTime(at)}  ${byName}  ${reason}`;

const dismissals = new Command('dismissals')
  .description('show who dismissed a discrepancy, when and why')
  .argument('<id>', 'the id that it had', trimmed)
  .addOption(jsonOption())
  .action(async (id: string, { json }: Format, command: Command) => {
    const { api } = await connectFor(command);
    const all = await dismissalsOf(api, id);
    if (json) printJson(all);
    else if (all.length === 0) remark('Nobody has dismissed it.');
    else for (const dismissal of all) print(lineOf(dismissal));
  });

interface Filters {
  readonly kind?: string;
  readonly contract?: string;
  readonly ur?: string;
  readonly subject?: string;
  readonly dismissed?: boolean;
  readonly today?: string;
}

const list = withListOptions(new Command('list'), 'them')
  .description('list the open ones (the default)')
  .optionsGroup('Filters:')
  .option('--kind <kind>', `only ${DISCREPANCY_KINDS.join(', ')}`, oneOf(DISCREPANCY_KINDS))
  .option('--contract <id>', "only this contract's", senderId)
  .option('--ur <id>', "with --contract, only this UR's", senderId)
  .addOption(
    new Option('--subject <path>', 'only about this, such as payments/pay_1').argParser(trimmed).conflicts('ur'),
  )
  .option('--dismissed', 'the dismissed ones instead')
  .option('--today <date>', 'those that would be open on a later day, if nothing came', day)
  .action(async (options: ListOptions & Filters, command: Command) => {
    const { kind, contract, ur, dismissed, today } = options;
    if (ur !== undefined && contract === undefined) throw new Error('--ur needs --contract as well.');
    const subject = contract && ur ? pathOf({ collection: 'contracts', id: contract, urId: ur }) : options.subject;
    const filters = { kind, contract, subject, dismissed, today };
    const { api, name: stack } = await connectFor(command);
    const pages = (most: number) => api.pages('/discrepancies', filters, most);
    const name = `${dismissed ? 'dismissed' : 'open'} discrepancies`;
    await printList({ name, stack, filters, columns: DISCREPANCY_COLUMNS, table: DISCREPANCY_TABLE, pages }, options);
  });

export const discrepancies = new Command('discrepancies')
  .description('list or dismiss what needs a person; `report`, `accept` and `void` mend them')
  .addCommand(list, { isDefault: true })
  .addCommand(dismiss)
  .addCommand(dismissals);
