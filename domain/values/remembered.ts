/** For work that is slow, and is asked about few distinct texts, such as the days of a book. */
export function remembered<T>(valueFor: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, valueFor(key));
    return known.get(key) as T;
  };
}
