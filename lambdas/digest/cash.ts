import type { UrEvent } from '../../domain/history/api.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { compare } from '../../domain/values/sorted.ts';
import type { Window } from './window.ts';

// An e-mail gives all the cash of the days since the last one, and what has changed in the days before those.

interface DatedCents {
  readonly day: string;
  readonly cents: number;
}

/** By how much a UR's payments on a day have changed or, apart from those, its reversals. */
export interface CashChange extends DatedCents {
  readonly isReversal: boolean;
}

/** What one event did to its UR's cash, less what the last e-mail has told. */
export function untoldCashIn({ time, data }: UrEvent, { since, lastBankingDay }: Window): CashChange[] {
  const changes = (payments: readonly DatedCents[], sign: 1 | -1) =>
    payments.map(({ day, cents }) => ({ day, cents: sign * cents, isReversal: cents < 0 }));
  const { payments, previousPayments, receivedCents, previousReceivedCents } = data;
  // An event of 0.3.0 says how much, and not for which day.
  const undated = { day: dayInSaoPaulo(Date.parse(time)), cents: (receivedCents ?? 0) - (previousReceivedCents ?? 0) };
  const all =
    payments && previousPayments ? [...changes(payments, 1), ...changes(previousPayments, -1)] : changes([undated], 1);
  return all.filter(({ day }) => Date.parse(time) >= since || day >= lastBankingDay);
}

/** One for each day and kind, oldest first. */
export function netOf(changes: readonly CashChange[]): CashChange[] {
  const groups = Map.groupBy(changes, ({ day, isReversal }) => `${day} ${isReversal}`).values();
  const sums = Array.from(groups, (all) => ({ ...(all[0] as CashChange), cents: receivedIn(all) }));
  return sums.filter(({ cents }) => cents !== 0).sort((a, b) => compare(a.day, b.day));
}

/** Sorts out a UR's net changes. What one day has lost and another has gained is a move. Today's cash is tomorrow's news. */
export function cashNewsOf(changes: readonly CashChange[], { lastBankingDay, today }: Window) {
  const left = changes.map((change) => ({ ...change }));
  const payments = left.filter(({ isReversal }) => !isReversal);
  const moved: (DatedCents & { readonly from: string })[] = [];
  for (const from of payments) {
    for (const to of payments) {
      const cents = Math.min(-from.cents, to.cents);
      if (cents <= 0) continue;
      moved.push({ from: from.day, day: to.day, cents });
      from.cents += cents;
      to.cents -= cents;
    }
  }
  return {
    received: changes.filter(({ day }) => lastBankingDay <= day && day < today),
    moved,
    backdated: left.filter(({ day, cents }) => cents > 0 && day < lastBankingDay),
    takenBack: left.filter(({ day, cents }) => cents < 0 && day < today),
  };
}
