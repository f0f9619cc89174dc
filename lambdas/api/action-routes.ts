import * as z from 'zod';
import { webhookSummarySchema } from '../../domain/api/schemas.ts';
import { ownsUrs } from '../../domain/positions/address.ts';
import { actOn, logAct, replayAsIs } from '../actions/actions.ts';
import { json, problem } from '../http/answers.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { type Act, recorded } from '../webhooks/trail.ts';
import { answerQueued, answerReplay, dryRunQuery, MENDING_ANSWERS } from './action-answers.ts';
import { reason } from './parameters.ts';
import { type Route, route } from './route.ts';
import { UNKNOWN, webhookParams, withWebhook } from './webhook-routes.ts';
import { presentWebhook } from './webhook-view.ts';

// What an operator can do to a record. Each leaves an entry in its trail.

export const withReason = z.strictObject({ reason });

const NOT_FAILED = 'Only a FAILED webhook can be dismissed.';

export const actionRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/replay',
    summary: "Process a record again, with today's profile",
    params: webhookParams,
    body: withReason.partial(),
    answers: { 202: webhookSummarySchema, 404: UNKNOWN, 409: 'It is older than what retention has deleted.' },
    handle: (deps, { params, body, actor }) =>
      withWebhook(deps, params.webhookId, async (webhook) =>
        answerReplay(await replayAsIs(deps, webhook, { action: 'REPLAY', actor, ...body })),
      ),
  }),

  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/accept',
    summary: 'Let a step back stand, for all that the webhook names',
    params: webhookParams,
    query: dryRunQuery,
    body: withReason,
    answers: { ...MENDING_ANSWERS, 202: webhookSummarySchema, 404: UNKNOWN },
    handle: (deps, { params, query, body, actor, outOfTime }) =>
      withWebhook(deps, params.webhookId, async (webhook) =>
        webhook.status === 'PROCESSED' && !webhook.voided
          ? answerQueued(await actOn(deps, webhook, { action: 'ACCEPT', actor, ...body }, { ...query, outOfTime }))
          : problem(409, 'Only a PROCESSED webhook that is not void can be accepted.'),
      ),
  }),

  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/void',
    summary: 'Have a webhook or a report of a contract or an agenda count no more, for good',
    params: webhookParams,
    query: dryRunQuery,
    body: withReason,
    answers: { ...MENDING_ANSWERS, 202: webhookSummarySchema, 404: UNKNOWN },
    handle: (deps, { params, query, body, actor, outOfTime }) =>
      withWebhook(deps, params.webhookId, async (webhook) => {
        const resource = resourceOfRecord(webhook);
        if (!resource || !ownsUrs(resource.collection)) {
          return problem(409, 'Only a webhook or a report of a contract or an agenda can be voided.');
        }
        if (webhook.voided) return problem(409, 'This webhook is already void.');
        return answerQueued(await actOn(deps, webhook, { action: 'VOID', actor, ...body }, { ...query, outOfTime }));
      }),
  }),

  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/dismiss',
    summary: 'Stop counting a FAILED record that will never be fixed',
    params: webhookParams,
    body: withReason,
    answers: { 200: webhookSummarySchema, 404: UNKNOWN, 409: NOT_FAILED },
    handle: (deps, { params, body, actor }) =>
      withWebhook(deps, params.webhookId, async (read) => {
        const { webhooks } = deps;
        const act: Act = { action: 'DISMISS', actor, ...body };
        const dismissed = await recorded(webhooks.get, read, act, (webhook, trail, at) =>
          webhooks.dismiss(webhook, { ...body, by: actor.id, at }, trail),
        );
        if (!dismissed) return problem(409, NOT_FAILED);
        logAct(deps, 'webhook dismissed', read.webhookId, act);
        return json(200, presentWebhook(dismissed));
      }),
  }),
];
