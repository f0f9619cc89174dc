import { compare } from '../../values/lists.ts';
import { type DaySource, ENTRY_FIGURES } from '../statuses.ts';
import type { Payment, StepOrigin } from './payments.ts';

/** All that decides a UR's standing and its share of each total. A date or an amount that cannot be read is null. */
export interface Figures {
  readonly status: string | null;
  readonly dueDate: string | null;
  readonly amountCents: number | null;
  readonly receivedCents: number | null;
  /** It is not settled, and is no longer expected to be. */
  readonly released: boolean;
  /** An operator has given it up as lost. */
  readonly writtenOff?: true;
}

/** A UR's figures from one day on, and the webhook that made them so. */
export interface Step extends Figures, StepOrigin {
  readonly day: string;
  /** For a step that is a payment. */
  readonly dayFrom?: DaySource;
  readonly payer?: 'MERCHANT';
}

export type Movements = Record<(typeof ENTRY_FIGURES)[number], number>;

/** A step that moves money. */
export interface Entry extends Movements {
  readonly step: Step;
  /** Its place among the UR's steps. */
  readonly number: number;
}

/** Amount less received, if that is above 0. Null if the amount is unknown. */
export function outstandingOf({ amountCents, receivedCents }: Figures): number | null {
  return amountCents === null ? null : Math.max(0, amountCents - (receivedCents ?? 0));
}

/** What is still expected of a UR. */
export const owedOn = (figures: Figures): number | null =>
  figures.status === 'SETTLED' || figures.released ? 0 : outstandingOf(figures);

/** The payments among some steps. */
export function paymentsOf(steps: readonly Step[]): Payment[] {
  return steps.flatMap(({ day, dayFrom, payer, receivedCents }, index) =>
    dayFrom ? { day, cents: (receivedCents ?? 0) - (steps[index - 1]?.receivedCents ?? 0), dayFrom, payer } : [],
  );
}

const NO_BALANCES = { amount: 0, received: 0, short: 0, released: 0, writtenOff: 0, excess: 0 };

function balancesOf(figures: Figures): typeof NO_BALANCES {
  const [amount, received] = [figures.amountCents ?? 0, figures.receivedCents ?? 0];
  const unpaid = Math.max(0, amount - received);
  return {
    amount,
    received,
    short: figures.status === 'SETTLED' ? unpaid : 0,
    released: figures.released ? unpaid : 0,
    writtenOff: figures.writtenOff ? unpaid : 0,
    excess: Math.max(0, received - amount),
  };
}

/** The difference that each step makes. Until a UR is first in the book or first receives money, it makes none. */
export function entriesOf(steps: readonly Step[]): Entry[] {
  const entries: Entry[] = [];
  let before = NO_BALANCES;
  let hadAmount = false;
  for (const [number, step] of steps.entries()) {
    if (before === NO_BALANCES && step.released && !step.receivedCents) continue;
    const after = balancesOf(step);
    const change = after.amount - before.amount;
    const entry = {
      step,
      number,
      addedCents: hadAmount ? 0 : change,
      raisedCents: hadAmount ? Math.max(0, change) : 0,
      reducedCents: Math.max(0, -change),
      receivedCents: after.received - before.received,
      shortCents: after.short - before.short,
      releasedCents: after.released - before.released,
      excessCents: after.excess - before.excess,
      boughtBackCents: step.payer ? after.received - before.received : 0,
      writtenOffCents: after.writtenOff - before.writtenOff,
    };
    if (movesMoney(entry)) entries.push(entry);
    hadAmount ||= after.amount > 0;
    before = after;
  }
  return entries;
}

const movesMoney = (movements: Movements): boolean => ENTRY_FIGURES.some((name) => movements[name] !== 0);

export const noMovements = (): Movements => ({
  addedCents: 0,
  raisedCents: 0,
  reducedCents: 0,
  receivedCents: 0,
  shortCents: 0,
  releasedCents: 0,
  excessCents: 0,
  boughtBackCents: 0,
  writtenOffCents: 0,
});

/** What some movements do to what is owed. */
export function owedBy(moved: Movements): number {
  const { addedCents, raisedCents, reducedCents, receivedCents, shortCents, releasedCents, excessCents } = moved;
  return addedCents + raisedCents - reducedCents - receivedCents - shortCents - releasedCents + excessCents;
}

/** Two versions of a UR's journal. */
export type Versions = readonly [before: readonly Step[], after: readonly Step[]];

/** How the later versions of some journals differ from the earlier, in order of each day or month in which they do. */
export function differenceBy(period: 'day' | 'month', journals: Iterable<Versions>): [period: string, Movements][] {
  const periods = new Map<string, Movements>();
  function add(steps: readonly Step[], sign: 1 | -1): void {
    for (const entry of entriesOf(steps)) {
      const key = period === 'day' ? entry.step.day : entry.step.day.slice(0, 7);
      const sums = periods.get(key) ?? noMovements();
      for (const name of ENTRY_FIGURES) sums[name] += sign * entry[name];
      periods.set(key, sums);
    }
  }
  for (const [before, after] of journals) {
    add(after, 1);
    add(before, -1);
  }
  return [...periods].filter(([, sums]) => movesMoney(sums)).sort(([a], [b]) => compare(a, b));
}

/** Adds some movements to a sum. Reports do this for every entry, so the names are written out. */
export function addTo(sums: Movements, moved: Movements): void {
  sums.addedCents += moved.addedCents;
  sums.raisedCents += moved.raisedCents;
  sums.reducedCents += moved.reducedCents;
  sums.receivedCents += moved.receivedCents;
  sums.shortCents += moved.shortCents;
  sums.releasedCents += moved.releasedCents;
  sums.excessCents += moved.excessCents;
  sums.boughtBackCents += moved.boughtBackCents;
  sums.writtenOffCents += moved.writtenOffCents;
}
