// A close takes many requests. Its sheets tie only if the book stood still meanwhile.

export class DoesNotTie extends Error {}

/** Whole cents under each name. A name that is absent counts as 0. */
export class Sums extends Map<string, number> {
  add(name: string, cents: number): void {
    this.set(name, (this.get(name) ?? 0) + cents);
  }
}

export function tie(what: string, one: number, other: number): void {
  if (one !== other) throw new DoesNotTie(`${what}: ${one} against ${other}`);
}

export function tieEach(what: string, one: Sums, other: Sums): void {
  for (const name of new Set([...one.keys(), ...other.keys()])) {
    tie(`${what}, ${name}`, one.get(name) ?? 0, other.get(name) ?? 0);
  }
}
