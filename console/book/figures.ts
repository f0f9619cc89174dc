import type { Query } from '../../client/operator-client.ts';
import type { BookView } from '../../domain/api/schemas.ts';
import type { Totals } from '../../domain/book/standing.ts';
import type { Grouping } from '../../domain/book/vocabulary.ts';
import { boundsOf, isMonth } from '../../domain/values/periods.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { filtersOfAge } from './ages.ts';
import { MOST_BARS, today } from './periods.ts';

/** In the order in which they are shown. */
export const AMOUNTS = ['receivedCents', 'upcomingCents', 'overdueCents', 'shortCents'] as const;

export type AmountName = (typeof AMOUNTS)[number];

/** Which totals a page shows, what it calls them, and where a figure leads. */
export interface Presentation {
  readonly amounts: readonly AmountName[];
  readonly names: typeof words.fields;
  readonly meanings: typeof words.book.meanings;
  readonly standings: typeof words.standings;
  /** The list of the URs that these filters choose, among those that the page has chosen. */
  hrefFor(filters: Query): string;
}

export function bookPresentation(hrefFor: Presentation['hrefFor']): Presentation {
  return { amounts: AMOUNTS, names: words.fields, meanings: words.book.meanings, standings: words.standings, hrefFor };
}

/** An agenda is an offer, so nothing in it is owed or late. */
export function agendaPresentation(hrefFor: Presentation['hrefFor']): Presentation {
  const { book, agenda } = words;
  return {
    amounts: ['upcomingCents', 'overdueCents'],
    names: { ...words.fields, overdueCents: agenda.past },
    meanings: { ...book.meanings, ...agenda.meanings },
    standings: { ...words.standings, OVERDUE: agenda.past, RELEASED: agenda.removed },
    hrefFor,
  };
}

/** The usual ones, and any other that is not zero. */
export const amountsShown = ({ amounts }: Presentation, totals: Totals): AmountName[] =>
  AMOUNTS.filter((name) => amounts.includes(name) || totals[name] !== 0);

export interface DatedBook extends BookView {
  readonly groupBy: 'day' | 'month';
  readonly filters: Params;
}

/** By day where that makes few enough bars. The server groups either way, so that nothing is added up here. */
export async function loadDatedBook(filters: Params): Promise<DatedBook> {
  const by = async (groupBy: DatedBook['groupBy']) => ({
    ...(await api.book({ ...filters, groupBy })),
    groupBy,
    filters,
  });
  const days = (Date.parse(filters.to ?? '') - Date.parse(filters.from ?? '')) / 86_400_000;
  if (days < MOST_BARS) return by('day');
  const monthly = await by('month');
  const months = monthly.groups.filter(({ key }) => key !== null).length;
  return months === 1 || months === 2 ? by('day') : monthly;
}

export const periodName = (period: string): string => (isMonth(period) ? format.month(period) : format.day(period));

/** The filters that choose a group's URs, within the dates of `outer`. */
export function filtersOf(groupBy: Grouping, key: string, outer: Params = {}): Params {
  if (groupBy === 'age') return filtersOfAge(key, outer.today ?? today());
  if (groupBy !== 'day' && groupBy !== 'month') return { [groupBy]: key };
  const { from, to } = boundsOf(key);
  return {
    from: outer.from && outer.from > from ? outer.from : from,
    to: outer.to && outer.to < to ? outer.to : to,
  };
}
