import type { ComponentChildren } from 'preact';
import { type Column, type ColumnSpec, columnOf, type Field } from '../../domain/spreadsheets/columns.ts';
import type { Kind } from '../../domain/spreadsheets/xlsx.ts';
import { format, words } from '../language/index.ts';
import { NO_VALUE } from './sent-values.ts';
import { Sent, Time } from './values.tsx';

interface Drawing<Row> {
  /** Without it, the value is drawn as its kind says. */
  cell?(row: Row): ComponentChildren;
  /** A `title` names its row, a `text` or a few `words` wrap, an `id` or a `party` is clipped, and `buttons` have no heading in view. */
  readonly look?: 'title' | 'number' | 'text' | 'words' | 'id' | 'party' | 'buttons';
  /** Where its heading leads, and which way the rows are in order of it, if they are. */
  readonly sort?: { readonly href: string; readonly order?: 'ascending' | 'descending' };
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

function drawn<Row>(given: TableColumn<Row>) {
  const { field, heading, kind, value, cell, look, sort }: Column<Row> & Drawing<Row> = columnOf(
    given as ColumnSpec<Row>,
  );
  function plainCell(row: Row) {
    const held = value(row, words) ?? null;
    return held === null ? NO_VALUE : DRAWN[kind](held as never);
  }
  return {
    heading: heading ?? (field && words.fields[field]),
    look: look ?? (['cents', 'count', 'share'].includes(kind) ? 'number' : undefined),
    cell: cell ?? plainCell,
    sort,
  };
}

interface Props<Row> {
  readonly rows: readonly Row[];
  /** False leaves a column out. */
  readonly columns: readonly (TableColumn<NoInfer<Row>> | false)[];
  keyOf(row: Row, index: number): string | number;
}

/** On a narrow screen each row becomes a block, in which each cell has its heading. */
export function Table<Row>({ rows, columns, keyOf }: Props<Row>) {
  const shown = columns.filter((column) => column !== false).map(drawn<Row>);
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
