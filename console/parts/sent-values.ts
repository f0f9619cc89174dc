import { valueAt } from '../../domain/values/fields.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { digitsOf, flatten, isObject, type Json } from '../../domain/values/json.ts';
import { type AmountUnit, centsOf } from '../../domain/values/money.ts';
import { asText, format, NO_VALUE } from '../language/index.ts';

/** Until the unit of VeFlow's amounts is known, they are shown as sent. */
export const profile: { amountUnit?: AmountUnit } = {};

const VEFLOW_AMOUNT = /(^|\.)valor\w*$/;
const BILLING_AMOUNT = /(^|\.)(value|\w+(Value|Fee))$/;
/** Asaas's `value` under these is money or a rate, and only a `type` beside it says which. */
const AMOUNT_OR_RATE = /(^|\.)(discount|fine|interest)\.value$/;

/** One item of a list, such as a refund, by its fields. */
function itemOf(path: string, item: Json): string {
  if (!isObject(item)) return sentValue(path, item, null);
  return flatten(item)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${asText(name)} ${sentValue(name, value, item)}`)
    .join(', ');
}

/** The field at `path` of a sender's block, as money, a rate or a date where it surely is one, and otherwise as sent. */
export function sentValue(path: string, value: Json, block: Json): string {
  if (Array.isArray(value)) return value.map((item) => itemOf(path, item)).join('; ') || NO_VALUE;
  const type = path.endsWith('.value') ? valueAt(block, path.replace(/value$/, 'type')) : undefined;
  const digits = typeof value === 'string' ? value.trim() : digitsOf(value);
  if (type === 'PERCENTAGE' || /percent/i.test(path)) {
    return /^-?\d+(\.\d+)?$/.test(digits ?? '') ? `${format.number(Number(digits))}%` : asText(value);
  }
  const isInReais = BILLING_AMOUNT.test(path) && (type === 'FIXED' || !AMOUNT_OR_RATE.test(path));
  const unit = isInReais ? 'reais' : VEFLOW_AMOUNT.test(path) && profile.amountUnit;
  const cents = unit ? centsOf(value, unit) : undefined;
  if (cents !== undefined) return format.money(cents);
  return typeof value === 'string' && dateIn(value) === value ? format.day(value) : asText(value);
}
