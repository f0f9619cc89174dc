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

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** The same for items as they come, the first chunk being of a size of its own. */
export async function* chunksFrom<T>(items: AsyncIterable<T>, first: number, then = first): AsyncGenerator<T[]> {
  let [chunk, size]: [T[], number] = [[], first];
  for await (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    [chunk, size] = [[], then];
  }
  if (chunk.length > 0) yield chunk;
}

/** Chunks of at most `count` items and `bytes` in all. An item that is larger than that goes alone. */
export function* chunksWithin<T>(items: Iterable<T>, count: number, bytes: number, sizeOf: (item: T) => number) {
  let [chunk, used]: [T[], number] = [[], 0];
  for (const item of items) {
    const size = sizeOf(item);
    if (chunk.length === count || (chunk.length > 0 && used + size > bytes)) {
      yield chunk;
      [chunk, used] = [[], 0];
    }
    chunk.push(item);
    used += size;
  }
  if (chunk.length > 0) yield chunk;
}

/** Whether a value passes a filter. A filter that was not given passes any. */
export const allows = <T>(wanted: T | undefined, actual: T | null | undefined): boolean =>
  wanted === undefined || wanted === actual;

/** Writes each text once, and names it by its number in a list. */
export function textList() {
  const numbers = new Map<string | null, number>();
  return {
    numberOf: (text: string | null | undefined): number =>
      numbers.get(text ?? null) ?? numbers.set(text ?? null, numbers.size).size - 1,
    all: (): (string | null)[] => [...numbers.keys()],
  };
}

/** For work that is slow, and is asked about few distinct texts, such as the days of a book. */
export function remembered<T>(valueFor: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, valueFor(key));
    return known.get(key) as T;
  };
}

/** The records that nobody has taken back. */
export const notVoid = <T extends { voided: object | null }>(all: readonly T[]) => all.filter(({ voided }) => !voided);
