import type { z } from 'zod';
import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import { actionsOf, named } from '../../domain/senders/registry.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody, parseForm } from '../../domain/values/json.ts';
import {
  EXPIRED,
  IMPORTED,
  NO_WEBHOOK,
  NOT_FAILED,
  type repeatParams,
  type webhookRoutes,
} from '../../domain/webhooks/api.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { Handlers } from '../api/handler.ts';
import { answerInOrder, toCursor } from '../api/page.ts';
import { download, fitsLambda, json, problem, Refusal, redirect } from '../http/answers.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { DIRECT_BYTES, type KeptBody } from './body-store.ts';
import { differingRepeatsOf, reviewRepeat } from './repeats.ts';
import { search } from './search.ts';
import { recorded, reviewOf } from './trail.ts';
import { presentRepeat, presentWebhook } from './view.ts';

export async function webhookWith({ webhooks }: RouteDeps, { webhookId }: { webhookId: string }): Promise<Webhook> {
  const webhook = await webhooks.find(webhookId);
  if (!webhook || webhook.expiring) throw new Refusal(404, webhook ? EXPIRED : NO_WEBHOOK);
  return webhook;
}

export async function repeatWith(deps: RouteDeps, params: z.output<typeof repeatParams>) {
  const webhook = await webhookWith(deps, params);
  const repeats = await differingRepeatsOf(deps.bodies, webhook);
  const repeat = repeats.find(({ bodyDigest }) => bodyDigest === params.digest);
  if (!repeat) throw new Refusal(404, 'This webhook has no differing repeat with that digest.');
  return { webhook, repeat };
}

async function bytesOf({ bodies }: RouteDeps, body: KeptBody) {
  return body.bodyBytes > DIRECT_BYTES ? redirect(await bodies.link(body)) : download(await bodies.read(body));
}

export const webhookHandlers: Handlers<typeof webhookRoutes> = {
  async 'GET /senders'({ providers, enabledProviders, fetcher }, { query }) {
    const items = enabledProviders.map((name) => ({
      name,
      actions: actionsOf(named(providers, name)),
      canBeAsked: name === 'veflow' && fetcher !== undefined,
    }));
    return answerInOrder(items, query);
  },

  async 'GET /webhooks'(deps, { query: { limit, cursor, ...wanted } }) {
    const known = Object.keys(deps.providers);
    if (wanted.provider !== undefined && !known.includes(wanted.provider)) {
      return problem(400, `provider: expected one of ${known.join(', ')}`);
    }
    const { webhooks, before } = await search(deps, wanted, limit, cursor);
    return json(200, { items: webhooks.map(presentWebhook), nextCursor: toCursor(before) });
  },

  async 'GET /webhooks/{webhookId}'(deps, { params, query }) {
    const webhook = await webhookWith(deps, params);
    // While S3 is down, a record is still worth showing.
    const repeats = await differingRepeatsOf(deps.bodies, webhook).catch(() => undefined);
    const differingRepeats = repeats?.map((repeat) => presentRepeat(webhook, repeat)) ?? null;
    const answerWith = (payload: unknown) => json(200, { ...presentWebhook(webhook), differingRepeats, payload });
    if (query.payload === false) return answerWith(null);
    const bytes = await deps.bodies.read(webhook);
    const payload = unlessInvalid(() => (webhook.isForm ? parseForm(bytes) : parseBody(bytes))) ?? null;
    const whole = answerWith(withoutCardTokens(payload));
    return fitsLambda(whole) ? whole : answerWith(null);
  },

  'GET /webhooks/{webhookId}/payload': async (deps, { params }) => bytesOf(deps, await webhookWith(deps, params)),

  'GET /webhooks/{webhookId}/repeats/{digest}': async (deps, { params }) =>
    bytesOf(deps, (await repeatWith(deps, params)).repeat),

  async 'POST /webhooks/{webhookId}/repeats/{digest}/dismiss'(deps, { params, body, actor }) {
    const { webhook } = await repeatWith(deps, params);
    if (reviewOf(webhook, params.digest).imported) return problem(409, IMPORTED);
    const review = { action: 'DISMISS_REPEAT', actor, repeat: params.digest, ...body } as const;
    const reviewed = await reviewRepeat(deps, webhook, review);
    if (!reviewed) return problem(404, EXPIRED);
    deps.telemetry.info('repeat dismissed', { webhookId: webhook.webhookId, caller: actor.name, callerId: actor.id });
    return json(200, presentWebhook(reviewed));
  },

  async 'POST /webhooks/{webhookId}/dismiss'(deps, { params, body: { reason }, actor }) {
    const { webhooks, telemetry } = deps;
    const read = await webhookWith(deps, params);
    if (read.dismissal?.by === actor.id && read.dismissal.reason === reason) return json(200, presentWebhook(read));
    const dismissed = await recorded(webhooks.get, read, { action: 'DISMISS', actor, reason }, (webhook, trail, at) =>
      webhooks.dismiss(webhook, { reason, by: actor.id, at }, trail),
    );
    if (!dismissed) return problem(409, NOT_FAILED);
    telemetry.info('webhook dismissed', { webhookId: read.webhookId, caller: actor.name, callerId: actor.id });
    return json(200, presentWebhook(dismissed));
  },
};
