import type { digestRoutes } from '../../domain/digest/api.ts';
import type { Handlers } from '../api/handler.ts';
import { json } from '../http/answers.ts';
import { digestOf } from './digest.ts';

export const digestHandlers: Handlers<typeof digestRoutes> = {
  'GET /digest': async (deps, { query, outOfTime }) => json(200, await digestOf(deps, query, Date.now(), outOfTime)),
};
