import { plain } from '../../tables/headings.ts';
import type { Table } from '../../tables/table.ts';
import { AMOUNT_COLUMNS, type Column, type SheetRow, TEXT_COLUMNS } from './sheet-layout.ts';
import { isBalance } from './texts.ts';

// Below its headings, a bank's sheet has more than lines. This tells its rows apart, and reads none of them.

export interface Movement {
  readonly row: SheetRow;
  /** The rows just below, in which its description goes on. */
  readonly below: SheetRow[];
}

export interface SortedRows {
  readonly movements: Movement[];
  readonly balances: SheetRow[];
  readonly totals: SheetRow[];
  /** Remarks, repeated headings, and the titles of later parts. */
  readonly notes: SheetRow[];
}

// The titles of a sheet's parts, in their `plain` form.
const TO_COME = /^((lancamentos|saidas|entradas)(futur|agendad|programad)|proximoslancamentos|agendamentos$)/;
const SINCE_THE_PERIOD = /^ultimoslancamentos/;
const SUMMARY = /^(resumo$|saldosinvest|saldod[ae]conta)/;
const THE_PERIOD = /^lancamentos(realizados|efetuados|doperiodo)?$/;

const TOTAL = /^tota(l|is)(geral|doperiodo|(de|dos|das)?(creditos|debitos|entradas|saidas))?$/;
const SUBTOTAL = /^(subtotal|totaldodia)$/;
const NOT_POSTED = /^(agendad|futur|programad|previst|cancelad|recusad|rejeitad|negad|nao(efetivad|realizad))/;

const STARTS_AS_DATE = /^(\d{1,4}([/.-]|$)|\d{8}|\d\d? \p{L}{2})/u;
const DATE_AND_AMOUNT = /^(?=.*\d\d[/-]\d\d[/-]\d\d)(?=.*\d[.,]\d\d(?![\d%]))/s;

const isDated = (row: SheetRow) => STARTS_AS_DATE.test(row.peek('day'));

const hasAmount = (row: SheetRow) => AMOUNT_COLUMNS.some((column) => /\d/.test(row.peek(column)));

/** What a row calls itself. A payer's own words, in a later column, must not make a balance of a line. */
export function labelOf(row: SheetRow): string {
  const texts = isDated(row)
    ? TEXT_COLUMNS.map(row.peek)
    : [row.peek('day'), ...TEXT_COLUMNS.map(row.peek), ...row.texts()];
  return texts.find((text) => /\p{L}/u.test(text)) ?? '';
}

function kindOf(row: SheetRow) {
  const label = labelOf(row);
  const words = plain(label);
  const isTitle = !isDated(row) && !hasAmount(row) && row.peek('balance') === '';
  if (isTitle && [TO_COME, SINCE_THE_PERIOD, SUMMARY].some((title) => title.test(words))) return 'OTHER_PART';
  if (isTitle && THE_PERIOD.test(words)) return 'THE_PERIOD';
  if (isBalance(label) || (/^(saldo|sdo)/.test(words) && !(isDated(row) && hasAmount(row)))) return 'BALANCE';
  if (TOTAL.test(words) && hasAmount(row)) return 'TOTAL';
  if (SUBTOTAL.test(words) || NOT_POSTED.test(plain(row.peek('status')))) return 'PASSED_OVER';
  // A line whose cells have slipped must be refused, and not taken for a remark.
  if (isDated(row) || hasAmount(row) || DATE_AND_AMOUNT.test(row.texts().join(' '))) return 'MOVEMENT';
  return 'NOTE';
}

export function sortRows({ titles, rows }: Table<Column>): SortedRows {
  const sorted: SortedRows = { movements: [], balances: [], totals: [], notes: [] };
  const title = titles.map((cells) => plain(cells.join(''))).findLast(Boolean);
  let isInPeriod = !TO_COME.test(title ?? '');
  for (const row of rows) {
    const kind = kindOf(row);
    const last = sorted.movements.at(-1);
    const isJustBelow = last && row.number === last.row.number + last.below.length + 1;
    if (kind === 'OTHER_PART' || kind === 'THE_PERIOD') isInPeriod = kind === 'THE_PERIOD';
    else if (kind === 'NOTE' && isJustBelow && row.peek('day') === '') last.below.push(row);
    else if (kind === 'NOTE') sorted.notes.push(row);
    else if (kind === 'BALANCE' && isInPeriod) sorted.balances.push(row);
    else if (kind === 'TOTAL' && isInPeriod) sorted.totals.push(row);
    else if (kind === 'MOVEMENT' && isInPeriod) sorted.movements.push({ row, below: [] });
  }
  return sorted;
}
