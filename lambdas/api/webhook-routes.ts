import * as z from 'zod';
import { webhookSchema } from '../../domain/api/schemas.ts';
import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody, parseForm } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { type Answer, download, fitsLambda, json, problem, redirect } from '../http/answers.ts';
import { DIRECT_BYTES, type KeptBody } from '../webhooks/body-store.ts';
import { differingRepeatsOf } from '../webhooks/repeats.ts';
import { flag } from './parameters.ts';
import { type Route, type RouteDeps, route } from './route.ts';
import { presentRepeat, presentWebhook } from './webhook-view.ts';

export const webhookParams = z.strictObject({ webhookId: z.string().max(100).toLowerCase() });

export const UNKNOWN = 'There is no such webhook.';
export const EXPIRED = 'This webhook has expired.';

export async function withWebhook<Answered extends Answer>(
  { webhooks }: RouteDeps,
  webhookId: string,
  answer: (webhook: Webhook) => Promise<Answered>,
): Promise<Answered | Answer<404, never>> {
  const webhook = await webhooks.find(webhookId);
  if (!webhook) return problem(404, UNKNOWN);
  return webhook.expiring ? problem(404, EXPIRED) : answer(webhook);
}

export const BYTES_ANSWERS = { 200: 'The body.', 307: 'A link to a body too large to return directly.', 404: UNKNOWN };

export async function bytesOf({ bodies }: RouteDeps, body: KeptBody) {
  return body.bodyBytes > DIRECT_BYTES ? redirect(await bodies.link(body)) : download(await bodies.read(body));
}

export const webhookRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/webhooks/{webhookId}',
    summary: 'Read a record with its payload, less any creditCardToken',
    params: webhookParams,
    query: z.strictObject({ payload: flag.optional().describe('With false, the payload is not read, and is null') }),
    answers: { 200: webhookSchema, 404: UNKNOWN },
    handle: (deps, { params, query }) =>
      withWebhook(deps, params.webhookId, async (webhook) => {
        const { bodies } = deps;
        // While S3 is down, a record is still worth showing.
        const repeats = await differingRepeatsOf(bodies, webhook).catch(() => undefined);
        const differingRepeats = repeats?.map((repeat) => presentRepeat(webhook, repeat)) ?? null;
        const answerWith = (payload: unknown) => json(200, { ...presentWebhook(webhook), differingRepeats, payload });
        if (query.payload === false) return answerWith(null);
        const bytes = await bodies.read(webhook);
        const whole = answerWith(
          unlessInvalid(() => withoutCardTokens(webhook.isForm ? parseForm(bytes) : parseBody(bytes))) ?? null,
        );
        return fitsLambda(whole) ? whole : answerWith(null);
      }),
  }),

  route({
    method: 'GET',
    path: '/webhooks/{webhookId}/payload',
    summary: 'Download the exact bytes of the body',
    params: webhookParams,
    answers: BYTES_ANSWERS,
    handle: (deps, { params }) => withWebhook(deps, params.webhookId, (webhook) => bytesOf(deps, webhook)),
  }),
];
