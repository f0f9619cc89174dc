/** By code unit, which for the ASCII of our keys is DynamoDB's order too. */
export function compare<T extends string | number>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}

/** The later of two ids, times or ranks. */
export const later = (a: string, b: string): string => (compare(a, b) > 0 ? a : b);

/** As `compare`, with null last in either direction. */
export function compareNullsLast<T extends string | number>(a: T | null, b: T | null, descending = false): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return descending ? compare(b, a) : compare(a, b);
}

/** Merges sources that are each in order of key, and reads from one only when its next item is needed. */
export async function* mergeSorted<T>(
  sources: AsyncIterator<T>[],
  keyOf: (item: T) => string,
  descending = false,
): AsyncGenerator<T> {
  const advance = async (source: AsyncIterator<T>) => {
    const next = await source.next();
    return next.done ? [] : [{ source, item: next.value, key: keyOf(next.value) }];
  };
  const heads = (await Promise.all(sources.map(advance))).flat();
  while (heads.length > 0) {
    const first = heads.reduce((next, head) => (compare(head.key, next.key) === (descending ? 1 : -1) ? head : next));
    yield first.item;
    heads.splice(heads.indexOf(first), 1, ...(await advance(first.source)));
  }
}
