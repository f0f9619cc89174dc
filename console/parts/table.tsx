import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { EntryView } from '../../domain/book/api.ts';
import { addressOfUr, contractAt } from '../../domain/positions/address.ts';
import { type Column, type ColumnSpec, columnOf, type Field } from '../../domain/spreadsheets/columns.ts';
import type { Kind } from '../../domain/spreadsheets/xlsx.ts';
import { format, NO_VALUE, words } from '../language/index.ts';
import { IdLink, Party, Sent, Time } from './values.tsx';

interface Drawing<Row> {
  /** Without it, the value is drawn as its kind says. */
  cell?(row: Row): ComponentChildren;
  /** Makes the cell a link. */
  href?(row: Row): string | undefined;
  /** Small print below the cell. */
  note?(row: Row): ComponentChildren;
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

type About = Pick<EntryView, 'merchant' | 'merchantName' | 'acquirer' | 'acquirerName' | 'contractId' | 'urId'>;

/** Fields that are drawn with others of their row: a party with its name, and an id as a link. */
const DRAWN_FIELDS: Partial<Record<Field, Drawing<About>>> = {
  merchant: { look: 'party', cell: (row) => <Party cnpj={row.merchant} name={row.merchantName} /> },
  acquirer: { look: 'party', cell: (row) => <Party cnpj={row.acquirer} name={row.acquirerName} /> },
  urId: { look: 'id', cell: (row) => <IdLink address={addressOfUr(row)} /> },
  contractId: { look: 'id', cell: ({ contractId: id }) => (id ? <IdLink address={contractAt(id)} /> : NO_VALUE) },
};

function drawn<Row>(given: TableColumn<Row>) {
  const column: Column<Row> & Drawing<Row> = columnOf(given as ColumnSpec<Row>);
  const { field, kind } = column;
  const usual = field && (DRAWN_FIELDS[field] as Drawing<Row> | undefined);
  function cell(row: Row) {
    const value = column.value(row, words) ?? null;
    return value === null ? NO_VALUE : DRAWN[kind](value as never);
  }
  const look = ['cents', 'count', 'share'].includes(kind) ? 'number' : undefined;
  const heading = column.look === 'buttons' ? words.actions.title : field && words.fields[field];
  return { heading, look, cell, ...usual, ...column };
}

/** The link that sorts by a column, and the direction if the rows are sorted by it now. */
export interface Sort {
  readonly href: string;
  readonly order?: 'ascending' | 'descending';
}

function Cell<Row>({ row, column }: { row: Row; column: ReturnType<typeof drawn<Row>> }) {
  const { heading, look, cell, href, note } = column;
  const [to, smallPrint] = [href?.(row), note?.(row)];
  return (
    <td class={look} data-heading={heading}>
      {to ? <a href={to}>{cell(row)}</a> : cell(row)}
      {smallPrint && <div class="secondary">{smallPrint}</div>}
    </td>
  );
}

export interface TableProps<Row> {
  readonly rows: readonly Row[];
  /** False leaves a column out. */
  readonly columns: readonly (TableColumn<NoInfer<Row>> | false)[];
  /** Needed only if a row holds state, such as a field or a button that may have the focus. */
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
              {shown.map((column) => (
                <Cell key={column.heading} row={row} column={column} />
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

/** The first few of a list, and a button for the rest. After Back, the list of this `name` is as the reader left it. */
export function useFirstFew<T>(name: string, all: readonly T[], few: number) {
  const key = () => `${history.state} ${name}`;
  const [isOpen, setOpen] = useState(() => sessionStorage.getItem(key()) === 'true');
  // Sorting adds an entry to the browser's history, so the state is saved under each new entry too.
  useEffect(
    () => (isOpen ? sessionStorage.setItem(key(), 'true') : sessionStorage.removeItem(key())),
    [isOpen, location.hash],
  );
  const button = all.length > few && (
    <footer>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? words.common.showFewer : words.common.showAll(all.length)}
      </button>
    </footer>
  );
  return [isOpen ? all : all.slice(0, few), button] as const;
}

/** A table of a list that is held whole, and may be long. No other table of the page has its `name`. */
export function FirstRows<Row>({ name, rows, few = 10, ...table }: TableProps<Row> & { name: string; few?: number }) {
  const [shown, showAll] = useFirstFew(name, rows, few);
  return (
    <>
      <Table rows={shown} {...table} />
      {showAll}
    </>
  );
}
