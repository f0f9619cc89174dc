import { isSame } from '../../values/same-json.ts';
import { MOVEMENTS, type Movement } from '../statuses.ts';
import type { Statement } from './statement.ts';

/** All that decides a UR's standing and its share of each total. A date or an amount that cannot be read is null. */
export interface Figures {
  readonly status: string | null;
  readonly dueDate: string | null;
  readonly amountCents: number | null;
  readonly receivedCents: number | null;
  /** It is not settled, and is no longer expected to be. */
  readonly released: boolean;
}

/** A UR's figures from one day on, and the webhook that made them so. */
export interface Step extends Figures {
  readonly day: string;
  readonly webhookId: string;
  readonly acceptedAt?: string;
}

export type Movements = Record<Movement, number>;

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

/** The steps with one more, if the figures have changed. Money is dated by its payment, but no day goes back. */
export function withStep(
  steps: readonly Step[],
  figures: Figures,
  { statement, paidOn, acceptedAt }: { statement: Statement; paidOn: string | null; acceptedAt?: string },
): readonly Step[] {
  const last = steps.at(-1);
  if (last && isSame({ ...last, ...figures }, last)) return steps;
  const isPayment = (figures.receivedCents ?? 0) > (last?.receivedCents ?? 0);
  const own = isPayment && paidOn !== null && paidOn < statement.day ? paidOn : statement.day;
  const day = last && last.day > own ? last.day : own;
  return [...steps, { ...figures, day, webhookId: statement.webhookId, acceptedAt }];
}

const NO_BALANCES = { amount: 0, received: 0, short: 0, released: 0, excess: 0 };

function balancesOf(figures: Figures): typeof NO_BALANCES {
  const [amount, received] = [figures.amountCents ?? 0, figures.receivedCents ?? 0];
  const unpaid = Math.max(0, amount - received);
  return {
    amount,
    received,
    short: figures.status === 'SETTLED' ? unpaid : 0,
    released: figures.released ? unpaid : 0,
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
    };
    if (movesMoney(entry)) entries.push(entry);
    hadAmount ||= after.amount > 0;
    before = after;
  }
  return entries;
}

const movesMoney = (movements: Movements): boolean => MOVEMENTS.some((name) => movements[name] !== 0);

export const noMovements = (): Movements => ({
  addedCents: 0,
  raisedCents: 0,
  reducedCents: 0,
  receivedCents: 0,
  shortCents: 0,
  releasedCents: 0,
  excessCents: 0,
});

/** What some movements do to what is owed. */
export function owedBy(moved: Movements): number {
  const { addedCents, raisedCents, reducedCents, receivedCents, shortCents, releasedCents, excessCents } = moved;
  return addedCents + raisedCents - reducedCents - receivedCents - shortCents - releasedCents + excessCents;
}

/** How one version of a UR's journal differs from another, for each month in which it does. */
export function differenceByMonth(before: readonly Step[], after: readonly Step[]): [month: string, Movements][] {
  const months = new Map<string, Movements>();
  for (const [steps, sign] of [[after, 1] as const, [before, -1] as const]) {
    for (const entry of entriesOf(steps)) {
      const month = entry.step.day.slice(0, 7);
      const sums = months.get(month) ?? noMovements();
      for (const name of MOVEMENTS) sums[name] += sign * entry[name];
      months.set(month, sums);
    }
  }
  return [...months].filter(([, sums]) => movesMoney(sums));
}
