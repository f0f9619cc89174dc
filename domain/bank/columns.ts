import { columnOf, columnsOf, GIVEN_COLUMNS } from '../spreadsheets/columns.ts';
import type { Decision } from '../values/decision.ts';
import { proposalText } from '../words/sentences.ts';
import type { Words } from '../words/words.ts';
import type { AssignmentView, BankDayView, BankLineView, BreakView, StatementView } from './api.ts';
import { MAIN_ACCOUNT } from './cover.ts';
import { differenceOf } from './days.ts';

type Sums = Pick<BankDayView, 'bankCents' | 'bookCents'>;

export const accountName = (account: string, words: Words) =>
  account === MAIN_ACCOUNT ? words.accounts.main : account;

export const ACCOUNT_COLUMN = columnOf<{ readonly account: string }>({
  field: 'account',
  value: (one, words) => accountName(one.account, words),
});

export const KIND_COLUMN = columnOf<Pick<BankLineView, 'kind'>>({
  field: 'kind',
  value: (one, words) => words.lineKinds[one.kind],
});

export const SUM_COLUMNS = columnsOf<Sums>('bankCents', 'bookCents', { field: 'differenceCents', value: differenceOf });

export const BANK_DAY_COLUMNS = columnsOf<Sums & Pick<BankDayView, 'day' | 'state'>>('day', ...SUM_COLUMNS, {
  field: 'dayState',
  key: 'state',
  value: (one, words) => words.dayStates[one.state],
});

export const EXPLANATION_COLUMNS = columnsOf<{ readonly explanation?: Decision | null }>(
  { field: 'explanation', value: (one) => one.explanation?.reason },
  { field: 'explainedBy', value: (one) => one.explanation?.byName },
);

const proposalsText = ({ proposals, day }: BreakView, words: Words) =>
  proposals.map((one) => proposalText(one, day, words)).join(` ${words.proposalParts.or} `) || null;

export const BREAK_COLUMNS = columnsOf<BreakView>(
  'day',
  'acquirer',
  'acquirerName',
  ...SUM_COLUMNS,
  { field: 'proposals', value: proposalsText },
  { field: 'isClear', value: (one) => one.proposals.some(({ isClear }) => isClear) },
  ...EXPLANATION_COLUMNS,
  { field: 'explainedAt', value: (one) => one.explanation?.at },
  'breakId',
  KIND_COLUMN,
  'merchant',
  'merchantName',
);

export const LINE_COLUMNS = columnsOf<BankLineView>(
  'day',
  ACCOUNT_COLUMN,
  { field: 'amountCents', key: 'cents' },
  'description',
  'acquirer',
  'counts',
  'lineId',
  KIND_COLUMN,
  'merchant',
  'like',
);

export const STATEMENT_COLUMNS = columnsOf<StatementView>(
  'statementId',
  ACCOUNT_COLUMN,
  'format',
  'from',
  'to',
  'lines',
  'creditCents',
  'debitCents',
  ...GIVEN_COLUMNS,
  'fileName',
);

export const ASSIGNMENT_COLUMNS = columnsOf<AssignmentView>(
  'assignmentId',
  'lineId',
  'contains',
  'acquirer',
  { field: 'aside', value: (one) => one.kind === 'ASIDE' },
  ...GIVEN_COLUMNS,
  KIND_COLUMN,
  'merchant',
  { field: 'side', value: (one, words) => one.side && words.lineSides[one.side] },
);
