import { viewOf } from '../../domain/api/schemas.ts';
import { discrepancyDismissalSchema, type discrepancyRoutes, NO_DISCREPANCY } from '../../domain/discrepancies/api.ts';
import { presentDiscrepancy } from '../../domain/discrepancies/discrepancy.ts';
import { pathOf, resourceOf } from '../../domain/positions/address.ts';
import { discrepancyIdOf, subjectOfDiscrepancy, withLapsed } from '../../domain/positions/discrepancy.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import { allows } from '../../domain/values/lists.ts';
import type { Handlers } from '../api/handler.ts';
import { answerInOrder, page } from '../api/page.ts';
import { conflict, json, problem, Refusal } from '../http/answers.ts';
import { planAccept } from '../operations/acts.ts';
import { answerOperation } from '../operations/routes.ts';
import { reopenedOne } from '../operations/view.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { listDiscrepancies } from './list.ts';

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

export const discrepancyHandlers: Handlers<typeof discrepancyRoutes> = {
  'GET /discrepancies'(deps, { query }) {
    const question = { ...query, lastOverdue: overdueThrough(query.today) };
    const isOfContract = !query.subject || allows(query.contract, query.subject.id);
    async function* candidates() {
      for await (const { cursor, discrepancy } of listDiscrepancies(deps, question, query.limit + 1, query.cursor)) {
        yield { place: cursor, item: isOfContract && allows(query.kind, discrepancy.kind) ? discrepancy : undefined };
      }
    }
    return page(candidates(), query.limit);
  },

  async 'GET /discrepancies/{id}'(deps, { params: { id } }) {
    const position = await subjectOf(deps, id);
    const found =
      position?.discrepancies?.find((one) => discrepancyIdOf(position.address, one) === id) ??
      withLapsed(position ?? {}).findLast(({ dismissal }) => dismissal?.discrepancyId === id);
    const isDue = (found?.opensAfter ?? '') <= overdueThrough(dayInSaoPaulo(Date.now()));
    if (!position || !found || !(isDue || found.dismissal)) return problem(404, NO_DISCREPANCY);
    return json(200, presentDiscrepancy(position.address, found, position.view));
  },

  'POST /discrepancies/{id}/accept': (deps, input) =>
    answerOperation(deps, input, 'ACCEPT', reopenedOne, async (asked) => {
      const { position, found } = (await discrepancyWith(deps, input.params.id)) ?? {};
      if (!position || !found) throw new Refusal(404, NO_DISCREPANCY);
      if (found.kind !== 'STEP_BACK' || !found.webhookId)
        throw new Refusal(409, 'Only a STEP_BACK can be accepted. Report what happened, or dismiss it.');
      if (found.dismissal)
        throw new Refusal(409, 'This step back has been dismissed. If it is true after all, report it.');
      const webhook = await deps.webhooks.find(found.webhookId);
      if (!webhook || webhook.expiring)
        throw conflict('TOO_OLD', 'Its webhook has expired. If the step back is true, report it.');
      return planAccept(deps, webhook, asked, pathOf(position.address));
    }),

  async 'POST /discrepancies/{id}/dismiss'(deps, { params: { id }, body: { reason }, ...request }) {
    const { actor } = request;

    const dismissal = { discrepancyId: id, ...decisionBy(request, reason), reason };
    const { position, found } = (await discrepancyWith(deps, id)) ?? {};
    if (found?.dismissal?.at === dismissal.at && found.dismissal.by === actor.id) return json(202, dismissal);
    if (!position || !found || found.dismissal) return problem(404, NO_DISCREPANCY);
    const resource = pathOf(resourceOf(position.address));
    deps.telemetry.info('discrepancy dismissed', { resource, caller: actor.name, callerId: actor.id });
    await deps.queue.request({ kind: 'dismiss', resource, dismissal });
    return json(202, dismissal);
  },

  async 'GET /discrepancies/{id}/dismissals'(deps, { params: { id }, query }) {
    const position = await subjectOf(deps, id);
    if (!position) return problem(404, NO_DISCREPANCY);
    const own = (position.dismissals ?? []).filter(({ discrepancyId }) => discrepancyId === id);
    const shown = own.map((dismissal) => viewOf(discrepancyDismissalSchema, dismissal));
    return answerInOrder(shown, query);
  },
};
