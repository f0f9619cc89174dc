import { acquirersNamedIn, anyOf, shortNameOf, upperCase } from './acquirers.ts';

// What a line is, by what it says. docs/bank.md has the same rules as a table.

export const LINE_KINDS = ['CARD', 'MERCHANT', 'ASIDE', 'UNKNOWN'] as const;

export type LineKind = (typeof LINE_KINDS)[number];

export interface Whose {
  readonly kind: LineKind;
  readonly acquirer: string | null;
  /** The first eight characters of its CNPJ. */
  readonly merchant: string | null;
}

/** The CNPJs of the book's acquirers, and the companies of its merchants. */
export type Known = Readonly<Record<'acquirers' | 'merchants', ReadonlySet<string>>>;

const TRANSFER_WORDS = 'PIX|TED|DOC|TEF|TRANSFERENCIA|BOLETO|DEPOSITO';
const TRANSFER = anyOf(TRANSFER_WORDS);
const TAKEN_BACK = anyOf('ESTORNO|CHARGEBACK|CANCELAMENTO|AJUSTE');
const CARDS = anyOf(
  'CARTAO|CARTOES|SLC|VISA|MASTER|MASTERCARD|MAESTRO|ELO|AMEX|AMERICAN EXPRESS|HIPER|HIPERCARD|CABAL|DINERS',
);
/** A fund's own name has "fundo de investimento" in it, and says nothing of the money. */
const OWN_MONEY = anyOf(
  'SALDO|SDO|S A L D O|APL|APLIC|APLICACAO|APLICACOES|(?<!FUNDO (DE )?)INVEST(IMENTOS?)?|RESG|RESGATE|REND|RENDIMENTOS?|RENTAB|RENTABILIDADE|CDB',
);

/** With or without its punctuation. A bank may run it into the word before, or pad it with a zero. */
const CNPJ = /(?=([A-Z0-9]{2}\.?[A-Z0-9]{3}\.?[A-Z0-9]{3}\/?[A-Z0-9]{4}-?\d{2})(?!\d))/g;

/** Anybody's CNPJ or CPF, of which some characters may be masked. */
const DOCUMENT =
  /[\w*•]{2}\.[\w*•]{3}\.[\w*•]{3}\/[\w*•]{4}-[\dX*•]{2}|[\dX*•]{3}\.[\dX*•]{3}\.[\dX*•]{3}-[\dX*•]{2}|(?<![\d*•])(?=[*•]*\d)([\d*•]{14}|[\d*•]{11})(?![\d*•])/g;

const bare = (document: string) => document.replace(/[./-]/g, '');
const textOf = (description: string) => upperCase(description).replace(/\s+/g, ' ');
const soleIn = (some: readonly string[]) => (new Set(some).size === 1 ? (some[0] ?? null) : null);

const cnpjsIn = (text: string) => Array.from(text.matchAll(CNPJ), ([, cnpj = '']) => bare(cnpj));
const card = (whose: readonly string[]): Whose => ({ kind: 'CARD', acquirer: soleIn(whose), merchant: null });

export const NOBODY = { acquirer: null, merchant: null };

/** The one well-known acquirer that a line mentions in full, whoever paid. Lines' ids rest on this, so it must not change. */
export function acquirerMentionedIn(description: string): string {
  const text = textOf(description);
  const cnpjs = cnpjsIn(text).filter(shortNameOf);
  return soleIn(cnpjs.length > 0 ? cnpjs : acquirersNamedIn(text.replace(/[A-Z]*\d[A-Z\d]*|CIEL(?!O)/g, 'X'))) ?? '';
}

/** The first rule that fits decides. */
export function whoseByText(description: string, isCredit: boolean, known: Known): Whose {
  const text = textOf(description);
  const cnpjs = cnpjsIn(text);
  const acquirers = cnpjs.filter((cnpj) => known.acquirers.has(cnpj) || shortNameOf(cnpj));
  if (acquirers.length > 0 && isCredit) return card(acquirers);

  const isTransfer = TRANSFER.test(text);
  const others = Array.from(text.matchAll(DOCUMENT), ([document]) => bare(document)).filter(
    (one) => !acquirers.includes(one),
  );
  const merchant = soleIn(
    [...cnpjs, ...others.filter(({ length }) => length === 14)]
      .map((one) => one.slice(0, 8))
      .filter((one) => known.merchants.has(one)),
  );
  const merchantOrUnknown: Whose = { kind: merchant ? 'MERCHANT' : 'UNKNOWN', acquirer: null, merchant };

  // A transfer names the other party's bank too, and an acquirer may be a shop's bank.
  const isWithSomeoneElse = isTransfer && (others.length > 0 || merchant !== null);
  if (isWithSomeoneElse) return merchantOrUnknown;
  if (acquirers.length > 0) return card(acquirers);

  const named = acquirersNamedIn(isTransfer ? text.replace(/(?<![A-Z])REDE(?![A-Z])/g, '') : text);
  if (named.length > 0 && (isCredit || TAKEN_BACK.test(text))) return card(named);
  if (isTransfer) return merchantOrUnknown;

  // A line that speaks of both, such as the redemption of a "master" fund, is left to a person.
  const [isOfCards, isOwnMoney] = [isCredit && CARDS.test(text), OWN_MONEY.test(text)];
  if (isOfCards && !isOwnMoney) return card([]);
  return !merchant && isOwnMoney && !isOfCards ? { kind: 'ASIDE', ...NOBODY } : merchantOrUnknown;
}

const SAYS_NOTHING = new RegExp(
  anyOf(`${TRANSFER_WORDS}|TRANSF|RECEBID[AO]|RECEBIMENTO|CREDITO|CRED|CONTA|PELO|POR|VIA|DE|EM`),
  'g',
);

/** What lines from the same source would share, as the text of an assignment: its CNPJ or CPF, or else its longest run of words. */
export function likenessOf(description: string): string | null {
  const text = textOf(description).trim();
  const [document] = text.match(DOCUMENT)?.filter((one) => /[./*•]/.test(one)) ?? [];
  const runs = text.split(/\S*\d\S*/).map((run) => run.replace(/^[^A-Z]+|[^A-Z]+$/g, ''));
  // "Pix recebido" alone would take in every merchant's too.
  const telling = runs.filter((run) => /[A-Z]{3}/.test(run.replace(SAYS_NOTHING, '')));
  return (document ?? telling.sort((a, b) => b.length - a.length)[0])?.slice(0, 200) ?? null;
}

export const ROW_KINDS = ['CARD', 'MERCHANT', 'UNKNOWN'] as const;
