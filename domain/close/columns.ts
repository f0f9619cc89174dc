import { columnsOf, DECISION_COLUMNS } from '../spreadsheets/columns.ts';
import type { ChangeRow } from '../words/sentences.ts';
import type { CloseChangesView, CloseView } from './api.ts';

// The list of closes, for the command line and the console.

/** `since` is lacking for a close that was not made, or could not be compared with the book. */
export const listedClose = (close: CloseView, since?: CloseChangesView) => ({
  ...close,
  changedUrs: since?.urs ?? null,
  effectCents: since?.effectCents ?? null,
});

type ListedClose = ReturnType<typeof listedClose>;

export const CLOSE_COLUMNS = columnsOf<ListedClose>(
  'month',
  { field: 'status', value: (one, words) => words.closeStatuses[one.status] },
  'closingCents',
  'changedUrs',
  'effectCents',
  ...DECISION_COLUMNS,
  'closeId',
  'error',
  'openingCents',
  'receivedCents',
  'sha256',
);

export const CHANGE_COLUMNS = columnsOf<Partial<ChangeRow>>(
  { field: 'what', width: 70 },
  { field: 'effectCents', value: (row) => row.cents },
  'contractId',
  'urId',
  'merchant',
  { field: 'recordedAt', value: (row) => row.at },
  'who',
  { field: 'why', width: 40 },
);
