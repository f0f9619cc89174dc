import type { z } from 'zod';
import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import { actionsOf, named } from '../../domain/senders/registry.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody, parseForm } from '../../domain/values/json.ts';
import { IMPORTED, NO_WEBHOOK, NOT_FAILED, type repeatParams, type webhookRoutes } from '../../domain/webhooks/api.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { logAct } from '../actions/actions.ts';
import type { Handlers } from '../api/handler.ts';
import { toCursor } from '../api/page.ts';
import { type Answer, download, fitsLambda, json, problem, redirect } from '../http/answers.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { DIRECT_BYTES, type KeptBody } from './body-store.ts';
import { type DifferingRepeat, differingRepeatsOf, type RepeatReview, reviewRepeat } from './repeats.ts';
import { search } from './search.ts';
import { type Act, recorded, reviewOf } from './trail.ts';
import { presentRepeat, presentWebhook } from './view.ts';

export const EXPIRED = 'This webhook has expired.';

export async function withWebhook<Answered extends Answer>(
  { webhooks }: RouteDeps,
  webhookId: string,
  answer: (webhook: Webhook) => Promise<Answered>,
): Promise<Answered | Answer<404, never>> {
  const webhook = await webhooks.find(webhookId);
  if (!webhook) return problem(404, NO_WEBHOOK);
  return webhook.expiring ? problem(404, EXPIRED) : answer(webhook);
}

export async function bytesOf({ bodies }: RouteDeps, body: KeptBody) {
  return body.bodyBytes > DIRECT_BYTES ? redirect(await bodies.link(body)) : download(await bodies.read(body));
}

export function withRepeat<Answered extends Answer>(
  deps: RouteDeps,
  { webhookId, digest }: z.output<typeof repeatParams>,
  answer: (repeat: DifferingRepeat, webhook: Webhook) => Promise<Answered>,
) {
  return withWebhook(deps, webhookId, async (webhook) => {
    const repeat = (await differingRepeatsOf(deps.bodies, webhook)).find(({ bodyDigest }) => bodyDigest === digest);
    return repeat ? answer(repeat, webhook) : problem(404, 'This webhook has no differing repeat with that digest.');
  });
}

export const webhookHandlers: Handlers<typeof webhookRoutes> = {
  async 'GET /senders'({ providers, enabledProviders }) {
    const items = enabledProviders.map((name) => ({ name, actions: actionsOf(named(providers, name)) }));
    return json(200, { items, nextCursor: null });
  },

  async 'GET /webhooks'(deps, { query: { limit, cursor, ...wanted } }) {
    const known = Object.keys(deps.providers);
    if (wanted.provider !== undefined && !known.includes(wanted.provider)) {
      return problem(400, `provider: expected one of ${known.join(', ')}`);
    }
    const { webhooks, before } = await search(deps, wanted, limit, cursor);
    return json(200, { items: webhooks.map(presentWebhook), nextCursor: toCursor(before) });
  },

  'GET /webhooks/{webhookId}': (deps, { params, query }) =>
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

  'GET /webhooks/{webhookId}/payload': (deps, { params }) =>
    withWebhook(deps, params.webhookId, (webhook) => bytesOf(deps, webhook)),

  'GET /webhooks/{webhookId}/repeats/{digest}': (deps, { params }) =>
    withRepeat(deps, params, (repeat) => bytesOf(deps, repeat)),

  'POST /webhooks/{webhookId}/repeats/{digest}/dismiss': (deps, { params, body, actor }) =>
    withRepeat(deps, params, async ({ bodyDigest }, webhook) => {
      if (reviewOf(webhook, bodyDigest).imported) return problem(409, IMPORTED);
      const review: RepeatReview = { action: 'DISMISS_REPEAT', actor, repeat: bodyDigest, ...body };
      const reviewed = await reviewRepeat(deps, webhook, review);
      if (!reviewed) return problem(404, EXPIRED);
      logAct(deps, 'repeat dismissed', webhook.webhookId, review);
      return json(200, presentWebhook(reviewed));
    }),

  'POST /webhooks/{webhookId}/dismiss': (deps, { params, body, actor }) =>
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
};
