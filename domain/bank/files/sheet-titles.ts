import { dayReader } from '../../tables/days.ts';
import type { StatementFile } from '../statement-file.ts';
import { accountNumberOf } from './texts.ts';

// What the rows around a table say of it. Whatever is not plain is left unsaid.

const DATE = String.raw`(\d\d/\d\d/\d{4}|\d{4}-\d\d-\d\d)`;
const PERIOD = new RegExp(`${DATE}[ :]+(?:a|à|at[eé]|e|-|–)[ :]+${DATE}`, 'i');
const MADE_ON = new RegExp(
  `(?:(?:emitido|gerado|atualizado|exportado) em|emiss[aã]o|gera[cç][aã]o|atualiza[cç][aã]o|data da consulta)[ :]+${DATE}`,
  'i',
);

/** `Conta: 12345-6`, `Conta corrente 12345-6` or `Agência/Conta: 0001/12345-6`, but not `Conta corrente 2027`. */
const ACCOUNT =
  /\bconta(?: corrente)?(?: ?:[ :]*(?:\d{4} ?\/ ?)?| (?=[\d.]+-[\dx]\b))(\d[\d.]{2,}(?:-[\dx])?)(?![\w/.,-]| \d)/i;

const LONGEST = 500;

/** A label and its value may be in one cell or in two. */
const textOf = (cells: readonly string[]) => cells.filter(Boolean).join(': ').slice(0, LONGEST).replace(/\s+/g, ' ');

function dayOf(text = ''): string | undefined {
  const reading = dayReader([text])(text);
  return 'value' in reading ? reading.value : undefined;
}

export const accountInTitle = (cells: readonly string[]): string | undefined =>
  accountNumberOf(ACCOUNT.exec(textOf(cells))?.[1]);

export function daysInTitles(titles: readonly (readonly string[])[]): Pick<StatementFile, 'period' | 'madeOn'> {
  function onlyMatch(pattern: RegExp) {
    const matches = titles.map((cells) => pattern.exec(textOf(cells))?.slice(1)).filter((match) => match !== undefined);
    return new Set(matches.map(String)).size === 1 ? (matches[0]?.map((text) => dayOf(text)) ?? []) : [];
  }
  const [from, to] = onlyMatch(PERIOD);
  return { period: from && to ? { from, to } : undefined, madeOn: onlyMatch(MADE_ON)[0] };
}

/** A credit card’s statement calls itself a `fatura`. */
export const isCardTitle = (cells: readonly string[]): boolean =>
  /^fatura\b|\b(da|desta) fatura\b/i.test(textOf(cells));
