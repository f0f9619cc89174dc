import type { BookUrView, BookView, DiscrepancyView, EntryView, RestatementView } from '../../domain/api/schemas.ts';
import { ageOf } from '../../domain/book/standing.ts';
import { outstandingOf, owedBy } from '../../domain/positions/rules/journal.ts';
import { MOVEMENTS } from '../../domain/positions/statuses.ts';
import { boundsOf } from '../../domain/values/periods.ts';
import type { OperatorClient, Query } from '../operator-client.ts';
import { Sums, tie, tieEach } from './ties.ts';

/** What came in from one acquirer on one day, less what was taken back. */
export interface Cash extends Pick<EntryView, 'day' | 'acquirer' | 'acquirerName'> {
  receivedCents: number;
}

export const owedIn = (totals: BookView['totals']): number => totals.upcomingCents + totals.overdueCents;

/**
 * One reading of a month. The long lists are not held: each is summed as it passes, and throws `DoesNotTie` at its end
 * unless it agrees with the totals that were read first.
 */
export async function readMonth(api: OperatorClient, month: string, onRows?: (count: number) => void) {
  const days = boundsOf(month);
  const roll = await api.rollForward({ ...days, groupBy: 'day' });
  const atTheEnd = async (groupBy: string) => {
    const book = await api.book({ today: days.to, groupBy });
    tie(`the closing and the book by ${groupBy}`, roll.totals.closingCents, owedIn(book.totals));
    return book;
  };
  const [age, merchant, acquirer] = [await atTheEnd('age'), await atTheEnd('merchant'), await atTheEnd('acquirer')];
  tie('the roll-forward and its closing', roll.totals.openingCents + owedBy(roll.totals), roll.totals.closingCents);

  const itemsOf = <T>(path: string, query: Query) => api.each<T>(path, query, onRows);

  async function* openUrs() {
    const [found, wanted] = [new Sums(), new Sums()];
    for (const standing of ['OVERDUE', 'UPCOMING']) {
      for await (const ur of itemsOf<BookUrView>('/urs', { today: days.to, standing })) {
        const bucket = ageOf(ur.dueDate, ur.standing, days.to);
        for (const group of [`age ${bucket}`, `merchant ${ur.merchant}`, `acquirer ${ur.acquirer}`]) {
          found.add(`${group} ${standing}`, outstandingOf(ur) ?? 0);
        }
        yield ur;
      }
    }
    const want = (group: string, { upcomingCents, overdueCents }: BookView['totals']) => {
      wanted.add(`${group} UPCOMING`, upcomingCents);
      wanted.add(`${group} OVERDUE`, overdueCents);
    };
    for (const group of age.groups) want(`age ${group.key}`, group);
    for (const group of merchant.groups) want(`merchant ${group.key}`, group);
    for (const group of acquirer.groups) want(`acquirer ${group.key}`, group);
    tieEach('the open URs and the book', found, wanted);
  }

  const cash = new Map<string, Cash>();
  async function* entries() {
    const [found, wanted] = [new Sums(), new Sums()];
    for await (const entry of itemsOf<EntryView>('/journal', days)) {
      const { day, acquirer, acquirerName, receivedCents } = entry;
      for (const name of MOVEMENTS) found.add(`${day} ${name}`, entry[name]);
      if (receivedCents !== 0) {
        const key = `${day} ${acquirer}`;
        cash.set(key, {
          day,
          acquirer,
          acquirerName,
          receivedCents: receivedCents + (cash.get(key)?.receivedCents ?? 0),
        });
      }
      yield entry;
    }
    for (const group of roll.groups) for (const name of MOVEMENTS) wanted.add(`${group.key} ${name}`, group[name]);
    tieEach('the entries and the roll-forward', found, wanted);
  }

  let restatedCents = 0;
  async function* restatements() {
    for await (const one of itemsOf<RestatementView>('/restatements', { since: days.from, before: month })) {
      restatedCents += one.owedCents;
      yield one;
    }
  }

  /** What is known only once the three lists have been read to their ends. */
  async function finish() {
    const discrepancies = { counts: new Sums(), cents: new Sums() };
    for await (const { kind, amountCents } of itemsOf<DiscrepancyView>('/discrepancies', {})) {
      discrepancies.counts.add(kind, 1);
      discrepancies.cents.add(kind, amountCents ?? 0);
    }
    // The restatements have no total to tie to. One that came meanwhile has moved the opening.
    const { totals, webhooks, rebuilds } = await api.rollForward(days);
    for (const name of ['openingCents', ...MOVEMENTS] as const) {
      tie(`${name} before and after the reading`, roll.totals[name], totals[name]);
    }
    const byDay = [...cash.keys()].sort().flatMap((key) => cash.get(key) ?? []);
    return { ...days, month, totals, owed: age.totals, webhooks, rebuilds, discrepancies, restatedCents, cash: byDay };
  }

  return { age, merchant, acquirer, openUrs, entries, restatements, finish };
}

export type Figures = Awaited<ReturnType<Awaited<ReturnType<typeof readMonth>>['finish']>>;
