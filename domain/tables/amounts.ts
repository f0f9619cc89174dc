import { LIMITS } from '../values/invalid-payload.ts';
import type { AmountUnit } from '../values/money.ts';
import type { Cell, CellReader } from './cell.ts';

const WITH_COMMA = /^(\d+|[1-9]\d{0,2}(\.\d{3})+|[1-9]\d{0,2}(\s\d{3})+)(,\d+)?$/;
const WITH_POINT = /^(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,2}(\s\d{3})+)(\.\d+)?$/;

/** Banks write a debit as -5, 5-, (5), 5 D or -5 D, and a credit as 5, +5 or 5 C. */
const NEGATIVE = /^[-−–](.*?)D?$|^(.*)[-−D]$|^\((.*)\)$/i;
const POSITIVE = /^\+|[+C]$/i;

/** A spreadsheet's accounting format shows 0 as a dash. */
const ZERO = /^[-−–]$/;

const LONGEST = 40;

/** A float that was worked out in a spreadsheet misses its cents by less than this. */
const NOISE_CENTS = 0.001;

/** What a text is worth if its decimal mark is a comma, and if it is a point. */
function readingsOf(text: string): { withComma?: number; withPoint?: number } {
  if (text.length > LONGEST) return {};
  const signed = text.replace(/R\$|BRL/i, '').trim();
  if (ZERO.test(signed)) return { withComma: 0, withPoint: 0 };
  const negative = NEGATIVE.exec(signed)?.slice(1).join('');
  const digits = (negative ?? signed.replace(POSITIVE, '')).trim();
  const sign = negative === undefined ? 1 : -1;
  return {
    withComma: WITH_COMMA.test(digits) ? sign * Number(digits.replace(/[.\s]/g, '').replace(',', '.')) : undefined,
    withPoint: WITH_POINT.test(digits) ? sign * Number(digits.replace(/[,\s]/g, '')) : undefined,
  };
}

function wholeCents(amount: number, unit: AmountUnit): ReturnType<CellReader<number>> {
  const cents = unit === 'reais' ? amount * 100 : amount;
  if (!(Math.abs(cents) <= LIMITS.amountCents)) return { fault: 'NOT_AN_AMOUNT' };
  return Math.abs(cents - Math.round(cents)) < NOISE_CENTS
    ? { value: Math.round(cents) || 0 }
    : { fault: 'NOT_WHOLE_CENTS' };
}

/** Reads the cells of this column as signed cents. `1.500` is fifteen hundred only beside amounts such as `20,00`. */
export function centsReader(column: readonly Cell[], unit: AmountUnit | undefined): CellReader<number> {
  if (!unit) return () => ({ fault: 'UNKNOWN_UNIT' });
  const written = column.flatMap((cell) => (typeof cell === 'string' ? readingsOf(cell) : []));
  const hasComma = written.some(({ withComma, withPoint }) => withComma !== undefined && withPoint === undefined);
  const hasPoint = written.some(({ withComma, withPoint }) => withPoint !== undefined && withComma === undefined);

  return (cell) => {
    if (typeof cell === 'number') return wholeCents(cell, unit);
    if (cell instanceof Date) return { fault: 'NOT_AN_AMOUNT' };
    // Whoever writes R$ 12 or 12,00 means reais, whatever the heading says.
    if (unit === 'cents' && /R\$|[.,]\d\d?$/i.test(cell)) return { fault: 'NOT_WHOLE_CENTS' };
    const { withComma, withPoint } = readingsOf(cell);
    const amount = withComma ?? withPoint;
    if (amount === undefined) return { fault: 'NOT_AN_AMOUNT' };
    if (withPoint === undefined || withPoint === amount) return wholeCents(amount, unit);

    const marksThousands = cell.includes('.') ? hasComma && !hasPoint : hasPoint && !hasComma;
    if (!marksThousands) return { fault: 'AMBIGUOUS_AMOUNT' };
    return wholeCents(hasComma ? amount : withPoint, unit);
  };
}
