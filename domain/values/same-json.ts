import { digitsOf, isObject, type Json, parseJson } from './json.ts';

/** Whether two JSON texts say the same, whatever their key order and however their numbers are spelled. */
export function sameJson(a: string, b: string): boolean {
  return a === b || canonicalText(parseJson(a)) === canonicalText(parseJson(b));
}

/** Whether two of our own values would be stored alike: keys may be in any order, and an undefined field is no field. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((one, at) => isSame(one, b[at]));
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Text that two values share if they say the same. It is for comparing one value with many. */
export function canonicalText(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText)}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`)}}`;
  }
  const digits = digitsOf(value);
  return digits === undefined ? JSON.stringify(value) : normalised(digits);
}

/** 10.50, 10.5 and 1.05e1 all become `105e-1`, by moving digits and never through a double. */
function normalised(number: string): string {
  const [mantissa = '', exponent = '0'] = number.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  const digits = (whole + fraction).replace(/^-?0*/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  if (end === 0) return '0';
  const sign = number.startsWith('-') ? '-' : '';
  return `${sign}${digits.slice(0, end)}e${Number(exponent) - fraction.length + digits.length - end}`;
}
