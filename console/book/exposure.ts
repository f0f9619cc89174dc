import type { BookView } from '../../domain/book/api.ts';
import type { BookGroup } from '../../domain/book/columns.ts';
import { figureIn } from '../../domain/book/standing.ts';
import { COUNTS_IN } from '../../domain/book/vocabulary.ts';
import { format } from '../language/index.ts';

export interface Exposure extends BookGroup {
  readonly owedCents: number;
  /** Of all that is owed, if anything is. */
  readonly share: number | null;
}

/** `sort` is a figure, or else stands for the name. */
export interface Order {
  readonly sort: string;
  readonly isDescending: boolean;
}

/** The groups of a book, with what each owes, for the page and for its file. */
export function exposuresIn({ groups, totals }: BookView, { sort, isDescending }: Order): Exposure[] {
  const allOwed = figureIn(totals, 'owedCents');
  const exposures = groups.map((group) => {
    const owedCents = figureIn(group, 'owedCents');
    return { ...group, owedCents, share: allOwed === 0 ? null : owedCents / allOwed };
  });

  const figure = COUNTS_IN.find((name) => name === sort);
  const { compare } = new Intl.Collator(format.locale, { numeric: true });
  const labelOf = ({ name, key }: Exposure) => name ?? key ?? '';
  const ascending = (a: Exposure, b: Exposure) => (figure ? a[figure] - b[figure] : compare(labelOf(a), labelOf(b)));
  return exposures.sort((a, b) => (isDescending ? ascending(b, a) : ascending(a, b)) || b.owedCents - a.owedCents);
}
