import * as z from 'zod';
import { openingPreviewSchema, openingSchema } from '../../domain/api/close-schemas.ts';
import { acknowledgementSchema } from '../../domain/api/schemas.ts';
import { readOpeningFile, summaryOf } from '../../domain/opening/opening-file.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { lastIdAt } from '../../domain/values/receipt-time.ts';
import { submit } from '../actions/actions.ts';
import { submitOpening } from '../actions/opening.ts';
import { bodyOf, json } from '../http/answers.ts';
import {
  answerReceived,
  answerRefused,
  dryRunQuery,
  MENDING_ANSWERS,
  noSuchSender,
  presentEffect,
} from './action-answers.ts';
import { pastDay, reason } from './parameters.ts';
import { type Route, route } from './route.ts';

const on = pastDay.describe('It counts as received at the end of this day in São Paulo. Today means now').optional();

/** The receipt by which something ranks that is given for an earlier day. Those of one day then rank by their own ids. */
function receiptOn(given: string | undefined): string | undefined {
  const end = given && given < dayInSaoPaulo(Date.now()) ? parseInstant(given, 'end') : undefined;
  return end === undefined ? undefined : lastIdAt(end);
}

export const importRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/imports/book',
    summary:
      "Start from a fund's existing book: a CSV or xlsx of the URs that were open on a day. It is safe to repeat",
    query: dryRunQuery.extend({ on: pastDay.describe('The file is the book at the end of this day'), reason }),
    body: 'bytes',
    answers: {
      200: openingPreviewSchema,
      202: openingSchema,
      404: 'This stack takes no webhooks from VeFlow.',
      409: 'The day is before what retention has deleted.',
      422: 'The file has bad rows, and all are named. Nothing is stored.',
    },
    async handle(deps, { query, actor, request, outOfTime }) {
      if (!deps.enabledProviders.includes('veflow')) return noSuchSender('veflow');
      const file = await readOpeningFile(bodyOf(request), query.on);
      const result = await submitOpening(deps, file.openings, {
        act: { action: 'IMPORT', actor, reason: query.reason },
        receivedAt: request.requestContext.timeEpoch,
        firstReceipt: receiptOn(query.on),
        dryRun: query.dryRun,
        outOfTime,
      });
      if (result.kind === 'opened') return json(202, { webhookIds: result.webhookIds, ...summaryOf(file) });
      return result.kind === 'changes'
        ? json(200, { webhookIds: result.webhookIds, ...presentEffect(result), ...summaryOf(file) })
        : answerRefused(result);
    },
  }),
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
];
