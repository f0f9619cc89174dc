import type { Decision, Given } from '../values/decision.ts';
import type { Words } from '../words/words.ts';
import type { Kind, Values } from './xlsx.ts';

// One set of columns gives a list as a sheet, CSV, Parquet, a terminal's table and a page's, so they cannot disagree.

/** The key of a heading in `words.fields`. */
export type Field = keyof Words['fields'];

export interface Column<Row> {
  /** Names it in CSV and Parquet. */
  readonly key: string;
  readonly field?: Field;
  /** In place of the field's word, for a list that is shown in one language. */
  readonly heading?: string;
  readonly kind: Kind;
  /** In a sheet, in characters, if its kind's is too little. */
  readonly width?: number;
  readonly value: (row: Row, words: Words) => Values[Kind] | null | undefined;
}

/**
 * A column, with only what cannot be worked out. Its `key` is its field's name, its `kind` follows from that name, and
 * its `value` is what the row has under its key. So `'dueDate'` is a whole column.
 */
export type ColumnSpec<Row> =
  | (Field & keyof Row)
  | (Partial<Column<Row>> &
      ({ readonly field: Field & keyof Row } | { readonly key: keyof Row } | Pick<Column<Row>, 'value'>));

/** Any other is text, unless its name ends in `Cents`, or in `At` for an instant. */
const FIELDS_OF_KIND: Partial<Record<Kind, readonly Field[]>> = {
  day: ['day', 'dueDate', 'dueDay', 'from', 'to', 'lastPaidOn'],
  count: ['urs', 'unreadable', 'revision', 'lines', 'rows', 'changedUrs'],
  flag: ['removed', 'isClear', 'counts', 'aside'],
  share: ['share'],
};

function kindOf(name: string): Kind {
  if (name.endsWith('Cents')) return 'cents';
  if (name.endsWith('At')) return 'instant';
  return (
    (Object.keys(FIELDS_OF_KIND) as Kind[]).find((kind) => FIELDS_OF_KIND[kind]?.includes(name as Field)) ?? 'text'
  );
}

export function columnOf<Row>(spec: ColumnSpec<Row>): Column<Row> {
  const given: Partial<Column<Row>> = typeof spec === 'string' ? { field: spec } : spec;
  const key = given.key ?? given.field ?? '';
  return { key, kind: kindOf(given.field ?? key), value: (row) => row[key as keyof Row] as Values[Kind], ...given };
}

export const columnsOf = <Row>(...specs: ColumnSpec<Row>[]): Column<Row>[] => specs.map(columnOf);

/** Those of `columns` that have these keys, in the order of the keys. */
export const pick = <Row>(columns: readonly Column<Row>[], keys: readonly string[]): Column<Row>[] =>
  keys.flatMap((wanted) => columns.filter(({ key }) => key === wanted));

/** For a sheet or a terminal, whose cells do not name the currency. With no field and no heading, it is the key. */
export function headingOf({ field, heading, key = '' }: Partial<Column<never>>, { fields }: Words): string {
  if (heading !== undefined || !field) return heading ?? key;
  return field.endsWith('Cents') ? `${fields[field]} (R$)` : fields[field];
}

export const PARTIES = ['merchant', 'merchantName', 'acquirer', 'acquirerName', 'scheme'] as const;

/** When a person decided something, who it was, and why. */
export const DECISION_COLUMNS = columnsOf<Decision>(
  { field: 'recordedAt', key: 'at' },
  { field: 'by', value: (one) => one.byName },
  { field: 'why', key: 'reason' },
);

export const GIVEN_COLUMNS = columnsOf<Given>(
  ...DECISION_COLUMNS,
  { field: 'voidedAt', value: (one) => one.voided?.at },
  { field: 'voidedBy', value: (one) => one.voided?.byName },
  { field: 'voidReason', value: (one) => one.voided?.reason },
);
