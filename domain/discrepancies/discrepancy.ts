import { type Address, pathOf } from '../positions/address.ts';
import { discrepancyIdOf, type HeldFigures, type StoredDiscrepancy } from '../positions/discrepancy.ts';
import type { Discrepancy } from '../positions/rules/discrepancies.ts';
import type { Step } from '../positions/rules/journal.ts';
import { type Parties, partiesIn } from '../positions/view.ts';
import { addDays, dueDayOf } from '../values/calendar.ts';
import { quoted } from '../values/fields.ts';
import { parseInstant } from '../values/instant.ts';

const reais = (cents: number | null | undefined) => `R$ ${((cents ?? 0) / 100).toFixed(2)}`;

function detailOf(
  { kind, reason, cause, amountCents, statedStatus, statedCents, sameAs = '' }: StoredDiscrepancy,
  held: HeldFigures,
): string {
  switch (reason ?? kind) {
    case 'MISSED':
      return `was due on ${cause}, and no notification since then says whether it was paid`;
    case 'STEP_BACK':
      return `${quoted(statedStatus ?? '')} arrived after ${quoted(held.status ?? '')}`;
    case 'UNLISTED':
      return "a type 3 or a report names it, and none of its contract's lists has";
    case 'LEFT_LIST':
      return `left its contract's list on ${cause}, while it was owed`;
    case 'CONTRACT_CANCELLED':
      return `was still owed when its contract was cancelled, and has been released since ${cause}`;
    case 'OVERPAID':
      return `received ${reais(amountCents)} more than its amount`;
    case 'NOTHING_RECEIVED':
      return `is ${quoted(held.status ?? '')} with nothing received`;
    case 'OTHER_AMOUNT':
      return `has received ${reais(held.receivedCents)}, and a notification says ${reais(statedCents)}`;
    case 'OTHER_STATUS':
      return `is ${quoted(held.status ?? '')} by an operator's word, and VeFlow's API says ${quoted(statedStatus ?? '')}`;
    case 'CONTRACT_SETTLED':
      return 'is still owed, though its contract is settled';
    case 'DUPLICATE':
      return `has the same data as the UR ${quoted(sameAs)}, so its money may count twice`;
    case 'POSTPONED':
      return `was due on ${cause}, and was put off to ${held.dueDate} while it was overdue or unpaid`;
    case 'UNCOVERED':
      return `has ${reais(statedCents)} constituted, which is ${reais(amountCents)} less than it is owed`;
    case 'UNKNOWN_CONTRACT':
      return 'only type 3s have named it, so its other URs are missing';
    default:
      return cause;
  }
}

/** When it was found or, if that is later, when the due day that it waited for ended. */
function openedAt({ foundAt, opensAfter }: StoredDiscrepancy): number {
  return Math.max(foundAt, (opensAfter && parseInstant(addDays(dueDayOf(opensAfter), 1))) || 0);
}

/** A discrepancy as the routes show it. */
export function presentDiscrepancy(address: Address, found: StoredDiscrepancy, now: HeldFigures & Partial<Parties>) {
  const { dismissal } = found;
  const held = dismissal?.was?.held ?? now;
  const isForgotten = dismissal?.lapsed && !dismissal.was;
  return {
    id: dismissal?.discrepancyId ?? discrepancyIdOf(address, found),
    kind: found.kind,
    subject: pathOf(address),
    detail: isForgotten ? 'was dismissed, and its cause has gone' : detailOf(found, held),
    amountCents: found.amountCents,
    webhookId: found.webhookId ?? null,
    since: new Date(openedAt(found)).toISOString(),
    dismissal: dismissal
      ? { reason: dismissal.reason, by: dismissal.by, byName: dismissal.byName, at: dismissal.at }
      : null,
    lapsed: dismissal?.lapsed ?? false,
    reason: found.reason ?? null,
    ...partiesIn(now),
    status: held.status,
    dueDate: held.dueDate ?? null,
    dueDay: held.dueDate ? dueDayOf(held.dueDate) : null,
    receivedCents: held.receivedCents ?? null,
    statedStatus: found.statedStatus ?? null,
    statedOn: found.statedOn ?? null,
    statedCents: found.statedCents ?? null,
    unreadable: found.unreadable ? [...found.unreadable] : null,
  };
}

export type ShownDiscrepancy = ReturnType<typeof presentDiscrepancy>;

/**
 * Whether a discrepancy could change a month's figures. `steps` are its UR's, and a contract's own has none.
 * One that is about a later day cannot, and nor can one whose UR was finished before the month began.
 */
export function bearsOn(
  { from, to }: { from: string; to: string },
  discrepancy: Discrepancy,
  steps: readonly Step[],
): boolean {
  const { kind, cause, statedOn = '' } = discrepancy;
  if (kind === 'UNKNOWN_CONTRACT') return true;
  // An earlier release kept only the dismissal of a discrepancy that had closed.
  if (cause === '') return false;
  switch (kind) {
    case 'STEP_BACK':
    case 'UNCOVERED':
      return statedOn <= to;
    case 'MISSED':
    case 'POSTPONED':
      return dueDayOf(cause) <= to;
    case 'DROPPED':
      return cause <= to;
    default: {
      const [first, last] = [steps[0], steps.at(-1)];
      const paidOn = steps.findLast(({ dayFrom }) => dayFrom)?.day;
      const wasFinishedBefore = last && last.day < from && (last.status === 'SETTLED' || last.released);
      const day = kind === 'INCONSISTENT' ? (paidOn ?? last?.day) : first?.day;
      return day !== undefined && day <= to && !wasFinishedBefore;
    }
  }
}
