import type { Query } from '../../client/operator-client.ts';
import type { Totals } from '../../domain/book/standing.ts';
import type { CountsIn, Grouping, Standing } from '../../domain/book/vocabulary.ts';
import { addDays, boundsOf, isMonth } from '../../domain/values/calendar.ts';
import { dottedCompany } from '../../domain/words/formats.ts';
import { rangeOfAge } from '../../domain/words/sentences.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { today } from './periods.ts';

/** In the order in which they are shown. */
export const AMOUNTS = ['receivedCents', 'upcomingCents', 'overdueCents', 'shortCents'] as const;

type AmountName = (typeof AMOUNTS)[number];

export const OWED_AMOUNTS: readonly AmountName[] = ['upcomingCents', 'overdueCents'];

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
    amounts: OWED_AMOUNTS,
    names: { ...words.fields, overdueCents: agenda.past },
    meanings: { ...book.meanings, ...agenda.meanings },
    standings: { ...words.standings, OVERDUE: agenda.past, RELEASED: agenda.removed },
    hrefFor,
  };
}

/** The page's usual amounts, and any other that is not zero. */
export const amountsShown = ({ amounts }: Presentation, totals: Totals): AmountName[] =>
  AMOUNTS.filter((name) => amounts.includes(name) || totals[name] !== 0);

export const periodName = (period: string): string => (isMonth(period) ? format.month(period) : format.day(period));

/** The filters that choose a group's URs, among those of `outer`. */
export function filtersOf(groupBy: Grouping, key: string, outer: Params = {}): Params {
  const { countsIn } = outer;
  if (groupBy === 'age') return { countsIn, ...filtersOfAge(key, outer.today ?? today()) };
  if (groupBy === 'company') return { countsIn, merchant: dottedCompany(key) };
  if (groupBy !== 'dueDay' && groupBy !== 'month') return { countsIn, [groupBy]: key };
  const { from, to } = boundsOf(key);
  return {
    countsIn,
    from: outer.from && outer.from > from ? outer.from : from,
    to: outer.to && outer.to < to ? outer.to : to,
  };
}

const STANDING_OF: Partial<Record<CountsIn, Standing>> = {
  upcomingCents: 'UPCOMING',
  overdueCents: 'OVERDUE',
  shortCents: 'SETTLED',
};

/** The filters that choose a figure's URs. A `countsIn` that is already set stays, since another could widen the list. */
export function filtersOfFigure(name: CountsIn, { countsIn, standing = STANDING_OF[name] }: Params = {}): Params {
  if (!countsIn || countsIn === name) return { countsIn: name };
  return standing ? { countsIn, standing } : { countsIn };
}

/** The filters that choose a bucket's URs. */
export function filtersOfAge(age: string, today: string): Params {
  const { standing, least, most } = rangeOfAge(age);
  const days = standing === 'OVERDUE' ? [most && -most, -least] : [least, most];
  const [from, to] = days.map((count) => (count === undefined ? undefined : addDays(today, count)));
  return { standing, from, to };
}
