import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import type { BookUrView } from '../../domain/book/api.ts';
import { STANDING_COLUMNS, UR_COLUMNS } from '../../domain/book/columns.ts';
import { BILLING_COLLECTIONS, type BillingCollection, pathOf } from '../../domain/positions/address.ts';
import type { PositionView } from '../../domain/positions/api.ts';
import { type Column, columnOf, columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { flatten, type Json } from '../../domain/values/json.ts';
import { centsOf } from '../../domain/values/money.ts';
import { Subcommand } from '../command.ts';
import { type Options, resourceOf } from '../input/options.ts';
import { oneOf, upperCase } from '../input/typed.ts';
import { bookWarnings, exportRows, isExport, printColumns, TABLE_ROWS } from '../output/lists.ts';
import { paymentsText } from '../output/preview.ts';
import { print, printFields, printHeading, warn } from '../output/print.ts';
import { printRecords } from '../output/records.ts';

export function printPosition({ data, ...fields }: PositionView): void {
  printFields({ ...fields, ...Object.fromEntries(flatten(data ?? {}, 'data')) });
}

/** Those that fit a terminal. */
export const UR_TABLE = columnsOf<BookUrView>(
  { field: 'urId', key: 'id' },
  'dueDate',
  'dueDay',
  ...STANDING_COLUMNS,
  'amountCents',
  'receivedCents',
  'acquirer',
  'scheme',
  { field: 'payments', value: (ur) => paymentsText(ur.payments) },
);

/** What an agenda offers, since it has nothing guaranteed yet. A UR that has left must not add to the sums. */
const OFFERED = (['constitutedCents', 'freeCents'] as const).map((field) =>
  columnOf<BookUrView>({ field, value: (ur) => (ur.removed ? null : ur[field]) }),
);

const DATA_COLUMN = columnOf<{ readonly data: unknown }>({ field: 'data', value: (one) => JSON.stringify(one.data) });

/** Programs may read these by position, so any other goes after them. */
const FIRST_OF_OWN = [
  'id',
  'status',
  'revision',
  'webhookId',
  'updatedAt',
  'removed',
  'ownerId',
  'dueDate',
  'amountCents',
  'receivedCents',
  'acquirer',
  'scheme',
  'constitutedCents',
  'freeCents',
  'data',
];

/** The same for every contract and agenda, whatever fields its sender gave it, so that exports can be joined. */
function ownUrColumns(ownerId: string): Column<BookUrView>[] {
  const all = columnsOf<BookUrView>(
    ...UR_COLUMNS.filter(({ key }) => key !== 'contractId' && key !== 'constitutedCents'),
    { field: 'ownerId', value: () => ownerId },
    'revision',
    'webhookId',
    'updatedAt',
    ...OFFERED,
    DATA_COLUMN,
  );
  return pick(all, [...new Set([...FIRST_OF_OWN, ...all.map(({ key }) => key)])]);
}

const positionCommand = (name: 'contract' | 'agenda', one: string) =>
  new Subcommand(name, `show what happened to ${one}: its position, its webhooks and its URs`)
    .argument('<id>', 'as VeFlow writes it')
    .option('--include-removed', 'also show the URs that have left')
    .takesExports('its URs')
    .answers(async ({ api, name: stack }, id: string, options: Options & { includeRemoved?: boolean }) => {
      const [owner, includeRemoved] = [resourceOf(name, id), options.includeRemoved ?? false];
      const filters = { [name]: owner.id };
      const readUrs = async () => (await api.all('/urs', filters)).filter((ur) => includeRemoved || !ur.removed);
      if (isExport(options)) {
        // This throws for a mistyped id, which must not pass for an empty list.
        await positionAt(api, owner);
        const about = {
          name: 'URs',
          stack,
          filters: { ...filters, includeRemoved },
          warnings: await bookWarnings(api),
        };
        await exportRows(about, ownUrColumns(owner.id), await readUrs(), options);
        return warn(about.warnings);
      }

      const history = await api.list('/webhooks', { resource: pathOf(owner) }, options.json ? Infinity : TABLE_ROWS);
      // With no position, its webhooks are the answer: they may all have failed.
      const position = await (history.items.length > 0 ? ifFound(positionAt(api, owner)) : positionAt(api, owner));
      if (options.json) {
        const urs = position ? await api.all(`/${owner.collection}/{id}/urs`, { id: owner.id, includeRemoved }) : [];
        return { position: position ?? null, webhooks: history.items, urs };
      }

      if (position) printPosition(position);
      else print(`No position is held for this ${name} yet.`);
      printHeading(`Webhooks: ${history.nextCursor ? 'the newest ' : ''}${history.items.length}`);
      printRecords(history.items);
      // Last, because the book gives no answer during an upgrade or a recovery.
      const urs = await readUrs();
      const cut = urs.length > TABLE_ROWS ? `, of which ${TABLE_ROWS} are shown. Use --csv for all` : '';
      printHeading(`URs: ${urs.length}${cut}`);
      return printColumns(columnsOf(...UR_TABLE, 'removed', ...OFFERED), urs.slice(0, TABLE_ROWS));
    });

export const contract = () => positionCommand('contract', 'a contract');
export const agenda = () => positionCommand('agenda', 'an agenda');

type BillingPosition = PositionView & { readonly removed: boolean };

const sent = ({ data }: BillingPosition, field: string) => data?.[field] as Json | undefined;
const sentDay = (field: string) => (one: BillingPosition) => dateIn(String(sent(one, field)));

/** One that was deleted must not add to the column's sum. */
const sentAmount = (field: string) => (one: BillingPosition) => (one.removed ? null : centsOf(sent(one, field)));

const BILLING_TABLE = columnsOf<BillingPosition>(
  { key: 'id', heading: 'Id' },
  'status',
  { field: 'removed', heading: 'Deleted' },
  { key: 'valueCents', heading: 'Value (R$)', value: sentAmount('value') },
  { key: 'netValueCents', heading: 'Net value (R$)', value: sentAmount('netValue') },
  { field: 'dueDate', value: sentDay('dueDate') },
  { key: 'paymentDate', heading: 'Payment date', kind: 'day', value: sentDay('paymentDate') },
  'updatedAt',
);

const BILLING = { table: BILLING_TABLE, columns: columnsOf(...BILLING_TABLE, 'revision', 'webhookId', DATA_COLUMN) };

export const billing = () =>
  new Subcommand('billing', "list billing's positions, in order of id")
    .argument('[kind]', BILLING_COLLECTIONS.join(', '), oneOf(BILLING_COLLECTIONS), 'payments')
    .option('--status <status>', 'only this status, such as RECEIVED', upperCase)
    .lists(({ status }, _, name) => ({ name, from: `/${name as BillingCollection}`, filters: { status }, ...BILLING }));
