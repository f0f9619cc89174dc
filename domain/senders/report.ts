import type { Notice } from '../positions/notice.ts';
import type { UrStatus } from '../positions/statuses.ts';
import type { JsonObject } from '../values/json.ts';

export const REPORT_ACTION = 'REPORT_UR';

/** The body of a record that an operator's report made. No sender writes one, and no profile bears on it. */
export type Report = {
  readonly contractId: string;
  readonly urId: string;
  readonly status: UrStatus;
  readonly receivedCents?: number;
};

/** A report reads as a type 3 that states a status, and none of the UR's own fields. */
export function readReport(body: JsonObject): Notice {
  const { contractId, urId, status, receivedCents } = body as Report;
  return {
    resource: { collection: 'contracts', id: contractId },
    urs: [{ id: urId, kind: 'partial', status, data: '{}', terms: { receivedCents } }],
    isCompleteList: false,
    isReport: true,
  };
}
