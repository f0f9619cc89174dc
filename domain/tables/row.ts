import { remembered } from '../values/lists.ts';
import { centsReader } from './amounts.ts';
import { type Cell, type CellReader, type Grid, readCnpj, readId, textOf } from './cell.ts';
import { dayReader } from './days.ts';
import { type HeadingRow, unitOf } from './headings.ts';
import { TABLE_LIMITS } from './limits.ts';
import { refusal, type TableFaultCode } from './refusal.ts';

/**
 * A cell is read only when it is asked for, so a row that is a balance or a total can be passed over, whatever it
 * holds. A cell that is empty or has no column gives undefined. One that cannot be read throws a `TableRefusal`.
 */
export type Row<Name extends string> = ReturnType<ReturnType<typeof rowReader<Name>>>;

/** Most texts of a column repeat, and reading one is slow. */
function rememberingTexts<Value>(read: CellReader<Value>): CellReader<Value> {
  const readText = remembered(read);
  return (cell) => (typeof cell === 'string' ? readText(cell) : read(cell));
}

/** Gives the row at an index of the grid. */
export function rowReader<Name extends string>(grid: Grid, top: HeadingRow<Name>) {
  const headings = new Map(top.headings.map((heading) => [heading.name as string, heading]));
  const known = new Set(top.headings.map(({ index }) => index));
  const cellIn = (cells: readonly Cell[], name = '') => cells[headings.get(name)?.index ?? -1] ?? '';
  const columnOf = (name: string) => [...new Set(grid.rows.slice(top.index + 1).map((cells) => cellIn(cells, name)))];
  // How a date or an amount is read depends on the rest of its column, so that is worked out once.
  const days = remembered((name) => rememberingTexts(dayReader(columnOf(name))));
  const amounts = remembered((name) => rememberingTexts(centsReader(columnOf(name), unitOf(headings.get(name)?.text))));
  const cnpjs = rememberingTexts(readCnpj);

  return (index: number) => {
    const [cells = [], misfit] = [grid.rows[index], grid.misfit?.(index, top.index)];
    const peek = (name?: Name) => textOf(cellIn(cells, name));
    const refusalAt = (why: TableFaultCode, name?: Name, other?: string | number) =>
      refusal(why, {
        row: index + 1,
        column: name && headings.get(name)?.text,
        value: peek(name),
        other: other?.toString(),
      });

    function read<Value>(name: Name, reader: CellReader<Value>) {
      if (misfit) throw refusalAt(misfit);
      const cell = cellIn(cells, name);
      if (cell === '') return undefined;
      if (textOf(cell).length > TABLE_LIMITS.cellLength) throw refusalAt('TOO_LONG', name);
      const reading = reader(cell);
      if ('fault' in reading) throw refusalAt(reading.fault, name);
      return reading.value;
    }

    return {
      /** From 1, as a spreadsheet numbers them. */
      number: index + 1,
      /** The text of every cell, with a heading or without. */
      texts: () => cells.map(textOf),
      /** The cells that are not empty, in the columns that were not looked for. */
      rest: () =>
        cells.flatMap((cell, at) =>
          cell === '' || known.has(at) ? [] : { heading: textOf(grid.rows[top.index]?.[at] ?? ''), text: textOf(cell) },
        ),
      /** A cell's text, or '', even if it is too long or its row does not line up with the headings. It never throws. */
      peek,
      text: (name: Name) => read(name, (cell) => ({ value: textOf(cell) })),
      id: (name: Name) => read(name, readId),
      cnpj: (name: Name) => read(name, cnpjs),
      day: (name: Name) => read(name, days(name)),
      /** Below 0 for a debit. */
      cents: (name: Name) => read(name, amounts(name)),
      /** To be thrown. With a name, it gives that column and its value. `other` fills the `{other}` of the fault's words. */
      refusal: refusalAt,
      /** For a cell that must not be empty: `row.day('due') ?? row.lacks('due')`. It names the first that the file has. */
      lacks(...names: Name[]): never {
        const name = names.find((one) => headings.has(one));
        throw refusalAt('EMPTY', name);
      },
    };
  };
}
