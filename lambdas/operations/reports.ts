import pMap from 'p-map';
import type { RefusedReportView } from '../../domain/operations/api.ts';
import { contractAt } from '../../domain/positions/address.ts';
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
import { withRank } from '../../domain/webhooks/notices.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { contextOf } from '../folding/plan.ts';
import { Refusal } from '../http/answers.ts';
import { OlderFormat } from '../positions/position-store.ts';
import { describeReport, parseOrEmpty } from '../webhooks/describe.ts';
import { storedEventId } from '../webhooks/webhook-index.ts';
import { importOf } from './imports.ts';
import { type Asked, actOf, type OperationDeps, type Plan, type Step } from './operate.ts';
import { AT_ONCE, changesIn, notUpgraded } from './preview.ts';
import { wasMadeBy } from './progress.ts';

// A report ranks after all that its contract has, so checking or trying one takes only the stored positions.

export interface ReportRequest extends Report {
  /** The revision of the UR that the operator saw. */
  readonly revision?: number;
  /** The event id under which it is stored, and by which it is known if it comes again. */
  readonly key?: string;
}

const MOST_IN_A_DETAIL = 20;

const STATUS_OF: Partial<Record<RefusedReportView['code'], 404 | 409>> = {
  UR_UNKNOWN: 404,
  UR_UNNAMED: 409,
  UR_CHANGED: 409,
  REPORT_VOIDED: 409,
};

type Fault = Omit<ReportFault, 'code'> & Pick<RefusedReportView, 'code'>;

/** All of the reports, or none if one would be refused. */
export async function planReports(
  deps: OperationDeps,
  requests: readonly ReportRequest[],
  asked: Asked,
): Promise<Plan & { isRepeat: boolean }> {
  const steps = new Map<ReportRequest, Step>();
  const faults = new Map<ReportRequest, Fault>();
  function bring(request: ReportRequest, body: Uint8Array): Webhook {
    const act = { ...actOf(asked, 'REPORT'), subject: subjectOfReport(request), on: request.on };
    const [sequence, description] = [requests.indexOf(request), describeReport(request)];
    const brought = { provider: 'veflow', body, act, sequence, description, eventId: request.key };
    const { webhook, step } = importOf(deps, brought, asked);
    steps.set(request, step);
    return webhook;
  }

  const earlier = await storedAlready(deps, requests);
  const isRepeat =
    earlier.length === requests.length || earlier.some(({ record }) => wasMadeBy(record, asked.operationId));
  for (const { request, body, record } of earlier) {
    bring(request, body);
    if (record.voided)
      faults.set(request, { code: 'REPORT_VOIDED', cause: 'this report was made before, and then voided' });
  }

  async function tryOn([id, ofContract]: [string, ReportRequest[]]): Promise<Revised> {
    const resource = contractAt(id);
    const { lastRank } = await deps.logs.get(resource);
    const urIds = ofContract.map(({ urId }) => urId);
    const stored = await deps.positions.withUrs(resource, urIds);
    const ranksAfter = timeOf(lastRank) >= timeOf(asked.operationId) ? timeOf(lastRank) : undefined;
    const folding = foldFrom(snapshotsOf(stored));

    for (const request of ofContract) {
      const ur = stored.urs.get(request.urId);
      const body: ReportBody = { ...contentOf(request), seenCents: ur?.view.receivedCents ?? 0, ranksAfter };
      const notice = withRank(bring(request, Buffer.from(JSON.stringify(body))), readReport(body));
      const fault = faultIn(ur, notice, request.revision);
      if (fault) faults.set(request, fault);
      else folding.add(notice);
    }
    const snapshots = folding.snapshots();
    return { stored, snapshots, writes: revise(resource, stored, snapshots, contextOf(deps, {})) };
  }

  const fresh = requests.filter((request) => !steps.has(request));
  const byContract = Map.groupBy(fresh, ({ contractId }) => contractId);
  const tried = await pMap(byContract, tryOn, AT_ONCE).catch((error) => {
    throw error instanceof OlderFormat ? notUpgraded() : error;
  });
  const refused = requests.flatMap((request) => {
    const fault = faults.get(request);
    return fault ? { subject: subjectOfReport(request), code: fault.code, message: fault.cause, day: fault.day } : [];
  });
  if (refused[0]) throw refusalOfReports(refused[0], refused);
  const inOrder = requests.flatMap((request) => steps.get(request) ?? []);
  return { steps: inOrder, preview: () => changesIn(deps, tried), isRepeat };
}

function refusalOfReports({ code, day, subject }: RefusedReportView, refused: RefusedReportView[]): Refusal {
  const named = refused.slice(0, MOST_IN_A_DETAIL).map((one) => `${one.subject}: ${one.message}.`);
  const more = refused.length > named.length ? [`And ${refused.length - named.length} more.`] : [];
  const detail = [...named, ...more].join(' ');
  return new Refusal(STATUS_OF[code] ?? 422, detail, { refusal: { code, day, subject }, refused });
}

export function contentOf(report: Report): Report {
  const { contractId, urId, status, receivedCents, on, payments, payer, writtenOff } = report;
  return { contractId, urId, status, receivedCents, on, payments, payer, writtenOff: writtenOff || undefined };
}

/** The requests that have come before, with their stored bodies. The UR has changed since, so they are not checked again. */
async function storedAlready({ webhooks, bodies }: OperationDeps, requests: readonly ReportRequest[]) {
  const byKey = new Map(requests.flatMap((request) => (request.key ? [[storedEventId(request.key), request]] : [])));
  const keys = Array.from(byKey.keys(), (externalEventId) => ({ externalProvider: 'veflow', externalEventId }));
  const stored = [];
  for (const record of await webhooks.getMany(keys)) {
    const [request, body] = [byKey.get(record.externalEventId), await bodies.read(record)];
    const content = contentOf(parseOrEmpty(body) as unknown as Report);
    if (request && isSame(content, contentOf(request))) stored.push({ request, body, record });
  }
  return stored;
}

function faultIn(ur: Position<UrState> | undefined, notice: RankedNotice, revision?: number): Fault | undefined {
  if (!ur) return { code: 'UR_UNKNOWN', cause: 'nothing is held under this id' };
  const held = stateOf(ur.snapshots);
  if (!held) return { code: 'UR_UNNAMED', cause: 'no webhook names this UR any more' };
  if (revision !== undefined && revision !== ur.revision) {
    return { code: 'UR_CHANGED', cause: `it has changed since revision ${revision}, and is now at ${ur.revision}` };
  }
  return faultOfReport(held, notice);
}
