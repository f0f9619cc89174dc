import { keptByMonth } from '../../domain/close/close.ts';
import { effectOfChange } from '../../domain/close/effect.ts';
import type { UrChange } from '../../domain/close/kept-figures.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { type ChangesDeps, changesSince } from '../closes/changes.ts';
import type { CloseStore } from '../closes/close-store.ts';
import { MOST_LINES } from './section.ts';
import type { Window } from './window.ts';

export interface KeptMonthsDeps extends ChangesDeps {
  readonly closes: CloseStore;
}

/** The URs that a window left otherwise than their month was kept, each with that window's causes alone. */
export async function keptMonthsOf(deps: KeptMonthsDeps, { since, until }: Window, outOfTime: OutOfTime) {
  const isInWindow = ({ at }: { at: string }) => since <= Date.parse(at) && Date.parse(at) < until;
  const closes = (await deps.closes.kept()).filter(({ at }) => Date.parse(at) < until);
  const months: string[] = [];
  let [count, largest] = [0, [] as (UrChange & { readonly month: string })[]];

  for (const [month, close] of keptByMonth(closes)) {
    const news = (await changesSince(deps, close, outOfTime))
      .map((change) => ({ ...change, month, causes: change.causes.filter(isInWindow) }))
      .filter(({ causes }) => causes.length > 0);
    if (news.length > 0) months.push(month);
    count += news.length;
    largest = [...largest, ...news]
      .sort((a, b) => Math.abs(effectOfChange(b)) - Math.abs(effectOfChange(a)))
      .slice(0, MOST_LINES);
  }
  return { months: months.sort(), count, largest };
}
