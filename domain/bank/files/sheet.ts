import { type FileColumns, plain } from '../../tables/headings.ts';
import { refusal } from '../../tables/refusal.ts';
import { readTable, type Table } from '../../tables/table.ts';
import type { StatementFile } from '../statement-file.ts';
import { fault } from './faults.ts';
import { type Column, LAYOUT, type SheetRow } from './sheet-layout.ts';
import { linesOf, remarksIn, type SheetLine } from './sheet-lines.ts';
import { labelOf, type SortedRows, sortRows } from './sheet-rows.ts';
import { accountInTitle, daysInTitles, isCardTitle } from './sheet-titles.ts';
import { sumOf } from './sides.ts';
import { accountNumberOf } from './texts.ts';

/** A CSV or an xlsx. */
export async function readSheet(bytes: Uint8Array): Promise<StatementFile> {
  const table = await readTable(bytes, LAYOUT);
  if (table.has('card') || table.titles.some(isCardTitle)) throw refusal(fault('NOT_AN_ACCOUNT'));
  const rows = sortRows(table);
  const accountNumber = onlyAccountOf(table, rows);

  const lines = linesOf(rows.movements);
  checkTotals(rows.totals, lines);
  checkRunningBalance(lines);
  if (lines.length === 0 && !showsNoMovement(rows)) throw refusal(fault('NO_LINES'));
  return {
    format: table.format,
    accountNumber,
    ...daysInTitles(table.titles),
    columns: columnsOf(table, lines),
    lines: lines.map(({ day, cents, description }) => ({ day, cents, description })),
  };
}

/** A column that is not known is used too, if a description has something from it. */
function columnsOf({ columns: { used, unused } }: Table<Column>, lines: readonly SheetLine[]): FileColumns {
  const described = new Set(lines.flatMap(({ row }) => remarksIn(row).map(({ heading }) => heading)));
  return {
    used: [...used, ...unused.filter((heading) => described.has(heading))],
    unused: unused.filter((heading) => !described.has(heading)),
  };
}

/** A file may name its account above the table, in a column, or in the title of a later table. */
function onlyAccountOf({ titles }: Table<Column>, { movements, notes }: SortedRows): string | undefined {
  const inTitles = [
    ...titles.map((cells, index) => ({ row: index + 1, value: accountInTitle(cells) })),
    ...notes.map((note) => ({ row: note.number, value: accountInTitle(note.texts()) })),
  ];
  const inColumn = movements.map(({ row }) => ({ row: row.number, value: row.peek('account') }));
  const [titled, listed] = [inTitles, inColumn].map((places) => {
    const [first, ...others] = places.filter(({ value }) => value);
    const other = others.find(({ value }) => value !== first?.value);
    if (other) throw refusal(fault('SEVERAL_STATEMENTS'), other);
    return first?.value;
  });
  return titled ?? accountNumberOf(listed);
}

function checkTotals(totals: readonly SheetRow[], lines: readonly SheetLine[]): void {
  const later = lines.find(({ row }) => totals[0] && row.number > totals[0].number);
  if (later) throw later.row.refusal(fault('AFTER_TOTAL'));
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
    if (stated !== undefined && Math.abs(stated) !== Math.abs(sum)) throw total.refusal(fault('WRONG_TOTAL'), column);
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
  if (unexplained) throw unexplained.row.refusal(fault('WRONG_BALANCE'), 'balance');
}

/** A sheet has no mark at its end, so one with no lines needs a total, or the same balance twice. */
function showsNoMovement({ totals, balances }: SortedRows): boolean {
  if (totals.length > 0) return true;
  const amounts = balances.flatMap((row) => row.cents('balance') ?? row.cents('amount') ?? []);
  return amounts.length > 1 && new Set(amounts).size === 1;
}
