import * as z from 'zod';
import { acknowledgementSchema, webhookSummarySchema } from '../../domain/api/schemas.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { logAct, submit } from '../actions/actions.ts';
import { type Answer, json, problem } from '../http/answers.ts';
import { type DifferingRepeat, differingRepeatsOf, type RepeatReview, reviewRepeat } from '../webhooks/repeats.ts';
import { reviewOf } from '../webhooks/trail.ts';
import { answerReceived, dryRunQuery, MENDING_ANSWERS, noSuchSender } from './action-answers.ts';
import { withReason } from './action-routes.ts';
import { type Route, type RouteDeps, route } from './route.ts';
import { BYTES_ANSWERS, bytesOf, EXPIRED, UNKNOWN, webhookParams, withWebhook } from './webhook-routes.ts';
import { presentWebhook } from './webhook-view.ts';

const repeatParams = webhookParams.extend({ digest: z.string().toLowerCase() });

const IMPORTED = 'This repeat has been imported.';

function withRepeat<Answered extends Answer>(
  deps: RouteDeps,
  { webhookId, digest }: z.output<typeof repeatParams>,
  answer: (repeat: DifferingRepeat, webhook: Webhook) => Promise<Answered>,
) {
  return withWebhook(deps, webhookId, async (webhook) => {
    const repeat = (await differingRepeatsOf(deps.bodies, webhook)).find(({ bodyDigest }) => bodyDigest === digest);
    return repeat ? answer(repeat, webhook) : problem(404, 'This webhook has no differing repeat with that digest.');
  });
}

export const repeatRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/webhooks/{webhookId}/repeats/{digest}',
    summary: 'Download the body of a repeat that differed from the first',
    params: repeatParams,
    answers: BYTES_ANSWERS,
    handle: (deps, { params }) => withRepeat(deps, params, (repeat) => bytesOf(deps, repeat)),
  }),

  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/repeats/{digest}/dismiss',
    summary: 'Mark a differing repeat as looked into, without applying it. It is safe to repeat',
    params: repeatParams,
    body: withReason,
    answers: { 200: webhookSummarySchema, 404: UNKNOWN, 409: IMPORTED },
    handle: (deps, { params, body, actor }) =>
      withRepeat(deps, params, async ({ bodyDigest }, webhook) => {
        if (reviewOf(webhook, bodyDigest).imported) return problem(409, IMPORTED);
        const review: RepeatReview = { action: 'DISMISS_REPEAT', actor, repeat: bodyDigest, ...body };
        const reviewed = await reviewRepeat(deps, webhook, review);
        if (!reviewed) return problem(404, EXPIRED);
        logAct(deps, 'repeat dismissed', webhook.webhookId, review);
        return json(200, presentWebhook(reviewed));
      }),
  }),

  route({
    method: 'POST',
    path: '/webhooks/{webhookId}/repeats/{digest}/import',
    summary: 'Make a differing repeat a record of its own, which ranks by when it came. It is safe to repeat',
    params: repeatParams,
    query: dryRunQuery,
    body: withReason.partial(),
    answers: { ...MENDING_ANSWERS, 202: acknowledgementSchema, 404: UNKNOWN },
    handle: (deps, { params, query, body, actor, request, outOfTime }) =>
      withRepeat(deps, params, async (repeat, webhook) => {
        const provider = webhook.externalProvider;
        if (!deps.enabledProviders.includes(provider)) return noSuchSender(provider);
        const arrival = {
          provider,
          headers: {},
          body: await deps.bodies.read(repeat),
          receivedAt: request.requestContext.timeEpoch,
          act: { action: 'IMPORT', actor, repeatOf: webhook.webhookId, ...body },
          // The event id goes last, because its end orders billing events.
          eventId: `${repeat.bodyDigest.slice(0, 12)}:${webhook.externalEventId}`,
          repeatOf: webhook,
          description: isSenderSubject(webhook.resource) ? repeat.description : undefined,
          firstReceipt: repeat.receipt,
        } as const;
        const result = await submit(deps, arrival, { ...query, outOfTime });
        if (result.kind === 'received') {
          const importedAs = result.acknowledgement.webhookId;
          await reviewRepeat(deps, webhook, {
            action: 'IMPORT_REPEAT',
            actor,
            repeat: repeat.bodyDigest,
            importedAs,
            ...body,
          });
        }
        return answerReceived(result);
      }),
  }),
];
