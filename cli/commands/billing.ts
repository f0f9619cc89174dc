import { Argument, Command } from 'commander';
import { BILLING_COLLECTIONS, type BillingCollection } from '../../domain/positions/address.ts';
import type { PositionView } from '../../domain/positions/api.ts';
import type { Column } from '../../domain/spreadsheets/columns.ts';
import { dateIn } from '../../domain/values/instant.ts';
import type { Json } from '../../domain/values/json.ts';
import { centsOf } from '../../domain/values/money.ts';
import { connectFor } from '../input/options.ts';
import { oneOf } from '../input/typed.ts';
import { type ListOptions, printList, withListOptions } from '../output/lists.ts';

type BillingPosition = PositionView & { readonly removed: boolean };

const KINDS = BILLING_COLLECTIONS;

const sent = ({ data }: BillingPosition, field: string) => data?.[field] as Json | undefined;
const sentDay = (field: string) => (one: BillingPosition) => dateIn(String(sent(one, field)));

/** One that was deleted must not add to the column's sum. */
const sentAmount = (field: string) => (one: BillingPosition) => (one.removed ? null : centsOf(sent(one, field)));

const TABLE: Column<BillingPosition>[] = [
  { key: 'id', heading: 'Id', kind: 'text', value: (one) => one.id },
  { key: 'status', heading: 'Status', kind: 'text', value: (one) => one.status },
  { key: 'removed', heading: 'Deleted', kind: 'flag', value: (one) => one.removed },
  { key: 'valueCents', heading: 'Value (R$)', kind: 'cents', value: sentAmount('value') },
  { key: 'netValueCents', heading: 'Net value (R$)', kind: 'cents', value: sentAmount('netValue') },
  { key: 'dueDate', heading: 'Due date', kind: 'day', value: sentDay('dueDate') },
  { key: 'paymentDate', heading: 'Payment date', kind: 'day', value: sentDay('paymentDate') },
  { key: 'updatedAt', heading: 'Updated (São Paulo)', kind: 'instant', value: (one) => one.updatedAt },
];

const COLUMNS: Column<BillingPosition>[] = [
  ...TABLE,
  { key: 'revision', heading: 'Revision', kind: 'count', value: (one) => one.revision },
  { key: 'webhookId', heading: 'Webhook', kind: 'text', value: (one) => one.webhookId },
  { key: 'data', heading: 'As sent', kind: 'text', value: (one) => JSON.stringify(one.data) },
];

export const billing = withListOptions(new Command('billing'), 'them')
  .description("list billing's positions, in order of id")
  .addArgument(new Argument('[kind]', KINDS.join(', ')).argParser(oneOf(KINDS)).default('payments'))
  .option('--status <status>', 'only this status, such as RECEIVED', (text) => text.trim().toUpperCase())
  .action(async (kind: BillingCollection, options: ListOptions & { status?: string }, command: Command) => {
    const { api, name: stack } = await connectFor(command);
    const filters = { status: options.status };
    const pages = (most: number) => api.pages(`/${kind}`, filters, most);
    await printList({ name: kind, stack, filters, columns: COLUMNS, table: TABLE, pages }, options);
  });
