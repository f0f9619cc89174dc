import type { BookUrView, BookView, EntryView, RollForwardView } from '../book/api.ts';
import { shareOf } from '../book/standing.ts';
import { type Grouping, NAME_FIELDS, type RollGrouping, TOTAL_NAMES, type TotalName } from '../book/vocabulary.ts';
import type { Movements } from '../positions/rules/journal.ts';
import { MOVEMENTS } from '../positions/statuses.ts';
import { wordFor } from '../values/language.ts';
import type { ChangeRow } from '../words/change-text.ts';
import type { Words } from '../words/words.ts';
import type { Column } from './sheet.ts';
import type { Kind, Values } from './xlsx.ts';

// The columns of the book's lists, for the command line, the console and the close.

export type Field = keyof Words['fields'];

export const headingOf = (field: Field, { fields }: Words): string =>
  field.endsWith('Cents') ? `${fields[field]} (R$)` : fields[field];

type Value<Row, K extends Kind> = (row: Row) => Values[K] | null | undefined;

/** Makes columns whose headings are in `words`. A column's key is the name of its field, unless it is given. */
export const columnMaker =
  <Row>(words: Words) =>
  <K extends Kind>(field: Field, kind: K, value: Value<Row, K>, key: string = field) =>
    ({ key, heading: headingOf(field, words), kind, value }) as Column<Row>;

/** Those of `columns` that have these keys, in the order of the keys. */
export const pick = <Row>(columns: readonly Column<Row>[], keys: readonly string[]): Column<Row>[] =>
  keys.flatMap((wanted) => columns.filter(({ key }) => key === wanted));

const kindOf = (total: TotalName) => (total.endsWith('Cents') ? 'cents' : 'count');

/** Each of the book's totals is the sum of the column of its name. */
export function urColumns(words: Words): Column<BookUrView>[] {
  const column = columnMaker<BookUrView>(words);
  const total = (name: TotalName) => column(name, kindOf(name), (ur) => shareOf(ur, ur.standing)[name]);
  return [
    column('contract', 'text', (ur) => ur.contractId, 'contractId'),
    column('urId', 'text', (ur) => ur.id, 'id'),
    column('dueDate', 'day', (ur) => ur.dueDate),
    column('standing', 'text', (ur) => words.standings[ur.standing]),
    column('status', 'text', (ur) => ur.status && wordFor(words.urStatuses, ur.status)),
    column('amountCents', 'cents', (ur) => ur.amountCents),
    column('receivedCents', 'cents', (ur) => ur.receivedCents),
    column('acquirer', 'text', (ur) => ur.acquirer),
    column('scheme', 'text', (ur) => ur.scheme),
    column('removed', 'flag', (ur) => ur.removed),
    ...(['upcomingCents', 'overdueCents', 'shortCents', 'urs', 'unreadable'] as const).map(total),
    ...pick(partyColumns(words), ['merchant', 'merchantName', 'acquirerName']),
    column('dueDay', 'day', (ur) => ur.dueDay),
    column('firstAmountCents', 'cents', (ur) => ur.firstAmountCents),
    column('lastPaidOn', 'day', (ur) => ur.lastPaidOn),
    column('constitutedCents', 'cents', (ur) => ur.constitutedCents),
  ];
}

type Parties = Pick<BookUrView, 'merchant' | 'merchantName' | 'acquirer' | 'acquirerName' | 'scheme'>;

const PARTIES = ['merchant', 'merchantName', 'acquirer', 'acquirerName', 'scheme'] as const;

export const partyColumns = (words: Words): Column<Parties>[] =>
  PARTIES.map((name) => columnMaker<Parties>(words)(name, 'text', (row) => row[name]));

const movementColumns = (words: Words): Column<Movements>[] =>
  MOVEMENTS.map((name) => columnMaker<Movements>(words)(name, 'cents', (row) => row[name]));

export function journalColumns(words: Words): Column<EntryView>[] {
  const column = columnMaker<EntryView>(words);
  return [
    column('day', 'day', (entry) => entry.day),
    column('contract', 'text', (entry) => entry.contractId, 'contractId'),
    column('urId', 'text', (entry) => entry.urId),
    ...movementColumns(words),
    ...partyColumns(words),
    column('recordedAt', 'instant', (entry) => entry.recordedAt),
    column('webhookId', 'text', (entry) => entry.webhookId),
  ];
}

export function changeColumns(words: Words): Column<Partial<ChangeRow>>[] {
  const column = columnMaker<Partial<ChangeRow>>(words);
  const text = (key: 'what' | 'who' | 'why', width?: number): Column<Partial<ChangeRow>> => {
    return { key, heading: words.monthChanges[key], kind: 'text', width, value: (row) => row[key] };
  };
  return [
    text('what', 70),
    column('effectCents', 'cents', (row) => row.cents),
    column('contract', 'text', (row) => row.contractId, 'contractId'),
    column('urId', 'text', (row) => row.urId),
    column('merchant', 'text', (row) => row.merchant),
    column('recordedAt', 'instant', (row) => row.at),
    text('who'),
    text('why', 40),
  ];
}

export type BookGroup = BookView['groups'][number];

type Named = Pick<BookGroup, 'key' | 'name'>;

/** The key comes first. A name comes last, so that every other column has one place whatever the grouping. */
function grouped<Group extends Named>(grouping: Grouping, dayField: Field, figures: Column<Group>[], words: Words) {
  const column = columnMaker<Group>(words);
  const isDay = grouping === 'day' || grouping === 'dueDay';
  const key = column(grouping === 'day' ? dayField : grouping, isDay ? 'day' : 'text', (group) => group.key, 'key');
  const nameField = NAME_FIELDS[grouping];
  return [key, ...figures, ...(nameField ? [column(nameField, 'text', (group) => group.name, 'name')] : [])];
}

export function groupColumns(grouping: Grouping, words: Words): Column<BookGroup>[] {
  const column = columnMaker<BookGroup>(words);
  const totals = TOTAL_NAMES.map((name) => column(name, kindOf(name), (group) => group[name]));
  return grouped(grouping, 'dueDate', totals, words);
}

type RollGroup = RollForwardView['groups'][number];

export function rollColumns(grouping: RollGrouping, words: Words): Column<RollGroup>[] {
  const column = columnMaker<RollGroup>(words);
  const names = ['openingCents', ...MOVEMENTS, 'closingCents'] as const;
  return grouped(
    grouping,
    'day',
    names.map((name) => column(name, 'cents', (group) => group[name])),
    words,
  );
}
