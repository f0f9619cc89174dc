import type { StoredDiscrepancy } from '../../domain/positions/discrepancy.ts';
import { mergeSorted } from '../../domain/values/lists.ts';
import { shardKey, shardKeys } from '../aws/layout.ts';
import { between, type Key, type Table } from '../aws/table.ts';

// Which items have discrepancies: a resource's position, or a chunk of the book. They are in the order in which
// their first one opens, so a list reads only those that have one open.

const OPEN = 'DISCREPANCIES';
/** Dismissals come at the pace of a person, so they need no shards. */
const DISMISSED = 'DISMISSED_DISCREPANCIES';
/** These sort before and after every date. */
const [ALREADY, NEVER] = ['0', 'never'];

/** `name` tells the item from all others. */
export function discrepancyKeys(name: string, discrepancies: readonly StoredDiscrepancy[]) {
  if (discrepancies.length === 0) return {};
  const undismissed = discrepancies.filter(({ dismissal }) => !dismissal);
  const [first = NEVER] = undismissed.map(({ opensAfter = ALREADY }) => opensAfter).sort();
  return {
    webhookId: `${first}#${name}`,
    ...(undismissed.length > 0 && { stateKey: shardKey(OPEN, name) }),
    ...(undismissed.length < discrepancies.length && { timeKey: DISMISSED }),
  };
}

export interface Indexed extends Key {
  /** Where it stands in the index. */
  readonly order: string;
}

export function discrepancyIndex(table: Table) {
  async function* merged(queries: ReturnType<typeof between>[], limit: number): AsyncGenerator<Indexed> {
    const sources = queries.map((query) => table.each<{ webhookId: string }>({ ...query, limit }));
    for await (const { pk, sk, webhookId } of mergeSorted(sources, (item) => item.webhookId)) {
      yield { pk, sk, order: webhookId };
    }
  }

  return {
    /** The items that have an open discrepancy once the due day of `lastOverdue` has ended. */
    open(lastOverdue: string, from: string | undefined, expected: number): AsyncGenerator<Indexed> {
      const high = `${lastOverdue}$`;
      const shards = from !== undefined && from > high ? [] : shardKeys(OPEN);
      const queries = shards.map((shard) => between('ByState', shard, from, high));
      return merged(queries, Math.ceil(expected / 4) + 2);
    },

    dismissed: (from: string | undefined, expected: number) => merged([between('ByTime', DISMISSED, from)], expected),
  };
}

export type DiscrepancyIndex = ReturnType<typeof discrepancyIndex>;
