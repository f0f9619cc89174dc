export interface SectionLine {
  /** Ours, such as a UR's path or a CNPJ. Null for the money that has no acquirer. */
  readonly label: string | null;
  /** The sender's. */
  readonly name: string | null;
  readonly cents: number;
}

/** Enough to act on, and few enough for a message of SNS. */
export const MOST_LINES = 10;

/** One part of the digest: amounts by label. */
export class Section {
  private readonly lines = new Map<string | null, SectionLine>();

  add(label: string | null, name: string | null, cents: number): void {
    this.lines.set(label, { label, name, cents: cents + (this.lines.get(label)?.cents ?? 0) });
  }

  get count(): number {
    return this.lines.size;
  }

  get cents(): number {
    return this.lines.values().reduce((sum, { cents }) => sum + cents, 0);
  }

  get largest(): SectionLine[] {
    return [...this.lines.values()].sort((a, b) => Math.abs(b.cents) - Math.abs(a.cents)).slice(0, MOST_LINES);
  }
}
