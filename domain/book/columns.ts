import { MOVEMENT_PARTS, MOVEMENTS } from '../positions/statuses.ts';
import { columnsOf, type Field, PARTIES } from '../spreadsheets/columns.ts';
import { wordFor } from '../values/language.ts';
import type { BookUrView, BookView, EntryView, RollForwardView, UrRowView } from './api.ts';
import { shareOf } from './standing.ts';
import { type Grouping, NAME_FIELDS, type RollGrouping, TOTAL_NAMES, type TotalName } from './vocabulary.ts';

export const STANDING_COLUMNS = columnsOf<Pick<BookUrView, 'standing' | 'status'>>(
  { field: 'standing', value: (ur, words) => words.standings[ur.standing] },
  { field: 'status', value: (ur, words) => ur.status && wordFor(words.urStatuses, ur.status) },
);

const partOfTotal = (field: TotalName) => ({ field, value: (ur: UrRowView) => shareOf(ur, ur.standing)[field] });

/** Each of the book's totals is the sum of the column of its name. */
export const UR_COLUMNS = columnsOf<UrRowView>(
  'contractId',
  { field: 'urId', key: 'id' },
  'dueDate',
  ...STANDING_COLUMNS,
  'amountCents',
  'receivedCents',
  'acquirer',
  'scheme',
  'removed',
  ...(['upcomingCents', 'overdueCents', 'shortCents', 'urs', 'unreadable'] as const).map(partOfTotal),
  'merchant',
  'merchantName',
  'acquirerName',
  'dueDay',
  'firstAmountCents',
  'lastPaidOn',
  'constitutedCents',
);

export const JOURNAL_COLUMNS = columnsOf<EntryView>(
  'day',
  'contractId',
  'urId',
  ...MOVEMENTS,
  ...PARTIES,
  'recordedAt',
  'webhookId',
  ...MOVEMENT_PARTS,
);

export type BookGroup = BookView['groups'][number];

/** The key comes first. A name follows the figures, so that each has one place whatever the grouping. */
function grouped<Group extends Pick<BookGroup, 'key' | 'name'>>(
  grouping: Grouping,
  dayField: Field,
  figures: readonly (Field & keyof Group)[],
) {
  const nameField = NAME_FIELDS[grouping];
  const names = nameField ? [{ field: nameField, key: 'name' } as const] : [];
  return columnsOf<Group>({ field: grouping === 'day' ? dayField : grouping, key: 'key' }, ...figures, ...names);
}

export const groupColumns = (grouping: Grouping) => grouped<BookGroup>(grouping, 'dueDate', TOTAL_NAMES);

type RollGroup = RollForwardView['groups'][number];

export const rollColumns = (grouping: RollGrouping) => [
  ...grouped<RollGroup>(grouping, 'day', ['openingCents', ...MOVEMENTS, 'closingCents']),
  ...columnsOf<RollGroup>(...MOVEMENT_PARTS),
];
