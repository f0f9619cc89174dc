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
