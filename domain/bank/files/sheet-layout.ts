import { dayReader } from '../../tables/days.ts';
import { type Layout, plain } from '../../tables/headings.ts';
import { refusal } from '../../tables/refusal.ts';
import type { Row } from '../../tables/row.ts';
import { readTable, type Table } from '../../tables/table.ts';
import { accountNumberOf, descriptionOf, isBalance, sideIn } from '../statement-file.ts';

/** Headings are matched whatever their case, accents, punctuation and unit. */
const COLUMNS = {
  day: [
    ...['Data', 'Data Lançamento', 'Data do lançamento', 'Data de lançamento', 'Dt. Lançamento', 'Data Mov.'],
    ...['Data Movimento', 'Data do movimento', 'Data Movimentação', 'Data da movimentação', 'Data da transação'],
    ...['Data da ocorrência', 'Data/hora', 'Data e hora', 'Dia', 'Date', 'Release date'],
  ],
  // A file may have several of these four, so each is a column of its own.
  entry: ['Lançamento', 'Lançamentos', 'Transação', 'Transaction type'],
  history: ['Histórico', 'Título'],
  description: ['Descrição', 'Descrição do lançamento', 'Description'],
  /** Some banks say `Entrada` or `Saída` here, and others `Pix`. */
  kind: ['Tipo', 'Tipo Lançamento', 'Tipo de lançamento', 'Tipo Transação', 'Tipo de transação', 'Type'],
  cnpj: ['CPF/CNPJ', 'CNPJ/CPF', 'CNPJ'],
  amount: [
    'Valor',
    'Valor do lançamento',
    'Valor Lançamento',
    'Valor da transação',
    'Amount',
    'Transaction net amount',
  ],
  credit: ['Crédito', 'Créditos', 'Entrada', 'Entradas', 'Valor Crédito', 'Credit'],
  debit: ['Débito', 'Débitos', 'Saída', 'Saídas', 'Valor Débito', 'Debit'],
  side: ['D/C', 'C/D', 'Deb_Cred', 'Débito/Crédito', 'Crédito/Débito', 'Entrada/Saída', 'Inf.', 'Sinal', 'Natureza'],
  balance: ['Saldo', 'Saldos', 'Balance', 'Partial balance'],
  status: ['Situação', 'Status'],
  account: ['Conta', 'Conta corrente'],
  currency: ['Moeda', 'Currency'],
  /** Only a credit card's statement has these. */
  card: ['Final do cartão', 'Portador'],
};

type SheetColumn = keyof typeof COLUMNS;

export type SheetRow = Row<SheetColumn>;

const TEXT_COLUMNS = ['history', 'entry', 'description', 'kind'] as const;
export const AMOUNT_COLUMNS = ['credit', 'debit', 'amount'] as const;

/** A column of credits needs one of debits, or debits under a heading that is not known would pass for none. */
const LAYOUT: Layout<SheetColumn> = {
  columns: COLUMNS,
  needed: ['day', TEXT_COLUMNS, ['amount', 'credit'], ['amount', 'debit']],
};

/** Below its headings, a bank's sheet has more than lines. This tells its rows apart, and reads none of their amounts. */
export async function readSheetRows(bytes: Uint8Array) {
  const table = await readTable(bytes, LAYOUT);
  const { format, titles, columns } = table;
  const isCardBill = titles.some((cells) => /^fatura\b|\b(da|desta) fatura\b/i.test(textOf(cells)));
  if (isCardBill || table.has('card')) throw refusal('NOT_AN_ACCOUNT');
  const { movements, notes, totals, balances } = sortRows(table);

  // A column that is not known is used too, if a description has something from it.
  const described = new Set(movements.flatMap(({ row }) => remarksIn(row).map(({ heading }) => heading)));
  const used = [...columns.used, ...columns.unused.filter((heading) => described.has(heading))];
  return {
    format,
    columns: { used, unused: columns.unused.filter((heading) => !described.has(heading)) },
    accountNumber: onlyAccountOf(titles, notes, movements),
    ...daysInTitles(titles),
    movements: movements.map((one) => ({ row: one.row, description: descriptionOf(textsOf(one)) })),
    totals,
    balances,
  };
}

