import { LIMITS } from './invalid-payload.ts';
import { digitsOf, type Json } from './json.ts';

export const AMOUNT_UNITS = ['reais', 'cents'] as const;
export type AmountUnit = (typeof AMOUNT_UNITS)[number];

const DECIMAL = /^([+-]?)(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,4}))?$/i;
const BRAZILIAN = /^[+-]?(\d+|\d{1,3}(\.\d{3})+),\d{1,2}$/;
/** As text, `1.500` or `1,500` could be one and a half or fifteen hundred. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function decimalOf(amount: Json | undefined): string | undefined {
  if (typeof amount !== 'string') return digitsOf(amount);
  const text = amount.trim();
  if (AMBIGUOUS.test(text)) return undefined;
  return BRAZILIAN.test(text) ? text.replaceAll('.', '').replace(',', '.') : text;
}

/**
 * Whole cents, read from the digits and never through a float. In reais, half a cent rounds away from zero.
 * In cents, a fraction is a sign of the wrong unit, and is not read.
 */
export function centsOf(amount: Json | undefined, unit: AmountUnit = 'reais'): number | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(decimalOf(amount) ?? '') ?? [];
  if (whole === undefined) return undefined;
  const digits = whole + fraction;
  const point = whole.length + Number(exponent) + (unit === 'reais' ? 2 : 0);
  const wholeCents = digits.slice(0, Math.max(0, point));
  if (unit === 'cents' && /[1-9]/.test(digits.slice(wholeCents.length))) return undefined;
  const roundsUp = (digits[point] ?? '0') >= '5';
  const cents = Number(wholeCents.padEnd(point, '0')) + Number(roundsUp);
  if (!Number.isSafeInteger(cents)) return undefined;
  return sign === '-' && cents > 0 ? -cents : cents;
}

/** The same for a UR's amount, which cannot be below 0 or beyond belief. */
export function urCentsOf(amount: Json | undefined, unit: AmountUnit): number | undefined {
  const cents = centsOf(amount, unit);
  return cents !== undefined && cents >= 0 && cents <= LIMITS.amountCents ? cents : undefined;
}
