import type { BankDayView, BankLineView, BreakView } from '../api/bank-schemas.ts';
import { type Formats, proposalText } from '../words/proposals.ts';
import type { Words } from '../words/words.ts';
import { columnMaker } from './columns.ts';
import type { Column } from './sheet.ts';

// The columns of the bank's lists, for the command line, the console and the close.

type Sums = Pick<BankDayView, 'bankCents' | 'bookCents'>;
type Day = Sums & Pick<BankDayView, 'day' | 'state'>;

function sumColumns(words: Words): Column<Sums>[] {
  const column = columnMaker<Sums>(words);
  return [
    column('bankCents', 'cents', (row) => row.bankCents),
    column('bookCents', 'cents', (row) => row.bookCents),
    column('differenceCents', 'cents', (row) => row.bankCents - row.bookCents),
  ];
}

export function bankDayColumns(words: Words): Column<Day>[] {
  const column = columnMaker<Day>(words);
  return [
    column('day', 'day', (one) => one.day),
    ...sumColumns(words),
    column('dayState', 'text', (one) => words.dayStates[one.state], 'state'),
  ];
}

export function breakColumns(words: Words, format: Formats): Column<BreakView>[] {
  const column = columnMaker<BreakView>(words);
  const proposalsOf = ({ proposals, day }: BreakView) =>
    proposals.map((one) => proposalText(one, day, words, format)).join(` ${words.proposalParts.or} `) || null;
  return [
    column('day', 'day', (one) => one.day),
    column('acquirer', 'text', (one) => one.acquirer),
    column('acquirerName', 'text', (one) => one.acquirerName),
    ...sumColumns(words),
    column('proposals', 'text', proposalsOf),
    column('isClear', 'flag', (one) => one.proposals.some(({ isClear }) => isClear)),
    column('explanation', 'text', (one) => one.explanation?.reason),
    column('explainedBy', 'text', (one) => one.explanation?.byName),
    column('explainedAt', 'instant', (one) => one.explanation?.at),
    column('breakId', 'text', (one) => one.breakId),
  ];
}

export function bankLineColumns(words: Words): Column<BankLineView>[] {
  const column = columnMaker<BankLineView>(words);
  return [
    column('day', 'day', (line) => line.day),
    column('account', 'text', (line) => line.account),
    column('amountCents', 'cents', (line) => line.cents, 'cents'),
    column('description', 'text', (line) => line.description),
    column('acquirer', 'text', (line) => line.acquirer),
    column('counts', 'flag', (line) => line.counts),
    column('lineId', 'text', (line) => line.lineId),
  ];
}
