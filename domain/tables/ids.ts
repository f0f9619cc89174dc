import { canonicalCnpj, canonicalId, hasCnpjForm } from '../values/ids.ts';
import { fromInert } from '../values/shown.ts';
import type { Cell, Reading } from './cell.ts';

/** What a formula that failed leaves, in English or in Portuguese. */
const ERROR = /^#(N\/[AD]|[A-ZÚ/0]+[!?]|#+)$/;

/** Excel keeps fifteen digits of a number, and writes a long one to a CSV as 1,23457E+13. */
const isMangled = (cell: Cell) =>
  typeof cell === 'string'
    ? /^\d([.,]\d+)?E\+\d+$/i.test(cell) || ERROR.test(cell)
    : cell instanceof Date || !Number.isInteger(cell) || Math.abs(cell) >= 1e15;

export const readId = (cell: Cell): Reading<string> =>
  isMangled(cell) ? { fault: 'MANGLED_ID' } : { value: canonicalId(fromInert(String(cell))) };

export function readCnpj(cell: Cell): Reading<string> {
  if (isMangled(cell)) return { fault: 'MANGLED_ID' };
  const value = canonicalCnpj(String(cell));
  return value && hasCnpjForm(value) ? { value } : { fault: 'NOT_A_CNPJ' };
}
