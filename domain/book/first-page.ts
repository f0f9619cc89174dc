import { compareNullsLast } from '../values/lists.ts';

/** Where something stands in a sorted list: the value that it is sorted by, and then what tells it from its equals. */
export type SortKey = readonly (string | number | null)[];

/** Keeps the first `limit` of what is offered in any order, leaving out all up to `after`. */
export function firstPage<T>(limit: number, after: SortKey | undefined, descending = false) {
  function order(a: SortKey, b: SortKey): number {
    for (const [index, value] of a.entries()) {
      const verdict = compareNullsLast(value, b[index] ?? null, descending && index === 0);
      if (verdict !== 0) return verdict;
    }
    return 0;
  }

  let found: { key: SortKey; value: T }[] = [];
  /** Nothing that sorts after this can be on the page. */
  let bound: SortKey | undefined;
  function trim(): void {
    found = found.sort((a, b) => order(a.key, b.key)).slice(0, limit + 1);
    bound = found[limit]?.key;
  }

  return {
    offer(key: SortKey, value: T): void {
      if ((after && order(key, after) <= 0) || (bound && order(key, bound) > 0)) return;
      if (found.push({ key, value }) > 4 * limit) trim();
    },

    /** Whether it is full of what sorts before a key. */
    isFullBefore: (key: SortKey): boolean => found.filter((one) => order(one.key, key) < 0).length > limit,

    /** `next` is where to go on from, if there are more. `unread` is where those begin that may not have been offered. */
    result(unread?: SortKey) {
      trim();
      if (unread) found = found.filter(({ key }) => order(key, unread) < 0);
      return { found: found.slice(0, limit), next: found.length > limit ? found[limit - 1]?.key : unread };
    },
  };
}
