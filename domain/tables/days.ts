import { statedDate, statedDay } from '../values/instant.ts';
import { type Cell, type CellReader, textOf } from './cell.ts';

const MONTHS = 'jan fev|feb mar abr|apr mai|may jun jul ago|aug set|sep out|oct nov dez|dec'
  .split(' ')
  .map((names) => new RegExp(`^(${names})`, 'i'));

const TIME = /,? (às |- )?\d\d?:\d\d(:\d\d)?( [AP]M)?$/i;
const YEAR_FIRST = /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)$/;
const MONTH_NAMED = /^(\d\d?)(?: de |[ /-])([a-zç]{3,9})\.?(?: de |[ /-])(\d{4}|\d\d)$/i;

const withoutTime = (cell: Cell) => textOf(cell).replace(TIME, '');

const dayOf = (year = '', month = '', date = '') =>
  statedDate(`${year.padStart(4, '20')}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`);

/** Both readings of a date such as 05/03/2027. Brazil's programs pad it with zeros, and American ones do not. */
function readingsOf(cell: Cell) {
  const [, first, second, year] = YEAR_LAST.exec(withoutTime(cell)) ?? [];
  if (!first || !second) return undefined;
  const isPadded = first.length + second.length === 4;
  return { dayFirst: dayOf(year, second, first), monthFirst: dayOf(year, first, second), isPadded };
}

/** A date in any form that leaves no doubt about its order. */
function plainDay(cell: Cell): string | undefined {
  const text = withoutTime(cell);
  const numbers = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean);
  if (numbers) return dayOf(...numbers);
  const [, date, month, year] = MONTH_NAMED.exec(text) ?? [];
  if (month) return dayOf(year, String(MONTHS.findIndex((name) => name.test(month)) + 1), date);
  return statedDay(text);
}

/** Reads the cells of this column as `YYYY-MM-DD`. Days come before months, and what suggests otherwise is refused. */
export function dayReader(column: readonly Cell[]): CellReader<string> {
  const written = column.flatMap((cell) => readingsOf(cell) ?? []).filter(({ dayFirst }) => dayFirst);
  const hasDayFirst = written.some(({ monthFirst }) => !monthFirst);
  // An American Excel opens 05/03/2027 as the third of May, and leaves 15/03/2027 as text.
  const wasOpenedMonthFirst =
    hasDayFirst &&
    written.every(({ monthFirst }) => !monthFirst) &&
    column.every((cell) => !(cell instanceof Date) || cell.getUTCDate() <= 12);

  return (cell) => {
    if (cell instanceof Date && wasOpenedMonthFirst && cell.getUTCDate() !== cell.getUTCMonth() + 1) {
      return { fault: 'SWAPPED_DATE' };
    }
    const { dayFirst: value, monthFirst, isPadded } = readingsOf(cell) ?? { dayFirst: plainDay(cell) };
    if (!value) return { fault: monthFirst ? 'MONTH_FIRST' : 'NOT_A_DATE' };
    const isInDoubt = monthFirst && monthFirst !== value && !isPadded && !hasDayFirst;
    return isInDoubt ? { fault: 'AMBIGUOUS_DATE' } : { value };
  };
}
