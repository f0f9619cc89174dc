import * as z from 'zod';
import { journalSchema, pageOf, restatementSchema, rollForwardSchema } from '../../domain/api/schemas.ts';
import { MOVEMENTS, ROLL_GROUPINGS } from '../../domain/book/vocabulary.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { journalAfter, restatementsAfter, rollForward } from '../book/journal.ts';
import { whatIsMissing } from '../book/missing.ts';
import { json } from '../http/answers.ts';
import { cursorFitsSort, partyFilters, sortKey, TOO_MUCH, UNSORTED, wholeAnswer } from './book-routes.ts';
import { cursor, day, fromBeforeTo, limit, month, toCursor } from './parameters.ts';
import { type Route, route } from './route.ts';

const filters = partyFilters.extend({ from: day.optional(), to: day.optional() }).refine(...fromBeforeTo);

export const journalRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/journal',
    summary: "List the entries by day, and a UR's in their order",
    query: filters
      .safeExtend({
        movement: z.enum(MOVEMENTS).optional().describe('Only the entries in which this figure is not 0'),
        sort: z.enum(['day', 'none']).default('day').describe(UNSORTED),
        limit,
        cursor: cursor(sortKey.min(3).max(4)),
      })
      .refine(...cursorFitsSort),
    needsAllPositions: true,
    answers: { 200: journalSchema, 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const missing = await whatIsMissing(deps);
      const { items, next } = await journalAfter(deps, query, query, outOfTime);
      return json(200, { items, nextCursor: toCursor(next), ...missing });
    },
  }),

  route({
    method: 'GET',
    path: '/roll-forward',
    summary: 'Total what was owed before some days, what moved in them, and what was owed after',
    query: filters.safeExtend({ groupBy: z.enum(ROLL_GROUPINGS).optional() }),
    needsAllPositions: true,
    answers: { 200: rollForwardSchema, 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const missing = await whatIsMissing(deps);
      const sums = await rollForward(deps, query, query.groupBy, outOfTime);
      return wholeAnswer({ ...sums, ...missing });
    },
  }),

  route({
    method: 'GET',
    path: '/restatements',
    summary: 'List the changes to the entries of months that were already over, oldest first',
    query: partyFilters.extend({
      since: day.optional().describe('Only the changes made on or after this day'),
      before: month.optional().describe('Only the changes to earlier months than this'),
      limit,
      cursor: cursor(sortKey.length(4)),
    }),
    needsAllPositions: true,
    answers: { 200: pageOf(restatementSchema), 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const since = query.since && new Date(parseInstant(query.since) ?? 0).toISOString();
      const { items, next } = await restatementsAfter(deps, { ...query, since }, query, outOfTime);
      return json(200, { items, nextCursor: toCursor(next) });
    },
  }),
];
