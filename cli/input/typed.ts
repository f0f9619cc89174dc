import { InvalidArgumentError } from 'commander';
import { isDiscrepancyId } from '../../client/operator-client.ts';
import { signedCents, typedCents } from '../../client/typed-amount.ts';
import { type Party, TYPED_PARTIES } from '../../domain/bank/typed-parties.ts';
import type { ReportedPayment } from '../../domain/positions/notice.ts';
import { canonicalId } from '../../domain/values/ids.ts';
import { dateIn, parseInstant } from '../../domain/values/instant.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { dottedCompany } from '../../domain/words/formats.ts';

// From a value as a person types or pastes it to the form that the API takes.

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  }
  return Number(text);
};

/** Case does not matter, and nor do spaces, hyphens and underscores. */
export const oneOf =
  <T extends string>(allowed: readonly T[]) =>
  (text: string): T => {
    const plain = (word: string) => word.toLowerCase().replace(/[\s_-]/g, '');
    const found = allowed.find((word) => plain(word) === plain(text));
    if (!found) throw new InvalidArgumentError(`It must be one of ${allowed.join(', ')}.`);
    return found;
  };

/** A date with its year last has its day first, as in Brazil. */
const yearFirst = (text: string) =>
  text
    .trim()
    .replace(/^(\d\d?)[/.-](\d\d?)[/.-](\d{4})\b,?/, '$3-$2-$1')
    .replace(/^(\d{4})[/.-](\d\d?)[/.-](\d\d?)/, (_, year: string, month: string, date: string) =>
      [year, month.padStart(2, '0'), date.padStart(2, '0')].join('-'),
    );

export function day(text: string): string {
  const iso = yearFirst(text);
  if (dateIn(iso) !== iso) throw new InvalidArgumentError('It must be a date such as 2027-03-15 or 15/03/2027.');
  return iso;
}

/** A date gets no time added, because the API takes it as the day's start in `from` and as its end in `to`. */
export function dayOrTime(text: string): string {
  const iso = yearFirst(text);
  if (parseInstant(iso) === undefined) {
    throw new InvalidArgumentError(
      'It must be a date such as 2027-03-15 or 15/03/2027, perhaps with a time such as 14:30.',
    );
  }
  return iso;
}

function party(name: Party, text: string): string {
  const found = TYPED_PARTIES[name].read(text);
  if (!found) throw new InvalidArgumentError(`It must be ${TYPED_PARTIES[name].expected}.`);
  return found;
}

export const acquirer = (text: string): string => party('acquirer', text);

/** The first eight characters of a CNPJ keep their dots. Without dots, eight letters would pass for a name. */
export const merchant = (text: string): string => dottedCompany(party('merchant', text));

export const trimmed = (text: string): string => text.trim();

export const upperCase = (text: string): string => text.trim().toUpperCase();

/** It takes `pt-BR` and `en_US` too. */
export const language = (text: string) => oneOf(LANGUAGES)(text.replace(/[-_].*/, ''));

/** A GUID may have any case and spaces around it. Any other id is the sender's, and is taken as it is. */
export function senderId(text: string): string {
  return /^\s*[\da-f-]{36}\s*$/i.test(text) ? canonicalId(text.trim()) : text;
}

function orRefused(cents: number | undefined): number {
  if (cents === undefined) throw new InvalidArgumentError('It must be reais such as 1200, 1.200,00 or 1200.00.');
  return cents;
}

/** In cents. */
export const amount = (text: string): number => orRefused(typedCents(text));

export const payer = oneOf(['MERCHANT'] as const);

/** Such as `30/10/2027=1.200,03` or `30/10/2027=70=merchant`. A reversal is below 0. */
export function payment(text: string): ReportedPayment {
  const [, when, reais, who] = /^([^=]+)=([^=]+)(?:=(.+))?$/.exec(text) ?? [];
  if (!when || !reais) throw new InvalidArgumentError('It must be a day and reais, such as 15/03/2027=1.200,03.');
  return { day: day(when), cents: orRefused(signedCents(reais)), ...(who && { payer: payer(who) }) };
}

/** As `YYYY-MM`. */
export function month(text: string): string {
  const first = yearFirst(/^\s*\d{4}/.test(text) ? `${text.trim()}-01` : `01/${text.trim()}`);
  if (dateIn(first) !== first) throw new InvalidArgumentError('It must be a month such as 2027-01 or 01/2027.');
  return first.slice(0, 7);
}

/** Our own ids go into a URL's path, where a slash or `..` would lead to another route. */
const ownId = (form: RegExp) => (what: string) => (text: string) => {
  if (!form.test(text.trim())) throw new InvalidArgumentError(`It must be ${what}.`);
  return senderId(text.trim());
};

export const simpleId = ownId(/^[\w-]{1,100}$/);

export const dottedId = ownId(/^\w[^\s/\\?#%]*$/);

export const operationId = simpleId("an operation's id, as `operations` lists it");

export const discrepancyId = dottedId("a discrepancy's id, as `discrepancies` lists it");

export function webhookId(text: string): string {
  if (isDiscrepancyId(text)) {
    throw new InvalidArgumentError(
      "That is a discrepancy's id. Give the id in its WEBHOOK column, or use `discrepancies dismiss`.",
    );
  }
  return simpleId("a webhook's id, as `list` shows it")(text);
}

/** For an argument or an option that takes many values. */
export const each =
  <T>(parse: (text: string) => T) =>
  (text: string, earlier: T[] = []): T[] => [...earlier, parse(text)];
