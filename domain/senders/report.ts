import { contractAt, pathOf } from '../positions/address.ts';
import type { Notice, ReportDetails } from '../positions/notice.ts';
import { receivedIn } from '../positions/rules/payments.ts';
import type { UrStatus } from '../positions/statuses.ts';

export const REPORT_ACTION = 'REPORT_UR';

/** What an operator says of one UR. */
export interface Report extends Omit<ReportDetails, 'seenCents'> {
  readonly contractId: string;
  readonly urId: string;
  readonly status: UrStatus;
  readonly receivedCents?: number;
}

export const subjectOfReport = ({ contractId, urId }: Pick<Report, 'contractId' | 'urId'>): string =>
  pathOf({ collection: 'contracts', id: contractId, urId });

/** The body of a record that a report made. No sender writes one, and no profile bears on it. */
export interface ReportBody extends Report, Pick<ReportDetails, 'seenCents'> {
  /** If the contract had a notification whose time of change was still to come, that time. The report ranks after it. */
  readonly ranksAfter?: number;
}

/** Above any sender's, so that a report comes last among those of one instant. */
const LAST_SEQUENCE = 999_999_999_999_999;

/** A report reads as a type 3 that states a status, and none of the UR's own fields. */
export function readReport(body: ReportBody): Notice {
  const { contractId, urId, status, on, payments, payer, writtenOff, seenCents, ranksAfter } = body;
  const receivedCents = payments ? receivedIn(payments) : body.receivedCents;
  return {
    resource: contractAt(contractId),
    urs: [{ id: urId, kind: 'partial', status, data: '{}', terms: { receivedCents } }],
    isCompleteList: false,
    report: { on, payments, payer, writtenOff, seenCents },
    ...(ranksAfter !== undefined && { changedAt: ranksAfter, sequence: LAST_SEQUENCE }),
  };
}
