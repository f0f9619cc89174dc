import type { UrChange } from './kept-figures.ts';

// Apart from the kept figures, which need Node, because the console uses it too.

/** What a change does to what the month closed with. */
export const effectOfChange = ({ before, after }: Pick<UrChange, 'before' | 'after'>): number =>
  (after?.closingCents ?? 0) - (before?.closingCents ?? 0);
