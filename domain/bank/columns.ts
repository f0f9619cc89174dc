import { columnsOf, GIVEN_COLUMNS } from '../spreadsheets/columns.ts';
import type { Decision } from '../values/decision.ts';
import { proposalText } from '../words/sentences.ts';
import type { Words } from '../words/words.ts';
import type { AssignmentView, BankDayView, BankLineView, BreakView, StatementView } from './api.ts';

type Sums = Pick<BankDayView, 'bankCents' | 'bookCents'>;

export const SUM_COLUMNS = columnsOf<Sums>('bankCents', 'bookCents', {
  field: 'differenceCents',
  value: (row) => row.bankCents - row.bookCents,
});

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
  'kind',
  'merchant',
  'merchantName',
);

export const LINE_COLUMNS = columnsOf<BankLineView>(
  'day',
  'account',
  { field: 'amountCents', key: 'cents' },
  'description',
  'acquirer',
  'counts',
  'lineId',
  'kind',
  'merchant',
  'like',
);

export const STATEMENT_COLUMNS = columnsOf<StatementView>(
  'statementId',
  'account',
  'format',
  'from',
  'to',
  'lines',
  'creditCents',
  'debitCents',
  ...GIVEN_COLUMNS,
);

export const ASSIGNMENT_COLUMNS = columnsOf<AssignmentView>(
  'assignmentId',
  'lineId',
  'contains',
  'acquirer',
  { field: 'aside', value: (one) => one.kind === 'ASIDE' },
  ...GIVEN_COLUMNS,
  'kind',
  'merchant',
  'side',
);
