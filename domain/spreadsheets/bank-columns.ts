import type { AssignmentView, BankDayView, BankLineView, BreakView, StatementView } from '../bank/api.ts';
import type { Decision } from '../bank/records.ts';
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

export function decisionColumns(words: Words): Column<Decision>[] {
  const column = columnMaker<Decision>(words);
  return [
    column('recordedAt', 'instant', (one) => one.at, 'at'),
    column('by', 'text', (one) => one.byName),
    { key: 'reason', heading: words.monthChanges.why, kind: 'text', value: (one) => one.reason },
  ];
}

function givenColumns(words: Words): Column<StatementView | AssignmentView>[] {
  const column = columnMaker<StatementView | AssignmentView>(words);
  return [
    ...decisionColumns(words),
    column('voidedAt', 'instant', (one) => one.voided?.at),
    column('voidedBy', 'text', (one) => one.voided?.byName),
    column('voidReason', 'text', (one) => one.voided?.reason),
  ];
}

export function statementColumns(words: Words): Column<StatementView>[] {
  const column = columnMaker<StatementView>(words);
  return [
    column('statementId', 'text', (one) => one.statementId),
    column('account', 'text', (one) => one.account),
    column('format', 'text', (one) => one.format),
    column('from', 'day', (one) => one.from),
    column('to', 'day', (one) => one.to),
    column('lines', 'count', (one) => one.lines),
    column('creditCents', 'cents', (one) => one.creditCents),
    column('debitCents', 'cents', (one) => one.debitCents),
    ...givenColumns(words),
  ];
}

export function assignmentColumns(words: Words): Column<AssignmentView>[] {
  const column = columnMaker<AssignmentView>(words);
  return [
    column('assignmentId', 'text', (one) => one.assignmentId),
    column('lineId', 'text', (one) => one.lineId),
    column('contains', 'text', (one) => one.contains),
    column('acquirer', 'text', (one) => one.acquirer),
    column('aside', 'flag', (one) => one.acquirer === null),
    ...givenColumns(words),
  ];
}
