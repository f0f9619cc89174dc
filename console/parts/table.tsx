import type { ComponentChildren } from 'preact';
import type { EntryView } from '../../domain/book/api.ts';
import { type Column, type ColumnSpec, columnOf, type Field } from '../../domain/spreadsheets/columns.ts';
import type { Kind } from '../../domain/spreadsheets/xlsx.ts';
import { format, words } from '../language/index.ts';
import { NO_VALUE } from './sent-values.ts';
import { IdLink, Party, Sent, Time } from './values.tsx';

interface Drawing<Row> {
  /** Without it, the value is drawn as its kind says. */
  cell?(row: Row): ComponentChildren;
  /** A `title` names its row, a `text` or a few `words` wrap, an `id` or a `party` is clipped, and `buttons` have no heading in view. */
  readonly look?: 'title' | 'number' | 'text' | 'words' | 'id' | 'party' | 'buttons';
}

/** Any column of a list, with how it is drawn if that is special. One that has a `cell` needs no value. */
export type TableColumn<Row> = (Field & keyof Row) | (Partial<Column<Row>> & Drawing<Row>);

const DRAWN: Record<Kind, (value: never) => ComponentChildren> = {
  text: (value: string) => <Sent value={value} />,
  day: format.day,
  instant: (instant: string) => <Time instant={instant} />,
  cents: format.money,
  count: format.number,
  share: format.share,
  flag: (isSet: boolean) => isSet && '✓',
};

type About = Pick<EntryView, 'merchant' | 'merchantName' | 'acquirer' | 'acquirerName' | 'contractId'>;

/** Fields that are drawn with others of their row: a party with its name, and an id as a link. */
const DRAWN_FIELDS: Partial<Record<Field, Drawing<About>>> = {
  merchant: { look: 'party', cell: (row) => <Party cnpj={row.merchant} name={row.merchantName} /> },
  acquirer: { look: 'party', cell: (row) => <Party cnpj={row.acquirer} name={row.acquirerName} /> },
  contractId: {
    look: 'id',
    cell: ({ contractId: id }) => (id ? <IdLink address={{ collection: 'contracts', id }} /> : NO_VALUE),
  },
};

function drawn<Row>(given: TableColumn<Row>) {
  const column: Column<Row> & Drawing<Row> = columnOf(given as ColumnSpec<Row>);
  const { field, kind } = column;
  const usual = typeof given === 'string' ? (DRAWN_FIELDS[given] as Drawing<Row> | undefined) : undefined;
  function cell(row: Row) {
    const value = column.value(row, words) ?? null;
    return value === null ? NO_VALUE : DRAWN[kind](value as never);
  }
  const look = ['cents', 'count', 'share'].includes(kind) ? 'number' : undefined;
  return { heading: field && words.fields[field], look, cell, ...usual, ...column };
}

/** Where a heading leads, and which way the rows are in order of its column, if they are. */
export interface Sort {
  readonly href: string;
  readonly order?: 'ascending' | 'descending';
}

export interface TableProps<Row> {
  readonly rows: readonly Row[];
  /** False leaves a column out. */
  readonly columns: readonly (TableColumn<NoInfer<Row>> | false)[];
  /** Rows that hold no state need none. */
  keyOf?(row: NoInfer<Row>, index: number): string | number;
  sortOf?(key: string): Sort | undefined;
}

/** On a narrow screen each row becomes a block, in which each cell has its heading. */
export function Table<Row>({ rows, columns, keyOf = (_, index) => index, sortOf }: TableProps<Row>) {
  const shown = columns
    .filter((column) => column !== false)
    .map(drawn<Row>)
    .map((column) => ({ ...column, sort: sortOf?.(column.key) }));
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {shown.map(({ heading, look, sort }) => (
              <th key={heading} class={look} aria-sort={sort?.order}>
                {sort ? <a href={sort.href}>{heading}</a> : <span>{heading}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)}>
              {shown.map(({ heading, look, cell }) => (
                <td key={heading} class={look} data-heading={heading}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** One row as names and values, for `Fields`. */
export const fieldsOf = <Row,>(row: Row, columns: readonly TableColumn<NoInfer<Row>>[]) =>
  columns.map(drawn<Row>).map(({ heading = '', cell }) => [heading, cell(row)] as const);
