import { TZDate } from '@date-fns/tz/date';
import { type Field, quoted } from './fields.ts';
import { faultAt, LIMITS } from './invalid-payload.ts';

const ISO_8601 =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(Z|[+-][01]\d(?::?[0-5]\d)?)?)?$/i;

/**
 * Milliseconds since the epoch for an ISO 8601 date or time, or undefined if it is not one.
 * Without a zone it is São Paulo time, and a bare date stands for the given edge of that day.
 */
export function parseInstant(text: string, edge: 'start' | 'end' = 'start'): number | undefined {
  const match = ISO_8601.exec(text.trim());
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match
    .slice(1, 7)
    .map((part) => Number(part ?? 0));
  const millisecond = Number((match[7] ?? '').padEnd(3, '0').slice(0, 3));
  const wallClock = new Date(Date.UTC(year, month - 1, day, hour, minute, second, millisecond));
  const exists = wallClock.getUTCMonth() === month - 1 && wallClock.getUTCDate() === day && minute < 60 && second < 60;
  if (!exists) return undefined;

  const zone = match[8];
  if (zone) return wallClock.getTime() - offsetMinutes(zone) * 60_000;
  if (match[4] === undefined && edge === 'end')
    return new TZDate(year, month - 1, day + 1, 'America/Sao_Paulo').getTime() - 1;
  return new TZDate(year, month - 1, day, hour, minute, second, millisecond, 'America/Sao_Paulo').getTime();
}

/** The date of an ISO 8601 date or time, as it is written. A year before 1900 is some system's way to say "none". */
export function dateIn(text: string): string | undefined {
  const date = text.trim().slice(0, 10);
  return date >= '1900' && ISO_8601.test(text.trim()) && parseInstant(`${date}T00:00Z`) !== undefined
    ? date
    : undefined;
}

/** Systems write 0001-01-01, 1970-01-01 or 9999-12-31 where they have no date. */
function hasLikelyYear(text: string): boolean {
  const year = Number(text.trim().slice(0, 4));
  return year >= LIMITS.firstYear && year <= LIMITS.lastYear;
}

/** The date that a payload states, as it is written. */
export const statedDate = (text: string): string | undefined => (hasLikelyYear(text) ? dateIn(text) : undefined);

/** The São Paulo day on which a payload says that something happened. Midnight, in any zone, stands for a bare date. */
export function statedDay(text: string): string | undefined {
  const [date, instant] = [statedDate(text), parseInstant(text)];
  if (date === undefined || instant === undefined) return undefined;
  const isMidnight = /[T ]00:00(?!:(?!00))/i.test(text);
  return isMidnight ? date : new TZDate(instant, 'America/Sao_Paulo').toISOString().slice(0, 10);
}

/** The time that a field of a payload states, if there is such a field. */
export function instantOf(field: Field | undefined): number | undefined {
  if (!field) return undefined;
  const instant = parseInstant(field.text);
  if (instant === undefined || !hasLikelyYear(field.text)) {
    const what = `is ${quoted(field.text)}, which is not a date such as 2027-01-31 16:45:03`;
    throw faultAt(field.place, 'MALFORMED', what);
  }
  return instant;
}

function offsetMinutes(zone: string): number {
  const digits = zone.replace(/\D/g, '');
  return (zone.startsWith('-') ? -1 : 1) * (Number(digits.slice(0, 2)) * 60 + Number(digits.slice(2)));
}
