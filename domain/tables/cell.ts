import { canonicalCnpj, canonicalId, hasCnpjForm } from '../values/ids.ts';
import { fromInert } from '../values/shown.ts';
import type { TableFaultCode } from './refusal.ts';

/** Text is trimmed, and an empty cell is ''. Only a workbook has numbers, dates and text that was cut short. */
export type Cell = string | number | Date;

/** The rows of a sheet or a CSV. The first is row 1, and empty ones keep their places. */
export interface Grid {
  readonly format: 'CSV' | 'XLSX';
  readonly rows: readonly (readonly Cell[])[];
  /** Why the row at this index does not line up with the headings at that one, if it does not. */
  readonly misfit?: (index: number, top: number) => TableFaultCode | undefined;
}

/** Gives a cell's value, or why it has none. */
export type CellReader<Value> = (cell: Cell) => { readonly value: Value } | { readonly fault: TableFaultCode };

/** A date has no time zone in a workbook, and comes as that time in UTC. */
export const textOf = (cell: Cell): string =>
  cell instanceof Date ? (cell.toJSON()?.slice(0, 10) ?? '#####') : String(cell);

/** What a formula that failed leaves, in English or in Portuguese. */
const ERROR = /^#(N\/[AD]|[A-ZÚ/0]+[!?]|#+)$/;

/** Excel keeps fifteen digits of a number, and writes a long one to a CSV as 1,23457E+13. */
const isMangled = (cell: Cell) =>
  typeof cell === 'string'
    ? /^\d([.,]\d+)?E\+\d+$/i.test(cell) || ERROR.test(cell)
    : cell instanceof Date || !Number.isInteger(cell) || Math.abs(cell) >= 1e15;

export const readId: CellReader<string> = (cell) =>
  isMangled(cell) ? { fault: 'MANGLED_ID' } : { value: canonicalId(fromInert(String(cell))) };

export const readCnpj: CellReader<string> = (cell) => {
  if (isMangled(cell)) return { fault: 'MANGLED_ID' };
  const value = canonicalCnpj(String(cell));
  return value && hasCnpjForm(value) ? { value } : { fault: 'NOT_A_CNPJ' };
};
