import * as z from 'zod';
import { pageOf, webhookSummarySchema } from '../../domain/api/schemas.ts';
import { actionTypes } from '../../domain/senders/registry.ts';
import { FAILURE_KINDS, OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { json, problem } from '../http/answers.ts';
import { search } from '../webhooks/search.ts';
import { cursor, flag, fromBeforeTo, instant, limit, resourcePath, toCursor } from './parameters.ts';
import { route } from './route.ts';
import { presentWebhook } from './webhook-view.ts';

const filters = z
  .strictObject({
    provider: z.string().describe("A sender's name"),
    eventType: z.string().min(1).describe("The provider's own name or number for the event, in either case"),
    actionType: z.enum(actionTypes()),
    status: z.enum(STATUSES),
    outcome: z.enum(OUTCOMES),
    failureKind: z.enum(FAILURE_KINDS),
    dismissed: flag,
    unreviewedRepeat: flag.describe('Whether it has a differing repeat that nobody has imported or dismissed'),
    from: instant('start'),
    to: instant('end'),
    externalEventId: z.string().min(1).describe('Needs provider'),
    resource: resourcePath,
  })
  .partial();

export const searchRoute = route({
  method: 'GET',
  path: '/webhooks',
  summary: 'Search records, newest first',
  query: filters
    .extend({ limit, cursor: cursor(z.uuidv7()) })
    .refine(({ externalEventId, provider }) => !externalEventId || provider, {
      path: ['externalEventId'],
      error: 'needs provider as well',
    })
    .refine(...fromBeforeTo),
  answers: { 200: pageOf(webhookSummarySchema) },
  async handle(deps, { query: { limit, cursor, ...wanted } }) {
    const known = Object.keys(deps.providers);
    if (wanted.provider !== undefined && !known.includes(wanted.provider)) {
      return problem(400, `provider: expected one of ${known.join(', ')}`);
    }
    const { webhooks, before } = await search(deps, wanted, limit, cursor);
    return json(200, { items: webhooks.map(presentWebhook), nextCursor: toCursor(before) });
  },
});
