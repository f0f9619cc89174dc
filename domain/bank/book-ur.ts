import { type BookRow, urOf } from '../book/row.ts';
import { lastDayOf } from '../book/summary.ts';
import { outstandingOf, paymentsOf } from '../positions/rules/journal.ts';
import type { Payment } from '../positions/rules/payments.ts';
import type { Parties } from '../positions/view.ts';
import { addDays, dueDayOf } from '../values/calendar.ts';
import { companyOf } from '../values/ids.ts';
import { later } from '../values/lists.ts';
import { shortNameOf } from './acquirers.ts';
import type { Known } from './kinds.ts';

/** What the bank's days need of one UR. Undefined for a UR that no webhook names any more. */
export function bookUrOf(contractId: string, row: BookRow) {
  const [first, figures] = [row.steps[0], row.steps.at(-1)];
  if (!first || !figures) return undefined;
  const [dueDay, payments] = [figures.dueDate && dueDayOf(figures.dueDate), paymentsOf(row.steps)];
  return { ...urOf(contractId, row), figures, firstDay: first.day, lastDay: lastDayOf(row), dueDay, payments };
}

/** `figures` are as they stand now, and `firstDay` is when it came into the book. */
export type BookUr = Readonly<NonNullable<ReturnType<typeof bookUrOf>>>;

export type BookPayment = Payment & { readonly ur: BookUr };

/** What a UR could still be paid. A released one may be paid all the same. */
export function lackOf({ figures }: BookUr): number {
  return figures.status === 'SETTLED' || figures.status === 'CANCELLED' ? 0 : (outstandingOf(figures) ?? 0);
}

/** For how long after its last UR an acquirer or a merchant is still known by its CNPJ. */
export const KNOWN_FOR_DAYS = 31;

/** The acquirers and the merchants of the book, each with the last day of its last UR. */
export class BookParties {
  private readonly acquirers = new Map<string, string>();
  private readonly merchants = new Map<string, string>();
  private readonly merchantNames = new Map<string, string>();
  private readonly acquirerNames = new Map<string, string>();

  add({ acquirer, acquirerName, merchant, merchantName }: Parties, lastDay: string): void {
    if (acquirer) this.acquirers.set(acquirer, later(lastDay, this.acquirers.get(acquirer) ?? ''));
    if (merchant) this.merchants.set(merchant, later(lastDay, this.merchants.get(merchant) ?? ''));
    if (merchant && merchantName) this.merchantNames.set(merchant, merchantName);
    if (acquirer && acquirerName && !this.acquirerNames.has(acquirer)) this.acquirerNames.set(acquirer, acquirerName);
  }

  knownOn(day: string): Known {
    const since = addDays(day, -KNOWN_FOR_DAYS);
    const liveIn = (lastDays: Map<string, string>) =>
      lastDays.keys().filter((cnpj) => (lastDays.get(cnpj) ?? '') >= since);
    return { acquirers: new Set(liveIn(this.acquirers)), merchants: new Set(liveIn(this.merchants).map(companyOf)) };
  }

  /** The name of one of a company's branches. */
  merchantName(company: string | null): string | null {
    return (company && this.merchantNames.entries().find(([cnpj]) => cnpj.startsWith(company))?.[1]) ?? null;
  }

  /** The name that the book has, or else the one that banks use. */
  acquirerName(cnpj: string | null): string | null {
    return cnpj && (this.acquirerNames.get(cnpj) ?? shortNameOf(cnpj) ?? null);
  }
}
