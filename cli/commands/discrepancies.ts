import { Option } from 'commander';
import { dismissalsOf } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { DISCREPANCY_KINDS } from '../../domain/positions/statuses.ts';
import { columnsOf, PARTIES, pick } from '../../domain/spreadsheets/columns.ts';
import { saoPauloTime } from '../../domain/values/shown.ts';
import { type Act, eachId, Subcommand } from '../command.ts';
import type { Options } from '../input/options.ts';
import { day, discrepancyId, each, senderId, trimmed } from '../input/typed.ts';
import { PARTY_TABLE } from '../output/lists.ts';
import { fail, print, remark } from '../output/print.ts';
import type { Connection } from '../stack/target.ts';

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

async function dismissOne({ api }: Connection, given: Act, { wait }: Options) {
  const dismissal = await api.post('/discrepancies/{id}/dismiss', given);
  const isStored = async () => (await dismissalsOf(api, dismissal.discrepancyId)).some(({ at }) => at === dismissal.at);
  const isClosed = await waitFor(isStored, (is) => (is ? 'ended' : 0), { seconds: wait });
  if (!isClosed && wait > 0) fail();
  print(isClosed ? `Dismissed ${given.id}.` : `Queued the dismissal of ${given.id}.`);
  return dismissal;
}

const dismiss = () =>
  new Subcommand('dismiss', 'close discrepancies without changing a position, until something new causes them')
    .argument('<id...>', 'as `discrepancies` lists them', each(discrepancyId))
    .needsReason()
    .waitsFor('each to close', 60)
    .answers(eachId(dismissOne));

const dismissals = () =>
  new Subcommand('dismissals', 'show who dismissed a discrepancy, when and why')
    .argument('<id>', 'the id that it had', discrepancyId)
    .answers(async ({ api }, id: string) => {
      const all = await dismissalsOf(api, id);
      if (all.length === 0) remark('Nobody has dismissed it.');
      for (const { at, byName, reason } of all) print(`${saoPauloTime(at)}  ${byName}  ${reason}`);
      return all;
    });

function listOf({ kind, contract, ur, dismissed, today, ...options }: Partial<Record<string, string>>) {
  if (ur !== undefined && contract === undefined) throw new Error('--ur needs --contract as well.');
  const subject = contract && ur ? pathOf({ collection: 'contracts', id: contract, urId: ur }) : options.subject;
  const filters = { kind, contract, subject, dismissed, today };
  const name = `${dismissed ? 'dismissed' : 'open'} discrepancies`;
  return { name, from: '/discrepancies', filters, columns: DISCREPANCY_COLUMNS, table: DISCREPANCY_TABLE } as const;
}

const list = () =>
  new Subcommand('list', 'list the open ones (the default)')
    .lists(listOf)
    .filtersBy('--kind <kind>', DISCREPANCY_KINDS)
    .option('--contract <id>', "only this contract's", senderId)
    .option('--ur <id>', "with --contract, only this UR's", senderId)
    .addOption(new Option('--subject <path>', 'only this, such as payments/pay_1').argParser(trimmed).conflicts('ur'))
    .option('--dismissed', 'the dismissed ones instead')
    .option('--today <date>', 'those that would be open on a later day, if nothing came', day);

export const discrepancies = () =>
  new Subcommand('discrepancies', 'list or dismiss what needs a person; `report`, `accept` and `void` mend them')
    .addCommand(list(), { isDefault: true })
    .has([dismiss, dismissals]);
