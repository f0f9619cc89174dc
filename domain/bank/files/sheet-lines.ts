import { readEach } from '../../tables/table.ts';
import type { StatementLine } from '../statement-file.ts';
import { fault } from './faults.ts';
import { type Column, SAYS_MORE, type SheetRow, TEXT_COLUMNS } from './sheet-layout.ts';
import type { Movement } from './sheet-rows.ts';
import { type Side, sideIn } from './sides.ts';
import { descriptionOf } from './texts.ts';

export interface SheetLine extends StatementLine {
  readonly row: SheetRow;
}

interface Amount {
  /** With the sign that the file gives it, if any. */
  readonly written: number;
  readonly column: Column;
  /** What its column or a mark beside it says. */
  readonly side?: Side;
}

/** Either all of a file's debits are below 0, or none is and each line has its side beside it. */
export function linesOf(movements: readonly Movement[]): SheetLine[] {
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
    if (isSigned && side && side !== Math.sign(written)) throw line.row.refusal(fault('WRONG_SIGN'), column);
    if (!isSigned && hasSides && !side) throw line.row.refusal(fault('UNKNOWN_SIDE'), column);
    return { ...line, cents: side ? side * Math.abs(written) : written };
  });
}

function amountOf(row: SheetRow): Amount {
  if (!/^(BRL|R\$|Real|Reais|)$/i.test(row.peek('currency'))) throw row.refusal(fault('OTHER_CURRENCY'), 'currency');
  const [credit, debit] = [row.cents('credit'), row.cents('debit')];
  if (credit && debit) throw row.refusal(fault('CREDIT_AND_DEBIT'));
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
export const remarksIn = (row: SheetRow) =>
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
