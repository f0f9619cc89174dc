/** Writes each text once, and names it by its place in a list. */
export function textList() {
  const places = new Map<string | null, number>();
  return {
    placeOf: (text: string | null | undefined): number =>
      places.get(text ?? null) ?? places.set(text ?? null, places.size).size - 1,
    all: (): (string | null)[] => [...places.keys()],
  };
}
