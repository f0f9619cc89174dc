import { type Notice, readable, type Term, type Terms } from '../../positions/notice.ts';
import { firstValue, quoted, shortened, type Within } from '../../values/fields.ts';
import { canonicalCnpj } from '../../values/ids.ts';
import { statedDate, statedDay } from '../../values/instant.ts';
import { LIMITS } from '../../values/invalid-payload.ts';
import { digitsOf, type Json, type JsonObject } from '../../values/json.ts';
import { urCentsOf } from '../../values/money.ts';
import type { ResolvedProfile } from './profile.ts';

/** The profile entry that says where each term is. */
export const TERM_ENTRIES = {
  dueDate: 'urDate',
  amountCents: 'urAmount',
  receivedCents: 'urReceived',
  paidOn: 'urPaidOn',
  constitutedCents: 'urConstituted',
  acquirer: 'urAcquirer',
  acquirerName: 'urAcquirerName',
  scheme: 'urScheme',
} as const satisfies Record<keyof Terms, keyof ResolvedProfile>;

/** Gives undefined for a value that makes no sense. */
type Read<T> = (text: string, value: Json) => T | undefined;

/** As a number, a CNPJ may be spelled `1.234567000195E12`. */
const asCnpj: Read<string> = (text, value) => canonicalCnpj(typeof value === 'string' ? text : String(Number(text)));
const asName: Read<string> = (text) => text.trim().toWellFormed();
export const canonicalScheme = (text: string): string =>
  text
    .toWellFormed()
    .normalize('NFKC')
    .trim()
    .replace(/(?<=\w)\.$/, '')
    .toUpperCase();

function termAt<T>(body: JsonObject, paths: readonly string[], read: Read<T>, within?: Within): Term<T> | undefined {
  const found = firstValue(body, paths, within);
  if (!found) return undefined;
  const { value, path } = found;
  const text = typeof value === 'string' ? value : digitsOf(value);
  const known = text !== undefined && text.length <= LIMITS.idBytes ? read(text, value) : undefined;
  if (known !== undefined) return known;
  const shown = text === undefined ? (typeof value === 'boolean' ? value : 'a list or an object') : quoted(text);
  return {
    unreadable: `${path} is ${shown}`,
    field: path,
    value: shortened(text ?? JSON.stringify(value)).toWellFormed(),
  };
}

/** The name that goes with a CNPJ. Unless the profile says where it is, it is beside that CNPJ. */
function nameOf(body: JsonObject, namePaths: readonly string[], cnpjPaths: readonly string[], within?: Within) {
  const cnpjPath = firstValue(body, cnpjPaths, within)?.path;
  const beside = cnpjPath ? ['nome', 'razaoSocial'].map((key) => cnpjPath.replace(/[^.]+$/, key)) : [];
  return termAt(body, namePaths.length > 0 ? namePaths : beside, asName, within);
}

/** What the book needs of one UR. A value that makes no sense does not fail the webhook: the book says so instead. */
export function termsOf(body: JsonObject, within: Within, profile: ResolvedProfile): Terms {
  const asAmount: Read<number> = (_, value) => urCentsOf(value, profile.amountUnit);
  const terms: Terms = {
    dueDate: termAt(body, profile.urDate, statedDate, within),
    amountCents: termAt(body, profile.urAmount, asAmount, within),
    receivedCents: termAt(body, profile.urReceived, asAmount, within),
    paidOn: termAt(body, profile.urPaidOn, statedDay, within),
    constitutedCents: termAt(body, profile.urConstituted, asAmount, within),
    acquirer: termAt(body, profile.urAcquirer, asCnpj, within),
    acquirerName: nameOf(body, profile.urAcquirerName, profile.urAcquirer, within),
    scheme: termAt(body, profile.urScheme, canonicalScheme, within),
  };
  return Object.fromEntries(Object.entries(terms).filter(([, term]) => term !== undefined));
}

export function merchantOf(body: JsonObject, profile: ResolvedProfile): Notice['merchant'] {
  const cnpj = readable(termAt(body, profile.merchant, asCnpj));
  return cnpj ? { cnpj, name: readable(nameOf(body, profile.merchantName, profile.merchant)) } : undefined;
}

/** A CNPJ, a scheme or a date within a composite id, in its one form, so that another spelling makes no second UR. */
export function idPartOf(body: JsonObject, within: Within, path: string, profile: ResolvedProfile): string | null {
  const as = (read: Read<string>) => readable(termAt(body, [path], read, within));
  if (profile.urAcquirer.includes(path) || /cnpj[^.]*$/i.test(path)) return as(asCnpj);
  if (profile.urScheme.includes(path)) return as(canonicalScheme);
  return profile.urDate.includes(path) ? as(statedDate) : null;
}
