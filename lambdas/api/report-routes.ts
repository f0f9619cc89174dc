import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Acknowledgement } from '../../domain/api/schemas.ts';
import { acknowledgementSchema, changesSchema, webhookIdsSchema } from '../../domain/api/schemas.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { subjectOfReport } from '../../domain/senders/report.ts';
import { quoted } from '../../domain/values/fields.ts';
import { LIMITS } from '../../domain/values/limits.ts';
import { compare } from '../../domain/values/sorted.ts';
import type { RefusedReport, ReportsResult } from '../actions/reports.ts';
import { contentOf, submitReports } from '../actions/reports.ts';
import { json } from '../http/answers.ts';
import { answerUndone, dryRunQuery, refuse } from './action-answers.ts';
import { idSegment, pastDay, plainId, reason } from './parameters.ts';
import { idParams, NOT_HELD } from './position-routes.ts';
import type { Route } from './route.ts';
import { route } from './route.ts';

const MOST_REPORTS = 1000;
const MOST_PAYMENTS = 100;
const MOST_NAMED = 20;

const cents = z.int().min(-LIMITS.amountCents).max(LIMITS.amountCents);

const content = z.strictObject({
  status: z.enum(UR_STATUSES),
  receivedCents: cents.min(0).optional(),
  on: pastDay.optional().describe('The day of what it changes. If it changes only that, the last payment moves there'),
  payments: z
    .array(z.strictObject({ day: pastDay, cents: cents.refine((given) => given !== 0, 'cannot be 0') }))
    .max(MOST_PAYMENTS)
    .overwrite((payments) => payments.toSorted((a, b) => compare(a.day, b.day)))
    .optional()
    .describe("Replaces all of the UR's payments. A reversal is below 0"),
});

const revision = z.int().describe('The revision of the UR that this was decided on');

const sumOrPayments = [
  ({ payments, receivedCents, on }: z.output<typeof content>) => !payments || (receivedCents === undefined && !on),
  { path: ['payments'], error: 'cannot go with receivedCents or on' },
] satisfies [unknown, z.core.$ZodCustomParams];

const ANSWERS = {
  200: changesSchema,
  404: NOT_HELD,
  409: 'A UR no longer has the revision that was given.',
  422: 'A day or a sum is not possible, and the detail gives the cause.',
};

const STATUS_OF: Partial<Record<RefusedReport['code'], 404 | 409>> = {
  UR_UNKNOWN: 404,
  UR_UNNAMED: 409,
  UR_CHANGED: 409,
};

function answerNotStored(result: Exclude<ReportsResult, { kind: 'reported' }>) {
  if (result.kind !== 'refused') return answerUndone(result);
  const { refused } = result;
  const named = refused.slice(0, MOST_NAMED).map(({ report, cause }) => `${subjectOfReport(report)}: ${cause}.`);
  const more = refused.length > MOST_NAMED ? [`And ${refused.length - MOST_NAMED} more.`] : [];
  const [{ code, day, report }] = refused;
  return refuse(STATUS_OF[code] ?? 422, [...named, ...more].join(' '), { code, day, subject: subjectOfReport(report) });
}

export const reportRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/contracts/{id}/urs/{urId}/report',
    summary:
      'Say what became of a UR, as learnt from VeFlow or the bank. An Idempotency-Key header makes it safe to repeat',
    params: idParams.extend({ urId: idSegment }),
    query: dryRunQuery,
    body: content.extend({ revision: revision.optional(), reason }).refine(...sumOrPayments),
    answers: { ...ANSWERS, 202: acknowledgementSchema },
    async handle(deps, { params: { id, urId }, query, body: { reason, ...report }, actor, request }) {
      const result = await submitReports(
        deps,
        [{ ...report, contractId: id, urId, key: request.headers['idempotency-key'] }],
        {
          ...query,
          act: { action: 'REPORT', actor, reason },
          receivedAt: request.requestContext.timeEpoch,
        },
      );
      return result.kind === 'reported'
        ? json(202, result.acknowledgements[0] as Acknowledgement)
        : answerNotStored(result);
    },
  }),

  route({
    method: 'POST',
    path: '/reports',
    summary: 'Report on many URs: on all, or on none if one would be refused. It is safe to repeat',
    query: dryRunQuery,
    body: z.strictObject({
      reason,
      reports: z
        .array(content.extend({ contractId: plainId, urId: plainId, revision }).refine(...sumOrPayments))
        .max(MOST_REPORTS)
        .superRefine((reports, context) => {
          const byUr = Map.groupBy(reports, ({ contractId, urId }) => JSON.stringify([contractId, urId]));
          const [twice] = byUr.values().find((same) => same.length > 1) ?? [];
          if (twice) context.addIssue(`has the UR ${quoted(twice.urId)} twice`);
        }),
    }),
    answers: { ...ANSWERS, 202: webhookIdsSchema },
    async handle(deps, { query, body: { reason, reports }, actor, request }) {
      const keyed = reports.map((report) => {
        const digest = hash('sha256', JSON.stringify([contentOf(report), report.revision]), 'base64url');
        return { ...report, key: `report:${digest}` };
      });
      const result = await submitReports(deps, keyed, {
        ...query,
        act: { action: 'REPORT', actor, reason },
        receivedAt: request.requestContext.timeEpoch,
      });
      if (result.kind !== 'reported') return answerNotStored(result);
      return json(202, { webhookIds: result.acknowledgements.map(({ webhookId }) => webhookId) });
    },
  }),
];
