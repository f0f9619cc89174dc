import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { clipped, inert, money } from '../../domain/values/shown.ts';
import type { DigestWords } from './words.ts';

// The e-mail is plain text, with Brazil's dates and amounts in either language.

/** Enough to act on, and few enough for a message of SNS. */
export const MOST_ITEMS = 10;

export const LONGEST_QUOTE = 120;

/** A sender's text. A mail program makes a link of whatever looks like an address, so each sign of one is put in brackets. */
export function quoted(text: string): string {
  return `"${inert(clipped(text, LONGEST_QUOTE)).replace(/[.。．｡](?=[\p{L}\d]{2}|\d)|[:@](?=\S)|\\(?=\\)/gu, '[$&]')}"`;
}

/** A title, and below it the first of `count` items. */
export function listed(title: string, items: readonly string[], words: DigestWords, count = items.length): string {
  const shown = items.slice(0, MOST_ITEMS);
  const rest = count > shown.length ? [words.more(count - shown.length)] : [];
  return [title, ...shown, ...rest].join('\n  ');
}

/** The same with the count in its title. */
export const counted = (title: string, items: readonly string[], words: DigestWords, count = items.length) =>
  listed(`${title}: ${count}`, items, words, count);

/** Amounts by label. A label is ours, such as a UR's path or a CNPJ, and a name is the sender's. */
export class Section {
  private readonly items = new Map<string | null, { name: string | null; cents: number }>();

  /** The label is null for the money that has no acquirer. */
  add(label: string | null, name: string | null, cents: number): void {
    this.items.set(label, { name, cents: cents + (this.items.get(label)?.cents ?? 0) });
  }

  get count(): number {
    return this.items.size;
  }

  /** The largest items, under their total or, with `by` as 'count', under their number. */
  text(title: string, words: DigestWords, by: 'total' | 'count' = 'total'): string {
    const largest = [...this.items].sort(([, a], [, b]) => Math.abs(b.cents) - Math.abs(a.cents)).slice(0, MOST_ITEMS);
    const lines = largest.map(([label, { name, cents }]) =>
      [money(cents).padStart(16), label ?? words.noAcquirer, name && quoted(name)].filter(Boolean).join('  '),
    );
    const figure = by === 'total' ? money(receivedIn([...this.items.values()])) : this.count;
    return listed(`${title}: ${figure}`, lines, words, this.count);
  }
}
