import { plain } from '../../tables/headings.ts';
import { readEach, refusal } from '../../tables/refusal.ts';
import { type Side, type StatementFile, type StatementLine, sideIn, sumOf } from '../statement-file.ts';
import { AMOUNT_COLUMNS, labelOf, readSheetRows, type SheetRow } from './sheet-layout.ts';

/** A CSV or an xlsx. */
export async function readSheet(bytes: Uint8Array): Promise<StatementFile> {
  const { movements, totals, balances, ...file } = await readSheetRows(bytes);
  const lines = linesOf(movements);
  checkTotals(totals, lines);
  checkRunningBalance(lines);
  if (lines.length === 0 && totals.length === 0 && !hasSameBalanceTwice(balances)) throw refusal('NO_LINES');
  return { ...file, lines: lines.map(({ day, cents, description }) => ({ day, cents, description })) };
}

function checkTotals(totals: readonly SheetRow[], lines: readonly SheetLine[]): void {
  const later = lines.find(({ row }) => totals[0] && row.number > totals[0].number);
  if (later) throw later.row.refusal('AFTER_TOTAL');
  const [credits, debits] = [sumOf(lines, 1), sumOf(lines, -1)];
  for (const total of totals) {
    const label = plain(labelOf(total));
    let amount = credits - debits;
    if (/creditos|entradas/.test(label)) amount = credits;
    if (/debitos|saidas/.test(label)) amount = debits;
    const sums = { credit: credits, debit: debits, amount };
    const wrong = AMOUNT_COLUMNS.find((name) => Math.abs(total.cents(name) ?? sums[name]) !== Math.abs(sums[name]));
    if (wrong) throw total.refusal('WRONG_TOTAL', wrong);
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
function hasSameBalanceTwice(balances: readonly SheetRow[]): boolean {
  const amounts = balances.flatMap((row) => row.cents('balance') ?? row.cents('amount') ?? []);
  return amounts.length > 1 && new Set(amounts).size === 1;
}

interface SheetLine extends StatementLine {
  readonly row: SheetRow;
}

interface Amount {
  /** With the sign that the file gives it, if any. */
  readonly written: number;
  readonly column: (typeof AMOUNT_COLUMNS)[number];
  /** What its column or a mark beside it says. */
  readonly side?: Side;
}

/** Either all of a file's debits are below 0, or none is and each line has its side beside it. */
function linesOf(movements: readonly { row: SheetRow; description: string }[]): SheetLine[] {
  const read = readEach(movements, ({ row, description }) => ({
    row,
    day: row.day('day') ?? row.lacks('day'),
    ...amountOf(row),
    description,
  })).filter(({ written }) => written !== 0);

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
