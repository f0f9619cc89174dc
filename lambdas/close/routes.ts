import { viewOf } from '../../domain/api/schemas.ts';
import { causeSchema, type closeRoutes, closeSchema, NO_CLOSE, NOT_DONE } from '../../domain/close/api.ts';
import { effectOfChange } from '../../domain/close/close.ts';
import { type UrChange, urKeyOf } from '../../domain/close/kept-figures.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import type { Handlers } from '../api/handler.ts';
import { answerPaged, pageAfter, wholeAnswer } from '../api/page.ts';
import { whatIsMissing } from '../book/read.ts';
import { download, json, problem, redirect } from '../http/answers.ts';
import { DIRECT_BYTES } from '../webhooks/body-store.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { changesSince } from './changes.ts';
import { type Close, workbookKey } from './store.ts';

const presentClose = (close: Close) => viewOf(closeSchema, { warnings: [], ...close });

const presentChange = (one: UrChange) => ({ ...one, causes: one.causes.map((cause) => viewOf(causeSchema, cause)) });

async function ask({ closes, closesQueue }: RouteDeps, closeId: string, asked: Omit<Close, 'closeId' | 'status'>) {
  await closes.save({ ...asked, closeId, status: 'PENDING' });
  await closesQueue.send({ closeId }, closeId, closeId);
  return json(202, { closeId });
}

export const closeHandlers: Handlers<typeof closeRoutes> = {
  'POST /closes': (deps, { body, ...by }) =>
    ask(deps, by.id, { ...body, ...decisionBy(by, body.reason), isDraft: false }),

  'POST /drafts': (deps, { body, ...by }) => ask(deps, by.id, { ...body, ...decisionBy(by, undefined), isDraft: true }),

  'GET /closes': async ({ closes }, { query }) =>
    answerPaged((await closes.kept()).map(presentClose), 'closeId', query),

  async 'GET /closes/{id}'({ closes }, { params: { id } }) {
    const close = await closes.get(id);
    return close ? json(200, presentClose(close)) : problem(404, NO_CLOSE);
  },

  async 'GET /closes/{id}/workbook'({ closes, bucket }, { params: { id } }) {
    const close = await closes.get(id);
    if (!close) return problem(404, NO_CLOSE);
    if (close.status !== 'DONE') return problem(409, NOT_DONE);
    const key = workbookKey(close);
    return (close.bytes ?? 0) > DIRECT_BYTES ? redirect(await bucket.link(key)) : download(await bucket.get(key));
  },

  async 'GET /closes/{id}/changes'(deps, { params: { id }, query, outOfTime }) {
    const close = await deps.closes.get(id);
    if (!close || close.isDraft) return problem(404, NO_CLOSE);
    if (close.status !== 'DONE') return problem(409, NOT_DONE);
    const missing = await whatIsMissing(deps);
    const changes = await changesSince(deps, close, outOfTime);
    const { items, nextCursor } = pageAfter(changes, ({ contractId, urId }) => urKeyOf(contractId, urId), query);
    const effectCents = changes.reduce((sum, change) => sum + effectOfChange(change), 0);
    return wholeAnswer({ items: items.map(presentChange), nextCursor, urs: changes.length, effectCents, ...missing });
  },
};
