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

/** A cell's value, or why it has none. */
export type Reading<Value> = { readonly value: Value } | { readonly fault: TableFaultCode };

/** A date has no time zone in a workbook, and comes as that time in UTC. */
export const textOf = (cell: Cell): string =>
  cell instanceof Date ? (cell.toJSON()?.slice(0, 10) ?? '#####') : String(cell);
