import type { Step } from './rules/journal.ts';
import { haveSameFigures } from './rules/timeline.ts';
import type { RestatementCause } from './statuses.ts';
import type { Parties } from './view.ts';

/** A change to what a UR shows for months that were already over. It explains why a kept close no longer holds. */
export interface PastChange {
  readonly at: string;
  /** The first month that it bears on. */
  readonly from: string;
  readonly cause: RestatementCause;
  readonly webhookId?: string;
  /** The operator, if one caused it. */
  readonly by?: string;
  readonly byName?: string;
  readonly reason?: string;
}

type Version = { readonly steps: readonly Step[]; readonly parties: Partial<Parties> };

const PARTIES = ['merchant', 'acquirer', 'scheme'] as const;

/** The first day on which two versions of a UR differ. Its parties are the same on all of its days. */
export function firstChangedDay(before: Version, after: Version): string | undefined {
  const hasSameParties = PARTIES.every((name) => (before.parties[name] ?? null) === (after.parties[name] ?? null));
  const isSameStep = (a?: Step, b?: Step) => a && b && a.day === b.day && haveSameFigures(a, b);
  let place = 0;
  while (hasSameParties && isSameStep(before.steps[place], after.steps[place])) place++;
  return [before.steps[place], after.steps[place]].flatMap((step) => step?.day ?? []).sort()[0];
}
