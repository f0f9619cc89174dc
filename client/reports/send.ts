import pMap from 'p-map';
import { addressOfUr, pathOf } from '../../domain/positions/address.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import {
  ApiError,
  type OperatorClient,
  orEffect,
  type Posted,
  type Previewed,
  REQUESTS_AT_ONCE,
} from '../operator-client.ts';
import { positionAt } from '../reads.ts';

// Any number of reports, as the requests that the API takes.

const REPORTS_IN_A_REQUEST = 1000;

const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && [400, 404, 409, 422].includes(error.status);

/**
 * What the reports would change. It stores nothing. `refused` says why each that would be refused would be, by its
 * place. Each of `seen` has the revision that it was tried on, so it is refused if its UR changes before it is sent.
 */
export async function tryReports(api: OperatorClient, reports: readonly (UrReport | SeenReport)[], reason: string) {
  const refused = new Map<number, string>();
  async function withRevision(report: UrReport | SeenReport, place: number) {
    try {
      const { revision } = 'revision' in report ? report : await positionAt(api, addressOfUr(report));
      return [{ place, report: { ...report, revision } }];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refused.set(place, error.message);
      return [];
    }
  }
  const held = (await pMap(reports, withRevision, REQUESTS_AT_ONCE)).flat();

  /** A fault of the schema hides any other refusal, so the reports that were not named are tried again. */
  async function tryOut(some: typeof held): Promise<Previewed> {
    const body = { reason, reports: some.map(({ report }) => withoutBreak(report)) };
    try {
      return await api.dryRun('/reports', { body }).catch(orEffect);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const causes = causesIn(error);
      for (const [index, { place, report }] of some.entries()) {
        const cause = causes.get(pathOf(addressOfUr(report))) ?? causes.get(String(index));
        if (cause) refused.set(place, cause);
      }
      const rest = some.filter(({ place }) => !refused.has(place));
      if (rest.length === some.length) throw error;
      return tryOut(rest);
    }
  }

  const previews = await pMap(chunksOf(held, REPORTS_IN_A_REQUEST), tryOut, { concurrency: 1 });
  return { ...together(previews), seen: held.map(({ report }) => report), refused };
}

/** Several dry runs as one. They must be about different URs. */
function together(previews: readonly Previewed[]): Previewed {
  const changes = previews.flatMap(({ changes }) => changes);
  const unlisted = previews.reduce((count, { unlisted = 0 }) => count + unlisted, 0);
  return {
    // A part of the changes would pass for all of them.
    ...(unlisted > 0 ? { changes: [], unlisted: unlisted + changes.length } : { changes }),
    days: previews.flatMap(({ days }) => days),
    discrepancies: previews.flatMap(({ discrepancies }) => discrepancies),
    keptMonths: [...new Set(previews.flatMap(({ keptMonths }) => keptMonths))].sort(),
  };
}

/** By subject or, for a fault of the schema such as `reports.3.payments: Too big`, by index. */
function causesIn({ refused, message }: ApiError): Map<string, string> {
  const ofSchema = message.matchAll(/(?:^|; )reports\.(\d+)\.([^;]+)/g);
  return new Map([
    ...refused.map(({ subject, message }) => [subject, `${subject}: ${message}.`] as const),
    ...ofSchema.map(([, index = '', cause = '']) => [index, cause] as const),
  ]);
}

const withoutBreak = ({ breakId: _, ...report }: SeenReport) => report;

/** A break's reports go together, since some of them would change it. If they are too many, the first request names it. */
function requestsOf(reports: readonly SeenReport[]) {
  const requests: { reports: SeenReport[]; breakIds: string[] }[] = [];
  for (const ofBreak of Map.groupBy(reports, ({ breakId }, place) => breakId ?? place).values()) {
    for (const some of chunksOf(ofBreak, REPORTS_IN_A_REQUEST)) {
      const last = requests.at(-1);
      const request =
        last && last.reports.length + some.length <= REPORTS_IN_A_REQUEST ? last : { reports: [], breakIds: [] };
      if (request !== last) requests.push(request);
      if (some[0]?.breakId && some[0] === ofBreak[0]) request.breakIds.push(some[0].breakId);
      request.reports.push(...some.map(withoutBreak));
    }
  }
  return requests;
}

/** Gives the id of each request's operation, and the ids of the reports' records in their order. */
export async function sendReports(
  api: OperatorClient,
  reports: readonly SeenReport[],
  reason: string,
  key: string = crypto.randomUUID(),
) {
  const [operationIds, webhookIds]: [string[], string[]] = [[], []];
  for (const request of requestsOf(reports)) {
    const given = { body: { reason, ...request }, key: `${key}:${operationIds.length}` };
    const stored = `The first ${webhookIds.length} reports were stored, and it is safe to send all again`;
    const answer = await api.post('/reports', given).catch((cause) => {
      throw webhookIds.length === 0 ? cause : new Error(stored, { cause });
    });
    operationIds.push(answer.operationId);
    webhookIds.push(...answer.webhookIds);
  }
  return { operationIds, webhookIds };
}

/** With the break that it is meant to mend, it is refused once that break is gone. */
export type SeenReport = Posted<'/reports'>['body']['reports'][number] & { readonly breakId?: string };

export type UrReport = Omit<SeenReport, 'revision'>;

export type Report = Posted<'/contracts/{id}/urs/{urId}/report'>['body'];
