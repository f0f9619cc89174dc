import type { StepOrigin } from './payments.ts';

// As objects, a year of daily changes to 4,000 URs would fill a function's memory. So the middle of a long timeline of terms
// is held as text, which never changes again.

const STEPS_PER_RUN = 32;

/**
 * Some steps as JSON: when and by what each was made, which the URs of a list have in common, and what it says.
 * A step that changes only the amount says only that.
 */
export type TermsRun = readonly [origins: string, terms: string];

/** What a UR is worth from one day on, when it is due, and whether its contract holds it. */
export interface TermsStep extends StepOrigin {
  readonly day: string;
  readonly dueDate: string | null;
  readonly amountCents: number | null;
  readonly isHeld: boolean;
}

export interface TermsTimeline {
  /** In order of day. */
  readonly termsLine: readonly TermsStep[];
  /** The steps that a long timeline has between its first and its second. */
  readonly earlierTerms?: readonly TermsRun[];
}

/** A list's URs get their runs one after another, and so can share one text in memory. */
let lastOrigins = '';

/** Moves a run out of a timeline that is long enough. Its first step and its last stay. */
export function withRunTakenOut({ termsLine, earlierTerms }: TermsTimeline): TermsTimeline {
  if (termsLine.length < STEPS_PER_RUN + 2) return { termsLine, earlierTerms };

  const run = termsLine.slice(1, 1 + STEPS_PER_RUN);
  const origins = JSON.stringify(run.map(({ day, webhookId, acceptedAt }) => [day, webhookId, acceptedAt]));
  if (origins !== lastOrigins) lastOrigins = origins;
  const terms = JSON.stringify(
    run.map(({ amountCents, dueDate, isHeld }, place) =>
      dueDate === run[place - 1]?.dueDate && isHeld === run[place - 1]?.isHeld
        ? amountCents
        : [amountCents, dueDate, isHeld],
    ),
  );
  return {
    termsLine: termsLine.toSpliced(1, STEPS_PER_RUN),
    earlierTerms: [...(earlierTerms ?? []), [lastOrigins, terms]],
  };
}

function stepsInRun([origins, terms]: TermsRun): TermsStep[] {
  const said: (number | null | [number | null, string | null, boolean])[] = JSON.parse(terms);
  let [amountCents, dueDate, isHeld]: [number | null, string | null, boolean] = [null, null, true];
  return (JSON.parse(origins) as [string, string, string | null][]).map(([day, webhookId, acceptedAt], place) => {
    const own = said[place] ?? null;
    if (Array.isArray(own)) [amountCents, dueDate, isHeld] = own;
    else amountCents = own;
    return { webhookId, acceptedAt: acceptedAt ?? undefined, day, dueDate, amountCents, isHeld };
  });
}

export const allTermsStepsOf = ({ termsLine, earlierTerms }: TermsTimeline): readonly TermsStep[] =>
  earlierTerms ? termsLine.toSpliced(1, 0, ...earlierTerms.flatMap(stepsInRun)) : termsLine;
