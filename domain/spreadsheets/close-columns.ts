import type { CloseChangesView, CloseView } from '../close/api.ts';
import type { Words } from '../words/words.ts';
import { decisionColumns } from './bank-columns.ts';
import { columnMaker } from './columns.ts';
import type { Column } from './sheet.ts';

// The list of closes, for the command line and the console.

/** `since` is lacking for a close that was not made, or could not be compared with the book. */
export const listedClose = (close: CloseView, since?: CloseChangesView) => ({
  ...close,
  changedUrs: since?.urs ?? null,
  effectCents: since?.effectCents ?? null,
});

export type ListedClose = ReturnType<typeof listedClose>;

export function closeColumns(words: Words): Column<ListedClose>[] {
  const column = columnMaker<ListedClose>(words);
  return [
    column('month', 'text', (one) => one.month),
    column('status', 'text', (one) => words.closeStatuses[one.status]),
    column('closingCents', 'cents', (one) => one.closingCents),
    column('changedUrs', 'count', (one) => one.changedUrs),
    column('effectCents', 'cents', (one) => one.effectCents),
    ...decisionColumns(words),
    column('closeId', 'text', (one) => one.closeId),
    column('error', 'text', (one) => one.error),
    column('openingCents', 'cents', (one) => one.openingCents),
    column('receivedCents', 'cents', (one) => one.receivedCents),
    column('sha256', 'text', (one) => one.sha256),
  ];
}
