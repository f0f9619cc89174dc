import pMap from 'p-map';
import { TooMuch } from '../../domain/book/vocabulary.ts';
import type { UrEvent } from '../../domain/history/api.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { UR_EVENT_TYPES } from '../../domain/positions/event-types.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { compare } from '../../domain/values/lists.ts';
import { pt } from '../../domain/words/formats.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { type HistoryStore, orderFrom, orderThrough } from '../history/history-store.ts';
import { Section } from './text.ts';
import { startOf, type Window } from './window.ts';

// The book says on which day money moved. Only the history says when that was booked, or taken back by a void.

type Ur = UrEvent['data'];

const NO_NEWS = {
  cash: [] as CashChange[],
  shortCents: 0,
  reducedCents: 0,
  /** What it lacks, if the window left it released. */
  releasedCents: 0,
  /** Whether one of the window's events shows it held. */
  wasHeld: false,
};

/** What a window's events did to one UR in all. */
type UrNews = typeof NO_NEWS & Pick<Ur, 'acquirer' | 'acquirerName' | 'merchantName'>;

const lackOf = (amountCents: number | null, receivedCents: number | null) =>
  Math.max(0, (amountCents ?? 0) - (receivedCents ?? 0));

function newsAfter(before: UrNews | undefined, event: UrEvent, window: Window): UrNews {
  const { acquirer, acquirerName, merchantName, status, released, amountCents, receivedCents } = event.data;
  const { previousStatus, previousReceivedCents, previousAmountCents = amountCents } = event.data;
  const cash = netOf([...(before?.cash ?? []), ...untoldCashIn(event, window)]);
  const news = { ...NO_NEWS, ...before, acquirer, acquirerName, merchantName, cash };
  if (Date.parse(event.time) < window.since) return news;

  const short = status === 'SETTLED' ? lackOf(amountCents, receivedCents) : 0;
  const shortBefore = previousStatus === 'SETTLED' ? lackOf(previousAmountCents, previousReceivedCents) : 0;
  const reduced = previousAmountCents === null || amountCents === null ? 0 : previousAmountCents - amountCents;
  return {
    ...news,
    shortCents: news.shortCents + short - shortBefore,
    reducedCents: news.reducedCents + reduced,
    releasedCents: released ? lackOf(amountCents, receivedCents) : 0,
    wasHeld: news.wasHeld || !released,
  };
}

const EVENTS_EXPECTED = 4000;

/** By subject. It reads from midnight, since cash of the last banking day may have come before that day's e-mail. */
async function newsByUr(history: HistoryStore, window: Window, outOfTime: OutOfTime): Promise<Map<string, UrNews>> {
  const range = { low: orderFrom(startOf(window.lastBankingDay)), high: orderThrough(window.until - 1) };
  const byUr = new Map<string, UrNews>();
  for await (const { type, text } of history.events(undefined, range, EVENTS_EXPECTED)) {
    if (outOfTime()) throw new TooMuch('There are too many events to read in one request.');
    if (!UR_EVENT_TYPES.some((one) => one === type)) continue;
    const event: UrEvent = JSON.parse(text());
    byUr.set(event.subject, newsAfter(byUr.get(event.subject), event, window));
  }
  return byUr;
}

/** An event does not say whether its UR was released before it. */
async function wasHeldAt(history: HistoryStore, subject: string, time: number): Promise<boolean> {
  const then = await history.positionAt(addressAt(subject), time);
  return then !== undefined && !(JSON.parse(then) as Ur).released;
}

export async function newsOf(history: HistoryStore, window: Window, outOfTime: OutOfTime) {
  const [received, backdated, moved, takenBack] = [new Section(), new Section(), new Section(), new Section()];
  const [short, reduced, released] = [new Section(), new Section(), new Section()];

  async function add([subject, ur]: [string, UrNews]): Promise<void> {
    const tell = (section: Section, cents: number, ...days: string[]) => {
      const label = days.length > 0 ? `${days.map(pt.day).join(' → ')}  ${subject}` : subject;
      if (cents > 0) section.add(label, ur.merchantName ?? null, cents);
    };
    const cash = cashNewsOf(ur.cash, window);
    for (const { cents } of cash.received) received.add(ur.acquirer, ur.acquirerName ?? null, cents);
    for (const { day, cents } of cash.backdated) tell(backdated, cents, day);
    for (const { from, day, cents } of cash.moved) tell(moved, cents, from, day);
    for (const { day, cents } of cash.takenBack) tell(takenBack, -cents, day);
    tell(short, ur.shortCents);
    tell(reduced, ur.reducedCents);
    if (ur.releasedCents > 0 && (ur.wasHeld || (await wasHeldAt(history, subject, window.since - 1))))
      tell(released, ur.releasedCents);
  }
  await pMap(await newsByUr(history, window, outOfTime), add, { concurrency: 16 });
  return { received, backdated, moved, takenBack, short, reduced, released };
}

// An e-mail gives all the cash of the days since the last one, and what has changed in the days before those.

interface DatedCents {
  readonly day: string;
  readonly cents: number;
}

/** By how much a UR's payments on a day have changed or, apart from those, its reversals. */
interface CashChange extends DatedCents {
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
function netOf(changes: readonly CashChange[]): CashChange[] {
  const groups = Map.groupBy(changes, ({ day, isReversal }) => `${day} ${isReversal}`).values();
  const sums = Array.from(groups, (all) => ({ ...(all[0] as CashChange), cents: receivedIn(all) }));
  return sums.filter(({ cents }) => cents !== 0).sort((a, b) => compare(a.day, b.day));
}

/** Sorts out a UR's net changes. What one day has lost and another has gained is a move. Today's cash is tomorrow's news. */
function cashNewsOf(changes: readonly CashChange[], { lastBankingDay, today }: Window) {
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
