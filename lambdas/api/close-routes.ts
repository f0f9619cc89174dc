import { v7 } from 'uuid';
import { z } from 'zod';
import type { CloseChangeView, CloseView } from '../../domain/api/close-schemas.ts';
import { closeChangesSchema, closeSchema } from '../../domain/api/close-schemas.ts';
import { pageOf } from '../../domain/api/schemas.ts';
import type { Close } from '../../domain/close/close.ts';
import { effectOfChange } from '../../domain/close/effect.ts';
import type { UrChange } from '../../domain/close/kept-figures.ts';
import { urKeyOf } from '../../domain/close/kept-figures.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { whatIsMissing } from '../book/missing.ts';
import { changesSince } from '../closes/changes.ts';
import { workbookKey } from '../closes/close-store.ts';
import { download, json, problem, redirect } from '../http/answers.ts';
import { DIRECT_BYTES } from '../webhooks/body-store.ts';
import { TOO_MUCH, wholeAnswer } from './book-routes.ts';
import { decisionBy } from './caller.ts';
import { pageAfter } from './page.ts';
import { cursor, limit, month, paging, reason } from './parameters.ts';
import type { Route, RouteDeps } from './route.ts';
import { route } from './route.ts';

const params = z.strictObject({
  id: z
    .string()
    .max(100)
    .toLowerCase()
    .regex(/^[\da-f-]+$/, 'expected the closeId of a close'),
});
const UNKNOWN = 'There is no such close.';
const NOT_DONE = 'This close has not been made.';

const request = z.strictObject({
  month: month.refine((given) => given < dayInSaoPaulo(Date.now()).slice(0, 7), 'is not over yet in São Paulo'),
  language: z.enum(LANGUAGES).default('pt'),
});

function presentClose(close: Close): CloseView {
  const { closeId, month, language, status, by, byName, at, reason } = close;
  const {
    error = null,
    openingCents = null,
    closingCents = null,
    receivedCents = null,
    sha256 = null,
    warnings = [],
  } = close;
  return {
    closeId,
    month,
    language,
    status,
    error,
    by,
    byName,
    at,
    reason,
    openingCents,
    closingCents,
    receivedCents,
    sha256,
    warnings,
  };
}

function presentChange({ causes, ...change }: UrChange): CloseChangeView {
  const shown = causes.map(({ cause, at, webhookId = null, by = null, byName = null, reason = null }) => {
    return { cause, at, webhookId, by, byName, reason };
  });
  return { ...change, causes: shown };
}

async function ask({ closes, closesQueue }: RouteDeps, asked: Omit<Close, 'closeId' | 'status'>) {
  const close = { ...asked, closeId: v7(), status: 'PENDING' } as const;
  await closes.save(close);
  try {
    await closesQueue.send({ closeId: close.closeId }, close.closeId, close.closeId);
  } catch (error) {
    await closes.save({ ...close, status: 'FAILED', error: 'It could not be queued. Ask for it again.' });
    throw error;
  }
  return json(202, { closeId: close.closeId });
}

const ASKED = { 202: z.object({ closeId: z.uuidv7() }) };

export const closeRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/closes',
    summary: "Keep a month's workbook and each UR's figures, for good. It locks nothing",
    body: request.extend({ reason: reason.optional() }),
    needsAllPositions: true,
    answers: ASKED,
    handle: (deps, { body, actor }) => ask(deps, { ...body, ...decisionBy(actor, body.reason), isDraft: false }),
  }),

  route({
    method: 'POST',
    path: '/drafts',
    summary: "Have a month's workbook made, and keep nothing. For an hour, it is read as a close is",
    body: request,
    needsAllPositions: true,
    answers: ASKED,
    handle: (deps, { body, actor }) => ask(deps, { ...body, ...decisionBy(actor, undefined), isDraft: true }),
  }),

  route({
    method: 'GET',
    path: '/closes',
    summary: 'List the closes, oldest first',
    query: paging,
    answers: { 200: pageOf(closeSchema) },
    handle: async ({ closes }, { query }) =>
      json(
        200,
        pageAfter((await closes.kept()).map(presentClose), ({ closeId }) => closeId, query),
      ),
  }),

  route({
    method: 'GET',
    path: '/closes/{id}',
    summary: 'Read a close or a draft',
    params,
    answers: { 200: closeSchema, 404: UNKNOWN },
    async handle({ closes }, { params: { id } }) {
      const close = await closes.get(id);
      return close ? json(200, presentClose(close)) : problem(404, UNKNOWN);
    },
  }),

  route({
    method: 'GET',
    path: '/closes/{id}/workbook',
    summary: 'Download its workbook',
    params,
    answers: {
      200: 'The xlsx file.',
      307: 'A link to a file too large to return directly.',
      404: UNKNOWN,
      409: NOT_DONE,
    },
    async handle({ closes, bucket }, { params: { id } }) {
      const close = await closes.get(id);
      if (!close) return problem(404, UNKNOWN);
      if (close.status !== 'DONE') return problem(409, NOT_DONE);
      const key = workbookKey(close);
      return (close.bytes ?? 0) > DIRECT_BYTES ? redirect(await bucket.link(key)) : download(await bucket.get(key));
    },
  }),

  route({
    method: 'GET',
    path: '/closes/{id}/changes',
    summary: 'List the URs whose month is no longer as it was kept',
    params,
    query: z.strictObject({ limit, cursor: cursor(z.string()) }),
    needsAllPositions: true,
    answers: { 200: closeChangesSchema, 404: UNKNOWN, 409: NOT_DONE, 422: TOO_MUCH },
    async handle(deps, { params: { id }, query, outOfTime }) {
      const close = await deps.closes.get(id);
      if (!close || close.isDraft) return problem(404, UNKNOWN);
      if (close.status !== 'DONE') return problem(409, NOT_DONE);
      const missing = await whatIsMissing(deps);
      const changes = await changesSince(deps, close, outOfTime);
      const { items, nextCursor } = pageAfter(changes, ({ contractId, urId }) => urKeyOf(contractId, urId), query);
      const effectCents = changes.reduce((sum, change) => sum + effectOfChange(change), 0);
      return wholeAnswer({ items: items.map(presentChange), nextCursor, urs: changes.length, effectCents, ...missing });
    },
  }),
];
