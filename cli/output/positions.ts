import type { Payments } from '../../client/changes.ts';
import type { BookUrView } from '../../domain/book/api.ts';
import { UR_COLUMNS } from '../../domain/book/columns.ts';
import type { PositionView } from '../../domain/positions/api.ts';
import { type Column, columnOf, pick } from '../../domain/spreadsheets/columns.ts';
import { flatten } from '../../domain/values/json.ts';
import { reais } from '../../domain/values/shown.ts';
import { printFields } from './print.ts';

export function printPosition({ data, ...fields }: PositionView): void {
  printFields({ ...fields, ...Object.fromEntries(flatten(data ?? {}, 'data')) });
}

/** Such as `25,00 on 2027-10-30 (sender); 75,00 on 2027-11-04 (guess)`. */
export const paymentsText = (payments: Readonly<Payments>): string =>
  payments
    .map(({ day, cents, dayFrom }) => `${reais(cents)} on ${day}${dayFrom ? ` (${dayFrom.toLowerCase()})` : ''}`)
    .join('; ');

/** Those that fit a terminal. */
export const UR_TABLE = [
  ...pick(UR_COLUMNS, [
    'id',
    'dueDate',
    'dueDay',
    'standing',
    'status',
    'amountCents',
    'receivedCents',
    'acquirer',
    'scheme',
  ]),
  columnOf<BookUrView>({ field: 'payments', value: (ur) => paymentsText(ur.payments) }),
];

/** A UR that has left is no longer on offer, so it must not add to the column's sum. */
const offered = (field: 'constitutedCents' | 'freeCents') =>
  columnOf<BookUrView>({ field, value: (ur) => (ur.removed ? null : ur[field]) });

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
export function ownUrColumns(ownerId: string): Column<BookUrView>[] {
  const all = [
    ...UR_COLUMNS.filter(({ key }) => key !== 'contractId' && key !== 'constitutedCents'),
    columnOf<BookUrView>({ field: 'ownerId', value: () => ownerId }),
    columnOf<BookUrView>('revision'),
    columnOf<BookUrView>('webhookId'),
    columnOf<BookUrView>('updatedAt'),
    // An agenda has nothing guaranteed yet, so these two are what it offers.
    offered('constitutedCents'),
    offered('freeCents'),
    columnOf<BookUrView>({ field: 'data', value: (ur) => JSON.stringify(ur.data) }),
  ];
  return pick(all, [...new Set([...FIRST_OF_OWN, ...all.map(({ key }) => key)])]);
}

export const ownUrTable = (ownerId: string) => [
  ...UR_TABLE,
  ...pick(ownUrColumns(ownerId), ['removed', 'constitutedCents', 'freeCents']),
];
