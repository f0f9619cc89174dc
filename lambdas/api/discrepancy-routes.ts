import * as z from 'zod';
import {
  discrepancyDismissalSchema,
  discrepancySchema,
  pageOf,
  webhookSummarySchema,
} from '../../domain/api/schemas.ts';
import { presentDiscrepancy } from '../../domain/book/discrepancy-view.ts';
import { pathOf, resourceOf } from '../../domain/positions/address.ts';
import { discrepancyIdOf, subjectOfDiscrepancy, withLapsed } from '../../domain/positions/discrepancy.ts';
import { DISCREPANCY_KINDS } from '../../domain/positions/statuses.ts';
import { allows } from '../../domain/values/allows.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { actOn } from '../actions/actions.ts';
import { listDiscrepancies } from '../book/discrepancies.ts';
import { json, problem } from '../http/answers.ts';
import { answerQueued, dryRunQuery, MENDING_ANSWERS, refuse } from './action-answers.ts';
import { withReason } from './action-routes.ts';
import { isNotPast, today } from './book-routes.ts';
import { page } from './page.ts';
import { cursor, flag, limit, month, plainId, sortKeyText, subject } from './parameters.ts';
import { type Route, type RouteDeps, route } from './route.ts';

const params = z.strictObject({ id: z.string().max(1500) });

const UNKNOWN = 'There is no such discrepancy, or it is no longer open.';

async function subjectOf({ positions }: RouteDeps, id: string) {
  const address = subjectOfDiscrepancy(id);
  return address && positions.get(address);
}

/** The discrepancy with this id, dismissed or not, for as long as its cause is there. */
async function discrepancyWith(deps: RouteDeps, id: string) {
  const position = await subjectOf(deps, id);
  const found = position?.discrepancies?.find((one) => discrepancyIdOf(position.address, one) === id);
  return position && found && { position, found };
}

export const discrepancyRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/discrepancies',
    summary: 'List the open discrepancies, or the dismissed ones',
    query: z.strictObject({
      kind: z.enum(DISCREPANCY_KINDS).optional(),
      contract: plainId.optional(),
      subject: subject.optional(),
      month: month.optional().describe("Only the open ones that could change this month's figures"),
      dismissed: flag.default(false),
      today: today.refine(isNotPast, 'cannot be past, since discrepancies have no history'),
      limit,
      cursor: cursor(z.tuple([sortKeyText, z.string()])),
    }),
    needsAllPositions: true,
    answers: { 200: pageOf(discrepancySchema) },
    handle(deps, { query }) {
      const question = { ...query, lastOverdue: overdueThrough(query.today) };
      const isOfContract = !query.subject || allows(query.contract, query.subject.id);
      async function* candidates() {
        for await (const { cursor, discrepancy } of listDiscrepancies(deps, question, query.limit + 1, query.cursor)) {
          yield { place: cursor, item: isOfContract && allows(query.kind, discrepancy.kind) ? discrepancy : undefined };
        }
      }
      return page(candidates(), query.limit);
    },
  }),

  route({
    method: 'GET',
    path: '/discrepancies/{id}',
    summary: 'Read one discrepancy, open or dismissed',
    params,
    answers: { 200: discrepancySchema, 404: UNKNOWN },
    async handle(deps, { params: { id } }) {
      const position = await subjectOf(deps, id);
      const found =
        position?.discrepancies?.find((one) => discrepancyIdOf(position.address, one) === id) ??
        withLapsed(position ?? {}).findLast(({ dismissal }) => dismissal?.discrepancyId === id);
      const isDue = (found?.opensAfter ?? '') <= overdueThrough(dayInSaoPaulo(Date.now()));
      if (!position || !found || !(isDue || found.dismissal)) return problem(404, UNKNOWN);
      return json(200, presentDiscrepancy(position.address, found, position.view));
    },
  }),

  route({
    method: 'POST',
    path: '/discrepancies/{id}/accept',
    summary: 'Let a step back stand, for this subject alone',
    params,
    query: dryRunQuery,
    body: withReason,
    answers: { ...MENDING_ANSWERS, 202: webhookSummarySchema, 404: UNKNOWN },
    async handle(deps, { params: { id }, query, body, actor, outOfTime }) {
      const { position, found } = (await discrepancyWith(deps, id)) ?? {};
      if (!position || !found) return problem(404, UNKNOWN);
      if (found.kind !== 'STEP_BACK' || !found.webhookId)
        return problem(409, 'Only a STEP_BACK can be accepted. Report what happened, or dismiss it.');
      if (found.dismissal)
        return problem(409, 'This step back has been dismissed. If it is true after all, report it.');
      const act = { action: 'ACCEPT', subject: pathOf(position.address), actor, ...body } as const;
      const webhook = await deps.webhooks.find(found.webhookId);
      if (!webhook || webhook.expiring)
        return refuse(409, 'Its webhook has expired. If the step back is true, report it.', { code: 'TOO_OLD' });
      return answerQueued(await actOn(deps, webhook, act, { ...query, outOfTime }));
    },
  }),

  route({
    method: 'POST',
    path: '/discrepancies/{id}/dismiss',
    summary: 'Close a discrepancy, until something new causes it',
    params,
    body: withReason,
    answers: { 202: discrepancyDismissalSchema, 404: UNKNOWN },
    async handle(deps, { params: { id }, body, actor }) {
      const { position, found } = (await discrepancyWith(deps, id)) ?? {};
      if (!position || !found || found.dismissal) return problem(404, UNKNOWN);
      const resource = pathOf(resourceOf(position.address));
      const dismissal = {
        discrepancyId: id,
        reason: body.reason,
        by: actor.id,
        byName: actor.name,
        at: new Date().toISOString(),
      };
      deps.telemetry.info('discrepancy dismissed', { resource, caller: actor.name, callerId: actor.id });
      await deps.queue.request({ kind: 'dismiss', resource, dismissal });
      return json(202, dismissal);
    },
  }),

  route({
    method: 'GET',
    path: '/discrepancies/{id}/dismissals',
    summary: 'See who dismissed a discrepancy, when and why',
    params,
    answers: { 200: pageOf(discrepancyDismissalSchema), 404: UNKNOWN },
    async handle(deps, { params: { id } }) {
      const position = await subjectOf(deps, id);
      if (!position) return problem(404, UNKNOWN);
      const own = (position.dismissals ?? []).filter(({ discrepancyId }) => discrepancyId === id);
      return json(200, { items: own.map(({ lapsed: _, was: __, ...dismissal }) => dismissal), nextCursor: null });
    },
  }),
];
