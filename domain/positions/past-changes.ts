import { differenceBy, type Movements, noMovements, type Step, type Versions } from './rules/journal.ts';
import { haveSameFigures } from './rules/timeline.ts';
import type { RestatementCause } from './statuses.ts';
import type { Parties } from './view.ts';

/** How the entries of a month that was already over have changed. */
type RestatedMonth = Movements & { readonly month: string };

/** A change to what a UR shows for months that were already over. It explains why a kept close no longer holds. */
export interface PastChange {
  readonly at: string;
  /** The first month that it bears on. A change that 0.3.0 or its upgrade noted has none, and no close counts it. */
  readonly from?: string;
  /** The months whose sums it changed. A new acquirer, for example, changes none. */
  readonly restated?: readonly RestatedMonth[];
  readonly cause: RestatementCause;
  readonly webhookId?: string;
  /** The operator, if one caused it. */
  readonly by?: string;
  readonly byName?: string;
  readonly reason?: string;
}

export interface WithPastChanges {
  /** Oldest first. */
  readonly pastChanges?: readonly PastChange[];
}

/** One month of one change. */
export type Restatement = RestatedMonth & Pick<PastChange, 'at' | 'cause' | 'webhookId'>;

export const restatementsOf = ({ pastChanges = [] }: WithPastChanges): Restatement[] =>
  pastChanges.flatMap(({ restated = [], at, cause, webhookId }) =>
    restated.map((month) => ({ ...noMovements(), ...month, at, cause, webhookId })),
  );

/** The changes that a kept close counts, and gives as the causes of what differs from it. */
export const causesOf = ({ pastChanges = [] }: WithPastChanges) =>
  pastChanges.flatMap(({ from, restated: _, ...change }) => (from ? { ...change, from } : []));

/** Formats 3 and 4 stored restatements in a list of their own. This puts each into the change that made it. */
export function withRestatementsJoined<Stored extends WithPastChanges>(
  stored: Stored & { restatements?: readonly Restatement[] },
): Stored {
  if (!stored.restatements) return stored;
  const changes = [...(stored.pastChanges ?? [])];
  const earlier: PastChange[] = [];
  for (const { at, cause, webhookId, ...month } of stored.restatements) {
    const index = changes.findIndex((one) => one.at === at && one.cause === cause && one.webhookId === webhookId);
    const change = changes[index];
    if (change) changes[index] = { ...change, restated: [...(change.restated ?? []), month] };
    else earlier.push({ at, cause, webhookId, restated: [month] });
  }
  return { ...stored, restatements: undefined, pastChanges: [...earlier, ...changes] };
}

export const restatedBefore = (thisMonth: string, versions: Versions): RestatedMonth[] =>
  differenceBy('month', [versions]).flatMap(([month, movements]) => (month < thisMonth ? { ...movements, month } : []));

type Version = { readonly steps: readonly Step[]; readonly parties: Partial<Parties> };

const PARTIES = ['merchant', 'acquirer', 'scheme'] as const;

/** The first day on which two versions of a UR differ. Its parties are the same on all of its days. */
function firstChangedDay(before: Version, after: Version): string | undefined {
  const hasSameParties = PARTIES.every((name) => (before.parties[name] ?? null) === (after.parties[name] ?? null));
  const isSameStep = (a?: Step, b?: Step) => a && b && a.day === b.day && a.payer === b.payer && haveSameFigures(a, b);
  let place = 0;
  while (hasSameParties && isSameStep(before.steps[place], after.steps[place])) place++;
  return [before.steps[place], after.steps[place]].flatMap((step) => step?.day ?? []).sort()[0];
}

/** How two versions of a UR differ before this month. Undefined if they do not. */
export function pastChangeBetween(before: Version, after: Version, thisMonth: string) {
  const from = firstChangedDay(before, after)?.slice(0, 7);
  if (!from || from >= thisMonth) return undefined;
  const restated = restatedBefore(thisMonth, [before.steps, after.steps]);
  return { from, restated: restated.length > 0 ? restated : undefined };
}
