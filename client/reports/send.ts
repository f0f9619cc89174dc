import pMap from 'p-map';
import type { ChangesView } from '../../domain/operations/api.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import { together } from '../months.ts';
import { ApiError, type OperatorClient, type Posted } from '../operator-client.ts';
import { positionAt } from '../reads.ts';

// Any number of reports, as the requests that the API takes. It runs in a browser too.

const REPORTS_IN_A_REQUEST = 1000;

export interface Tried extends ChangesView {
  /** Each has the revision that it was tried on, so it is refused if its UR changes before it is sent. */
  readonly seen: SeenReport[];
  /** Why each of those that would be refused would be, by its place among the reports. */
  readonly refused: Map<number, string>;
}

const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && [400, 404, 409, 422].includes(error.status);

/** What the reports would change. It stores nothing. One that has no revision is given its UR's. */
export async function tryReports(
  api: OperatorClient,
  reports: readonly (UrReport | SeenReport)[],
  reason: string,
): Promise<Tried> {
  const refused = new Map<number, string>();
  async function withRevision(report: UrReport | SeenReport, place: number) {
    if ('revision' in report) return [{ place, report }];
    try {
      const { revision } = await positionAt(api, { collection: 'contracts', id: report.contractId, urId: report.urId });
      return [{ place, report: { ...report, revision } }];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refused.set(place, error.message);
      return [];
    }
  }
  const held = (await pMap(reports, withRevision, { concurrency: 8 })).flat();

  /** A refusal names only its first few reports, so a request that is refused is halved until each has its cause. */
  async function tryOut(some: typeof held): Promise<ChangesView[]> {
    try {
      return [await api.dryRun('/reports', { body: { reason, reports: some.map(({ report }) => report) } })];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (some.length > 1) return inTurn(chunksOf(some, Math.ceil(some.length / 2)));
      for (const { place } of some) refused.set(place, error.message);
      return [];
    }
  }
  const inTurn = async (requests: (typeof held)[]) => (await pMap(requests, tryOut, { concurrency: 1 })).flat();

  // With no reports, this finds a fault of the request itself, such as too long a reason.
  await api.dryRun('/reports', { body: { reason, reports: [] } });
  const previews = await inTurn(chunksOf(held, REPORTS_IN_A_REQUEST));
  return { ...together(previews), seen: held.map(({ report }) => report), refused };
}

/** The ids of their records, in their order. */
export async function sendReports(api: OperatorClient, reports: readonly SeenReport[], reason: string) {
  const webhookIds: string[] = [];
  for (const some of chunksOf(reports, REPORTS_IN_A_REQUEST)) {
    const answer = await api.post('/reports', { body: { reason, reports: some } }).catch((cause) => {
      if (webhookIds.length === 0) throw cause;
      throw new Error(`The first ${webhookIds.length} reports were stored, and it is safe to send all again`, {
        cause,
      });
    });
    webhookIds.push(...answer.webhookIds);
  }
  return webhookIds;
}

export type SeenReport = Posted<'/reports'>['body']['reports'][number];

export type UrReport = Omit<SeenReport, 'revision'>;

export type Report = Posted<'/contracts/{id}/urs/{urId}/report'>['body'];
