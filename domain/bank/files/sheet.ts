import { type FileColumns, plain } from '../../tables/headings.ts';
import { refusal } from '../../tables/refusal.ts';
import { readEach, readTable, type Table } from '../../tables/table.ts';
import {
  accountNumberOf,
  descriptionOf,
  type Side,
  type StatementFile,
  type StatementLine,
  sideIn,
  sumOf,
} from '../statement-file.ts';
import {
  accountInTitle,
  daysInTitles,
  isCardTitle,
  LAYOUT,
  labelOf,
  type Movement,
  SAYS_MORE,
  type SheetColumn,
  type SheetRow,
  type SortedRows,
  sortRows,
  TEXT_COLUMNS,
} from './sheet-layout.ts';

/** A CSV or an xlsx. */
export async function readSheet(bytes: Uint8Array): Promise<StatementFile> {
  const table = await readTable(bytes, LAYOUT);
  if (table.has('card') || table.titles.some(isCardTitle)) throw refusal('NOT_AN_ACCOUNT');
  const rows = sortRows(table);
  const accountNumber = onlyAccountOf(table, rows);

  const lines = linesOf(rows.movements);
  checkTotals(rows.totals, lines);
  checkRunningBalance(lines);
  if (lines.length === 0 && !showsNoMovement(rows)) throw refusal('NO_LINES');
  return {
    format: table.format,
    accountNumber,
    ...daysInTitles(table.titles),
    columns: columnsOf(table, lines),
    lines: lines.map(({ day, cents, description }) => ({ day, cents, description })),
  };
}

/** A column that is not known is used too, if a description has something from it. */
function columnsOf({ columns: { used, unused } }: Table<SheetColumn>, lines: readonly SheetLine[]): FileColumns {
  const described = new Set(lines.flatMap(({ row }) => remarksIn(row).map(({ heading }) => heading)));
  return {
    used: [...used, ...unused.filter((heading) => described.has(heading))],
    unused: unused.filter((heading) => !described.has(heading)),
  };
}

/** A file may name its account above the table, in a column, or in the title of a later table. */
function onlyAccountOf({ titles }: Table<SheetColumn>, { movements, notes }: SortedRows): string | undefined {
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

function checkTotals(totals: readonly SheetRow[], lines: readonly SheetLine[]): void {
  const later = lines.find(({ row }) => totals[0] && row.number > totals[0].number);
  if (later) throw later.row.refusal('AFTER_TOTAL');
  const [credits, debits] = [sumOf(lines, 1), sumOf(lines, -1)];
  for (const total of totals) checkTotal(total, credits, debits);
}

function checkTotal(total: SheetRow, credits: number, debits: number): void {
  const label = plain(labelOf(total));
  let amount = credits - debits;
  if (/creditos|entradas/.test(label)) amount = credits;
  if (/debitos|saidas/.test(label)) amount = debits;
  for (const [column, sum] of [
    ['credit', credits],
    ['debit', debits],
    ['amount', amount],
  ] as const) {
    const stated = total.cents(column);
    if (stated !== undefined && Math.abs(stated) !== Math.abs(sum)) throw total.refusal('WRONG_TOTAL', column);
  }
}

/** Every line but the first starts from the balance that another left, in whatever order the rows are. */
function checkRunningBalance(lines: readonly SheetLine[]): void {
  if (!lines.every(({ row }) => /\d/.test(row.peek('balance')))) return;
  const balanceOf = ({ row }: SheetLine) => row.cents('balance') ?? 0;
  const left = Map.groupBy(lines, balanceOf);
  const [, unexplained] = lines
    .toSorted((a, b) => a.day.localeCompare(b.day))
    .filter((line) => !left.get(balanceOf(line) - line.cents)?.pop());
  if (unexplained) throw unexplained.row.refusal('WRONG_BALANCE', 'balance');
}

/** A sheet has no mark at its end, so one with no lines needs a total, or the same balance twice. */
function showsNoMovement({ totals, balances }: SortedRows): boolean {
  if (totals.length > 0) return true;
  const amounts = balances.flatMap((row) => row.cents('balance') ?? row.cents('amount') ?? []);
  return amounts.length > 1 && new Set(amounts).size === 1;
}

interface SheetLine extends StatementLine {
  readonly row: SheetRow;
}

interface Amount {
  /** With the sign that the file gives it, if any. */
  readonly written: number;
  readonly column: SheetColumn;
  /** What its column or a mark beside it says. */
  readonly side?: Side;
}

/** Either all of a file's debits are below 0, or none is and each line has its side beside it. */
function linesOf(movements: readonly Movement[]): SheetLine[] {
  const read = readEach(movements, (movement) => {
    const { row } = movement;
    return {
      row,
      day: row.day('day') ?? row.lacks('day'),
      ...amountOf(row),
      description: descriptionOf(textsOf(movement)),
    };
  }).filter(({ written }) => written !== 0);

  const isSigned = read.some(({ written }) => written < 0);
  // A mark that is not known, or a `D` under a heading that is not, leaves it in doubt that all the lines are credits.
  const hasSides = read.some(
    ({ row, side }) => side || row.peek('side') || row.rest().some(({ text }) => sideIn(text) === -1),
  );
  return readEach(read, ({ written, column, side, ...line }) => {
    if (isSigned && side && side !== Math.sign(written)) throw line.row.refusal('WRONG_SIGN', column);
    if (!isSigned && hasSides && !side) throw line.row.refusal('UNKNOWN_SIDE', column);
    return { ...line, cents: side ? side * Math.abs(written) : written };
  });
}

function amountOf(row: SheetRow): Amount {
  if (!/^(BRL|R\$|Real|Reais|)$/i.test(row.peek('currency'))) throw row.refusal('OTHER_CURRENCY', 'currency');
  const [credit, debit] = [row.cents('credit'), row.cents('debit')];
  if (credit && debit) throw row.refusal('CREDIT_AND_DEBIT');
  if (credit) return { written: credit, column: 'credit', side: 1 };
  if (debit) return { written: debit, column: 'debit', side: -1 };

  const written = row.cents('amount') ?? credit ?? debit ?? row.lacks('amount', 'credit', 'debit');
  // A bare dash is a debit only in a column of signs. Elsewhere it stands for nothing.
  const mark = row.peek('side').replace(/^[+-]$/, '($&)');
  return { written, column: 'amount', side: sideIn(mark) ?? sideIn(row.peek('kind')) };
}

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
