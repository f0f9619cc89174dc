import * as z from 'zod';
import { acknowledgementSchema } from '../../domain/api/schemas.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import type { Report } from '../../domain/senders/report.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { LIMITS } from '../../domain/values/limits.ts';
import { lastIdAt } from '../../domain/values/receipt-time.ts';
import { submit } from '../actions/actions.ts';
import { bodyOf } from '../http/answers.ts';
import { answerReceived, dryRunQuery, MENDING_ANSWERS, noSuchSender } from './action-answers.ts';
import { day, idSegment, reason } from './parameters.ts';
import { idParams, NOT_HELD, notHeld } from './position-routes.ts';
import { type Route, route } from './route.ts';

// What an operator can add: a notification that never came, or their own word on a UR.

const on = day
  .refine((given) => given <= dayInSaoPaulo(Date.now()), 'is later than today')
  .describe('It counts as received at the end of this day in São Paulo. Today means now')
  .optional();

/** The receipt by which something ranks that is given for an earlier day. Those of one day then rank by their own ids. */
function receiptOn(given: string | undefined): string | undefined {
  const end = given && given < dayInSaoPaulo(Date.now()) ? parseInstant(given, 'end') : undefined;
  return end === undefined ? undefined : lastIdAt(end);
}

const reportBody = z
  .strictObject({
    status: z.enum(UR_STATUSES),
    receivedCents: z.int().min(0).max(LIMITS.amountCents).optional(),
    on,
    reason,
  })
  .refine(({ status, receivedCents }) => !receivedCents || (status !== 'OPEN' && status !== 'UNSETTLED'), {
    path: ['receivedCents'],
    error: 'cannot go with a status that has received nothing',
  });

export const importRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/imports/{provider}',
    summary: 'Submit a notification that was fetched by hand. An Idempotency-Key header makes it safe to repeat',
    params: z.strictObject({ provider: z.string().max(100) }),
    query: dryRunQuery.extend({ on, reason: reason.optional() }),
    body: 'bytes',
    answers: { ...MENDING_ANSWERS, 202: acknowledgementSchema, 404: 'This stack has no such sender.' },
    async handle(deps, { params, query, actor, request, outOfTime }) {
      if (!deps.enabledProviders.includes(params.provider)) return noSuchSender(params.provider);
      const arrival = {
        provider: params.provider,
        headers: request.headers,
        body: bodyOf(request),
        receivedAt: request.requestContext.timeEpoch,
        firstReceipt: receiptOn(query.on),
        act: { action: 'IMPORT', actor, reason: query.reason },
      } as const;
      return answerReceived(await submit(deps, arrival, { ...query, outOfTime }));
    },
  }),

  route({
    method: 'POST',
    path: '/contracts/{id}/urs/{urId}/report',
    summary:
      'Say what became of a UR, as learnt from VeFlow or the bank. An Idempotency-Key header makes it safe to repeat',
    params: idParams.extend({ urId: idSegment }),
    query: dryRunQuery,
    body: reportBody,
    answers: { ...MENDING_ANSWERS, 202: acknowledgementSchema, 404: NOT_HELD },
    async handle(deps, { params, query, body, actor, request, outOfTime }) {
      if (!deps.enabledProviders.includes('veflow')) return noSuchSender('veflow');
      const address = { collection: 'contracts', ...params } as const;
      if (!(await deps.positions.get(address))) return notHeld(address);
      const report: Report = {
        contractId: params.id,
        urId: params.urId,
        status: body.status,
        receivedCents: body.receivedCents,
      };
      const arrival = {
        provider: 'veflow',
        headers: request.headers,
        body: Buffer.from(JSON.stringify(report)),
        receivedAt: request.requestContext.timeEpoch,
        firstReceipt: receiptOn(body.on),
        report,
        act: { action: 'REPORT', actor, reason: body.reason },
      } as const;
      return answerReceived(await submit(deps, arrival, { ...query, outOfTime }));
    },
  }),
];
