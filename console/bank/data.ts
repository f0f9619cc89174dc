import { useEffect } from 'preact/hooks';
import { openOnes } from '../../client/bank.ts';
import type { BreakView } from '../../domain/bank/api.ts';
import { notVoid } from '../../domain/values/lists.ts';
import type { Gaps } from '../../domain/words/sentences.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, queries, SELDOM_MS, useData } from '../data/use-data.ts';

/** How long to wait before reading figures again. While a webhook is waiting, they are about to change. */
export const pauseAfter = ({ webhooks }: Gaps) => (webhooks.waiting > 0 ? 3 * OFTEN_MS : SELDOM_MS);

const OPEN_BREAKS = ['open breaks'];

/** An old day can break at any time, so this reads every day that has a statement. That is too much to do often. */
const OPEN_BREAKS_MS = 15 * SELDOM_MS;

// Coming back to the tab does not read the open breaks sooner. An operator's action does.
queries.setQueryDefaults(OPEN_BREAKS, { staleTime: OPEN_BREAKS_MS });

async function loadOpenBreaks() {
  const [from] = notVoid(await api.all('/statements'))
    .flatMap((one) => one.from ?? [])
    .sort();
  return { items: from ? openOnes((await api.list('/bank/breaks', { from })).items) : [], nextCursor: null };
}

export const useOpenBreaks = () => useData(OPEN_BREAKS, loadOpenBreaks, { everyMs: OPEN_BREAKS_MS });

const idsOf = (breaks: readonly BreakView[]) => breaks.map(({ breakId }) => breakId).join();

/** The menu counts the open breaks. If a page shows different ones for its month or day, the menu reads them again. */
export function useRecount(period: string, shown: readonly BreakView[]): void {
  const counted = useOpenBreaks().value?.items.filter(({ day }) => day.startsWith(period));
  const ids = idsOf(openOnes(shown));
  const differs = counted !== undefined && idsOf(counted) !== ids;
  useEffect(() => {
    if (differs) void queries.refetchQueries({ queryKey: OPEN_BREAKS }, { cancelRefetch: false });
  }, [differs, ids]);
}
