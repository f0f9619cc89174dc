import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  readonly heading: string;
  cell(row: Row): ComponentChildren;
  /** A `title` names its row, a `text` or a few `words` wrap, an `id` or a `party` is clipped, and `buttons` have no heading in view. */
  readonly kind?: 'title' | 'number' | 'text' | 'words' | 'id' | 'party' | 'buttons';
  /** Where its heading leads, and which way the rows are in order of it, if they are. */
  readonly sort?: { readonly href: string; readonly order?: 'ascending' | 'descending' };
}

interface Props<Row> {
  readonly rows: readonly Row[];
  /** False leaves a column out. */
  readonly columns: readonly (Column<Row> | false)[];
  keyOf(row: Row, index: number): string | number;
}

/** On a narrow screen each row becomes a block, in which each cell has its heading. */
export function Table<Row>({ rows, columns, keyOf }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {shown.map(({ heading, kind, sort }) => (
              <th key={heading} class={kind} aria-sort={sort?.order}>
                {sort ? <a href={sort.href}>{heading}</a> : <span>{heading}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)}>
              {shown.map(({ heading, kind, cell }) => (
                <td key={heading} class={kind} data-heading={heading}>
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
