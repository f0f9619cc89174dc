import { Command, Option } from 'commander';
import { dismissalsOf } from '../../client/reads.ts';
import { untilDismissed } from '../../client/wait.ts';
import type { DiscrepancyDismissalView, DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { DISCREPANCY_KINDS } from '../../domain/positions/statuses.ts';
import { columnsOf, PARTIES, pick } from '../../domain/spreadsheets/columns.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import { after, unlessRefused } from '../batch.ts';
import { connectFor, jsonOption, reasonOption, waitOption } from '../input/options.ts';
import { day, each, oneOf, senderId, trimmed } from '../input/typed.ts';
import { type ListOptions, PARTY_TABLE, printList, withListOptions } from '../output/lists.ts';
import { type Format, fail, print, printJson, remark } from '../output/print.ts';

/** Programs may read these by position, so a new one goes last. */
export const DISCREPANCY_COLUMNS = columnsOf<DiscrepancyView>(
  { key: 'kind', heading: 'Kind' },
  'amountCents',
  { key: 'subject', heading: 'Subject' },
  { key: 'detail', heading: 'Detail' },
  'webhookId',
  { key: 'id', heading: 'Id' },
  { key: 'since', heading: 'Since (São Paulo)', kind: 'instant' },
  { key: 'dismissedAt', heading: 'Dismissed (São Paulo)', value: (one) => one.dismissal?.at },
  { key: 'dismissedBy', field: 'by', value: (one) => one.dismissal?.byName },
  { key: 'dismissalReason', field: 'why', value: (one) => one.dismissal?.reason },
  ...PARTIES,
  'dueDay',
  { key: 'statedOn', heading: 'Stated on', kind: 'day' },
  { key: 'lapsed', heading: 'Lapsed', kind: 'flag' },
);

const only = (...keys: string[]) => pick(DISCREPANCY_COLUMNS, keys);

const WHO_AND_WHY = only('dismissedBy', 'dismissalReason');

const DISCREPANCY_TABLE = [
  ...only('kind', 'amountCents', 'subject'),
  ...PARTY_TABLE,
  ...only('dueDay', 'statedOn', 'detail', 'webhookId', 'id', 'since', 'lapsed', 'dismissedAt'),
  ...WHO_AND_WHY,
];

export const DISMISSAL_TABLE = [...only('dismissedAt', 'subject', 'kind', 'detail', 'lapsed'), ...WHO_AND_WHY];

interface ActOptions extends Format {
  readonly reason: string;
  readonly wait: number;
}

const dismiss = () =>
  new Command('dismiss')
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
        if (!isClosed && wait > 0) fail();
      }
      if (json) printJson(dismissals);
    });

const lineOf = ({ at, byName, reason }: DiscrepancyDismissalView) => `${saoPauloTime(at)}  ${byName}  ${reason}`;

const dismissals = () =>
  new Command('dismissals')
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

const list = () =>
  withListOptions(new Command('list'), 'them')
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

export const discrepancies = () =>
  new Command('discrepancies')
    .description('list or dismiss what needs a person; `report`, `accept` and `void` mend them')
    .addCommand(list(), { isDefault: true })
    .addCommand(dismiss())
    .addCommand(dismissals());
