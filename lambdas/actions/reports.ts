import pMap from 'p-map';
import type { RankedNotice } from '../../domain/positions/notice.ts';
import { type Position, snapshotsOf } from '../../domain/positions/position.ts';
import { revise } from '../../domain/positions/revise.ts';
import { faultOfReport, type ReportFault } from '../../domain/positions/rules/report-check.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { foldFrom, stateOf } from '../../domain/positions/snapshots.ts';
import type { Revised } from '../../domain/positions/writes.ts';
import { type Report, type ReportBody, readReport, subjectOfReport } from '../../domain/senders/report.ts';
import { timeOf } from '../../domain/values/ids.ts';
import { isSame } from '../../domain/values/json.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import { writeAll } from '../aws/table.ts';
import { contextOf } from '../folding/plan.ts';
import { type Arrival, receive } from '../intake/receive.ts';
import { OlderFormat } from '../positions/position-store.ts';
import { describeReport, parseOrEmpty } from '../webhooks/describe.ts';
import type { Act } from '../webhooks/trail.ts';
import { storedEventId } from '../webhooks/webhook-index.ts';
import { type ActionDeps, draftOf, logAct } from './actions.ts';
import { changesIn, type Preview } from './preview.ts';

// A report ranks after all that its contract has, so checking or trying one takes only the stored positions.

export interface ReportRequest extends Report {
  /** The revision of the UR that the operator saw. */
  readonly revision?: number;
  /** The event id under which it is stored, and by which it is known if it comes again. */
  readonly key?: string;
}

export interface RefusedReport extends Omit<ReportFault, 'code'> {
  readonly code: ReportFault['code'] | 'UR_UNKNOWN' | 'UR_UNNAMED' | 'UR_CHANGED';
  readonly report: Report;
}

export type ReportsResult =
  | { readonly kind: 'reported'; readonly acknowledgements: Acknowledgement[] }
  | { readonly kind: 'refused'; readonly refused: [RefusedReport, ...RefusedReport[]] }
  | Preview;

type ReportArrival = Arrival & { readonly act: Act };

/** Stores all of the reports, or none if one would be refused. */
export async function submitReports(
  deps: ActionDeps,
  requests: readonly ReportRequest[],
  { act, receivedAt, dryRun }: { act: Act; receivedAt: number; dryRun: boolean },
): Promise<ReportsResult> {
  const arrivals = new Map<ReportRequest, ReportArrival>();
  const arrive = (request: ReportRequest, body: Uint8Array) => {
    const sequence = requests.length > 1 ? requests.indexOf(request) : undefined;
    const description = describeReport(request);
    const arrival = {
      provider: 'veflow',
      headers: {},
      body,
      receivedAt,
      sequence,
      act: { ...act, subject: subjectOfReport(request), on: request.on },
      description,
      eventId: request.key,
    };
    arrivals.set(request, arrival);
    return arrival;
  };
  for (const [request, body] of await storedAlready(deps, requests)) arrive(request, body);

  const refused: RefusedReport[] = [];
  async function tryOn([id, ofContract]: [string, ReportRequest[]]): Promise<Revised> {
    const resource = { collection: 'contracts', id } as const;
    const { lastRank } = await deps.logs.get(resource);
    const stored = await deps.positions.withUrs(
      resource,
      ofContract.map(({ urId }) => urId),
    );
    const ranksAfter = timeOf(lastRank) >= receivedAt ? timeOf(lastRank) : undefined;
    const folding = foldFrom(snapshotsOf(stored));

    for (const request of ofContract) {
      const ur = stored.urs.get(request.urId);
      const body: ReportBody = { ...contentOf(request), seenCents: ur?.view.receivedCents ?? 0, ranksAfter };
      const notice = withRank(draftOf(deps, arrive(request, Buffer.from(JSON.stringify(body)))), readReport(body));
      const refusal = refusalOf(request, ur, notice);
      if (refusal) refused.push({ ...refusal, report: request });
      else folding.add(notice);
    }
    const snapshots = folding.snapshots();
    return { stored, snapshots, writes: revise(resource, stored, snapshots, contextOf(deps, {})) };
  }

  const byContract = Map.groupBy(
    requests.filter((request) => !arrivals.has(request)),
    ({ contractId }) => contractId,
  );
  const tried = await pMap(byContract, tryOn, { concurrency: 8 }).catch((error) =>
    error instanceof OlderFormat ? undefined : Promise.reject(error),
  );
  if (!tried) return { kind: 'not-upgraded' };
  const [first, ...others] = refused;
  if (first) return { kind: 'refused', refused: [first, ...others] };
  if (dryRun) return changesIn(deps, tried);

  const acknowledgements = await writeAll(
    requests.flatMap((request) => arrivals.get(request) ?? []),
    async (arrival) => {
      const acknowledgement = await receive(deps, arrival);
      logAct(deps, 'UR reported', acknowledgement.webhookId, act);
      return acknowledgement;
    },
  );
  return { kind: 'reported', acknowledgements };
}

export function contentOf({ contractId, urId, status, receivedCents, on, payments }: Report): Report {
  return { contractId, urId, status, receivedCents, on, payments };
}

/** The stored bodies of the requests that have come before. The UR has changed since, so they are not checked again. */
async function storedAlready({ webhooks, bodies }: ActionDeps, requests: readonly ReportRequest[]) {
  const byKey = new Map(requests.flatMap((request) => (request.key ? [[storedEventId(request.key), request]] : [])));
  const keys = Array.from(byKey.keys(), (externalEventId) => ({ externalProvider: 'veflow', externalEventId }));
  const stored = new Map<ReportRequest, Uint8Array>();
  for (const record of await webhooks.getMany(keys)) {
    const [request, body] = [byKey.get(record.externalEventId), await bodies.read(record)];
    const content = contentOf(parseOrEmpty(body) as unknown as Report);
    if (request && isSame(content, contentOf(request))) stored.set(request, body);
  }
  return stored;
}

function refusalOf(
  { revision }: ReportRequest,
  ur: Position<UrState> | undefined,
  notice: RankedNotice,
): Omit<RefusedReport, 'report'> | undefined {
  if (!ur) return { code: 'UR_UNKNOWN', cause: 'nothing is held under this id' };
  const held = stateOf(ur.snapshots);
  if (!held) return { code: 'UR_UNNAMED', cause: 'no webhook names this UR any more' };
  if (revision !== undefined && revision !== ur.revision) {
    return { code: 'UR_CHANGED', cause: `it has changed since revision ${revision}, and is now at ${ur.revision}` };
  }
  return faultOfReport(held, notice);
}
