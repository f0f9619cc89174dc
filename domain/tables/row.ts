import { canonicalCnpj, canonicalId, hasCnpjForm } from '../values/ids.ts';
import { remembered } from '../values/lists.ts';
import { fromInert } from '../values/shown.ts';
import { centsReader } from './amounts.ts';
import { type Cell, type Grid, type Reading, textOf } from './cell.ts';
import { dayReader } from './days.ts';
import { type Heading, type HeadingRow, unitOf } from './headings.ts';
import { TABLE_LIMITS } from './limits.ts';
import { refusal, type TableFaultCode, type TableRefusal } from './refusal.ts';

/**
 * A cell is read only when it is asked for, so a row that is a balance or a total can be passed over, whatever it
 * holds. One that is empty or has no column is undefined. One that cannot be read throws a `TableRefusal`.
 */
export interface Row<Name extends string> {
  /** From 1, as a spreadsheet numbers them. */
  readonly number: number;
  /** The text of every cell, with a heading or without. */
  texts(): string[];
  /** The cells that are not empty, in the columns that were not looked for. */
  rest(): { heading: string; text: string }[];
  /** A cell's text, or '', even if it is too long or its row does not line up with the headings. It never throws. */
  peek(name: Name): string;
  text(name: Name): string | undefined;
  id(name: Name): string | undefined;
  cnpj(name: Name): string | undefined;
  /** `YYYY-MM-DD` */
  day(name: Name): string | undefined;
  /** Below 0 for a debit. */
  cents(name: Name): number | undefined;
  /** To be thrown. With a name, it gives that column and its value. `other` fills the `{other}` of the fault's words. */
  refusal(why: TableFaultCode, name?: Name, other?: string | number): TableRefusal;
  /** For a cell that must not be empty: `row.day('due') ?? row.lacks('due')`. It names the first that the file has. */
  lacks(...names: Name[]): never;
}

type Reader<Value> = (cell: Cell) => Reading<Value>;

/** The rows below the headings that are not empty. */
export function rowsOf<Name extends string>(grid: Grid, top: HeadingRow<Name>): Row<Name>[] {
  const headings = new Map(top.headings.map((heading) => [heading.name, heading]));
  const known = new Set(top.headings.map(({ index }) => index));

  /** How a column is read depends on all its cells, so that is worked out once. So is each text, as most repeat. */
  function perColumn<Value>(readerOf: (column: Cell[], heading: Heading<Name>) => Reader<Value>) {
    const readers = new Map<Name, Reader<Value>>();
    function readerFor(heading: Heading<Name>): Reader<Value> {
      const cells = new Set(grid.rows.slice(top.index + 1).map((cells) => cells[heading.index] ?? ''));
      const read = readerOf([...cells], heading);
      const readText = remembered(read);
      return (cell) => (typeof cell === 'string' ? readText(cell) : read(cell));
    }
    return (heading: Heading<Name>) => {
      const reader = readers.get(heading.name) ?? readerFor(heading);
      readers.set(heading.name, reader);
      return reader;
    };
  }
  const days = perColumn(dayReader);
  const amounts = perColumn((column, { text }): Reader<number> => {
    const unit = unitOf(text);
    return unit ? centsReader(column, unit) : () => ({ fault: 'UNKNOWN_UNIT' });
  });

  function rowAt(cells: readonly Cell[], index: number): Row<Name> {
    const number = index + 1;
    const misfit = grid.misfit?.(index, top.index);
    function refusalAt(why: TableFaultCode, name?: Name, other?: string | number) {
      const heading = name && headings.get(name);
      return refusal(why, {
        row: number,
        column: heading?.text,
        value: heading && textOf(cells[heading.index] ?? ''),
        other: other?.toString(),
      });
    }
    function read<Value>(name: Name, readerOf: (heading: Heading<Name>) => Reader<Value>) {
      if (misfit) throw refusalAt(misfit);
      const heading = headings.get(name);
      const cell = (heading && cells[heading.index]) ?? '';
      if (!heading || cell === '') return undefined;
      if (textOf(cell).length > TABLE_LIMITS.cellLength) throw refusalAt('TOO_LONG', name);
      const reading = readerOf(heading)(cell);
      if ('fault' in reading) throw refusalAt(reading.fault, name);
      return reading.value;
    }
    return {
      number,
      texts: () => cells.map(textOf),
      rest: () =>
        cells.flatMap((cell, column) =>
          cell === '' || known.has(column)
            ? []
            : { heading: textOf(grid.rows[top.index]?.[column] ?? ''), text: textOf(cell) },
        ),
      peek: (name) => textOf(cells[headings.get(name)?.index ?? -1] ?? ''),
      text: (name) => read(name, () => (cell) => ({ value: textOf(cell) })),
      id: (name) => read(name, () => readId),
      cnpj: (name) => read(name, () => readCnpj),
      day: (name) => read(name, days),
      cents: (name) => read(name, amounts),
      refusal: refusalAt,
      lacks(...names) {
        throw refusalAt(
          'EMPTY',
          names.find((name) => headings.has(name)),
        );
      },
    };
  }

  return grid.rows.flatMap((cells, index) =>
    index > top.index && cells.some((cell) => cell !== '') ? rowAt(cells, index) : [],
  );
}

/** What a formula that failed leaves, in English or in Portuguese. */
const ERROR = /^#(N\/[AD]|[A-ZÚ/0]+[!?]|#+)$/;

/** Excel keeps fifteen digits of a number, and writes a long one to a CSV as 1,23457E+13. */
const isMangled = (cell: Cell) =>
  typeof cell === 'string'
    ? /^\d([.,]\d+)?E\+\d+$/i.test(cell) || ERROR.test(cell)
    : cell instanceof Date || !Number.isInteger(cell) || Math.abs(cell) >= 1e15;

const readId = (cell: Cell): Reading<string> =>
  isMangled(cell) ? { fault: 'MANGLED_ID' } : { value: canonicalId(fromInert(String(cell))) };

function readCnpj(cell: Cell): Reading<string> {
  if (isMangled(cell)) return { fault: 'MANGLED_ID' };
  const value = canonicalCnpj(String(cell));
  return value && hasCnpjForm(value) ? { value } : { fault: 'NOT_A_CNPJ' };
}
