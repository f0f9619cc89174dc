import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { wordFor } from '../../domain/values/language.ts';
import { format, words } from '../language/index.ts';
import { NO_VALUE } from '../parts/values.tsx';
import { statusNamesOf } from '../positions/status-names.ts';

/** What is wrong, in the reader's language. */
export function detailOf(discrepancy: DiscrepancyView): string {
  const { kind, subject, dueDate, status, statedStatus, receivedCents, statedCents, unreadable, reason } = discrepancy;
  const { missed, stepBack, missing, illegible, unlisted, postponed, unknownContract } = words.discrepancyDetails;
  const nameOf = (status: string | null) => wordFor(statusNamesOf(addressAt(subject)), status ?? NO_VALUE);
  if (discrepancy.lapsed) return words.discrepancyDetails.lapsed;
  switch (kind) {
    case 'MISSED':
      return missed(dueDate ? format.day(dueDate) : NO_VALUE);
    case 'STEP_BACK':
      return stepBack(nameOf(statedStatus), nameOf(status));
    case 'UNREADABLE':
      return (unreadable ?? [])
        .map(({ field, value }) => (value === null ? missing(field) : illegible(field, value)))
        .join(' ');
    case 'UNLISTED':
      return unlisted;
    case 'POSTPONED':
      return postponed(dueDate ? format.day(dueDate) : NO_VALUE);
    case 'UNKNOWN_CONTRACT':
      return unknownContract;
    case 'UNCOVERED':
      return words.discrepancyDetails.uncovered(format.money(statedCents ?? 0));
    case 'DROPPED':
    case 'INCONSISTENT':
      return reason
        ? words.discrepancyReasons[reason](format.money(receivedCents ?? 0), format.money(statedCents ?? 0))
        : NO_VALUE;
  }
}
