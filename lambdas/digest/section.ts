export interface SectionItem {
  /** Ours, such as a UR's path or a CNPJ. Null for the money that has no acquirer. */
  readonly label: string | null;
  /** The sender's. */
  readonly name: string | null;
  readonly cents: number;
}

/** Enough to act on, and few enough for a message of SNS. */
export const MOST_ITEMS = 10;

/** One part of the digest: amounts by label. */
export class Section {
  private readonly items = new Map<string | null, SectionItem>();

  add(label: string | null, name: string | null, cents: number): void {
    this.items.set(label, { label, name, cents: cents + (this.items.get(label)?.cents ?? 0) });
  }

  get count(): number {
    return this.items.size;
  }

  get cents(): number {
    return this.items.values().reduce((sum, { cents }) => sum + cents, 0);
  }

  get largest(): SectionItem[] {
    return [...this.items.values()].sort((a, b) => Math.abs(b.cents) - Math.abs(a.cents)).slice(0, MOST_ITEMS);
  }
}