interface Movement {
  readonly row: SheetRow;
  /** The rows just below, in which its description goes on. */
  readonly below: SheetRow[];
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

/** `notes` are remarks, repeated headings, and the titles of later parts. */
function sortRows({ titles, rows }: Table<SheetColumn>) {
  const [movements, balances, totals, notes]: [Movement[], SheetRow[], SheetRow[], SheetRow[]] = [[], [], [], []];
  const title = titles.map((cells) => plain(cells.join(''))).findLast(Boolean);
  let isInPeriod = !TO_COME.test(title ?? '');
  for (const row of rows) {
    const kind = kindOf(row);
    const last = movements.at(-1);
    const isJustBelow = last && row.number === last.row.number + last.below.length + 1;
    if (kind === 'OTHER_PART' || kind === 'THE_PERIOD') isInPeriod = kind === 'THE_PERIOD';
    else if (kind === 'NOTE' && isJustBelow && row.peek('day') === '') last.below.push(row);
    else if (kind === 'NOTE') notes.push(row);
    else if (kind === 'BALANCE' && isInPeriod) balances.push(row);
    else if (kind === 'TOTAL' && isInPeriod) totals.push(row);
    else if (kind === 'MOVEMENT' && isInPeriod) movements.push({ row, below: [] });
  }
  return { movements, balances, totals, notes };
}

/** Within the heading of any other column in which a bank says more of a line. A person's own notes are left out. */
const SAYS_MORE =
  /^$|detalh|descri|hist[oó]r|informa|complement|documento|raz[aã]o|nome|identifica[cç]|favorecid|benefici|pagador|remetente|contraparte|origem|destin/i;

const CNPJ = /\d{14}|\d{3}\/\d{4}-\d\d/;

/** Beyond the main columns, words and CNPJs are kept, and dates and the numbers of documents are not. */
const saysSomething = (text: string) => /\p{L}{2}/u.test(text) || CNPJ.test(text);

/** The cells of other columns that go into a line's description. */
const remarksIn = (row: SheetRow) =>
  row.rest().filter(({ heading, text }) => (SAYS_MORE.test(heading) && saysSomething(text)) || CNPJ.test(text));

function textsOf({ row, below }: Movement): string[] {
  return [
    ...TEXT_COLUMNS.map(row.peek).filter((text) => !sideIn(text)),
    // Excel drops the zero with which Cielo's and Rede's begin.
    row.peek('cnpj').replace(/^\d{12,13}$/, (digits) => digits.padStart(14, '0')),
    ...remarksIn(row).map(({ text }) => text),
    ...below.flatMap((more) => more.texts()).filter(saysSomething),
  ];
}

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

function daysInTitles(titles: readonly string[][]) {
  function onlyMatch(pattern: RegExp) {
    const matches = titles.map((cells) => pattern.exec(textOf(cells))?.slice(1)).filter((match) => match !== undefined);
    return new Set(matches.map(String)).size === 1 ? (matches[0]?.map((text) => dayOf(text)) ?? []) : [];
  }
  const [from, to] = onlyMatch(PERIOD);
  return { period: from && to ? { from, to } : undefined, madeOn: onlyMatch(MADE_ON)[0] };
}

/** A file may name its account above the table, in a column, or in the title of a later table. */
function onlyAccountOf(titles: readonly string[][], notes: readonly SheetRow[], movements: readonly Movement[]) {
  const accountInTitle = (cells: string[]) => accountNumberOf(ACCOUNT.exec(textOf(cells))?.[1]);
  const inTitles = [
    ...titles.map((cells, index) => ({ row: index + 1, value: accountInTitle(cells) })),
    ...notes.map((note) => ({ row: note.number, value: accountInTitle(note.texts()) })),
  ];
  const inColumn = movements.map(({ row }) => ({ row: row.number, value: row.peek('account') }));
  const [titled, listed] = [inTitles, inColumn].map((places) => {
    const [first, ...others] = places.filter(({ value }) => value);
    const other = others.find(({ value }) => value !== first?.value);
    if (other) throw refusal('SEVERAL_STATEMENTS', other);
    return first?.value;
  });
  return titled ?? accountNumberOf(listed);
}
