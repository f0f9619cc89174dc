import { NO_API_TOKEN } from '../../domain/fetch/answer.ts';
import type { fetchRoutes } from '../../domain/fetch/api.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import type { Handlers } from '../api/handler.ts';
import { json, problem } from '../http/answers.ts';
import { startFetch } from './start.ts';

export const fetchHandlers: Handlers<typeof fetchRoutes> = {
  async 'POST /fetches'(deps, { body: { reason, ...asked }, outOfTime, ...by }) {
    const { fetcher } = deps;
    if (!fetcher) return problem(409, 'This stack cannot ask VeFlow: it has no setting veflowApi.');
    if (!(await fetcher.hasToken())) return problem(409, NO_API_TOKEN);
    const fetch = { ...asked, operationId: by.id, ...decisionBy(by, reason) };
    const { operationId, total } = await startFetch(deps, fetcher.queue, fetch, outOfTime);
    return json(202, { operationId, total });
  },
};
