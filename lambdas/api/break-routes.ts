import { v7 } from 'uuid';
import { z } from 'zod';
import { bankDaysSchema, breakDetailSchema, breaksSchema, explanationSchema } from '../../domain/api/bank-schemas.ts';
import type { BookUr } from '../../domain/bank/book-ur.ts';
import { lackOf } from '../../domain/bank/book-ur.ts';
import { dayOfBreakId, isBreak } from '../../domain/bank/days.ts';
import type { Proposal } from '../../domain/bank/proposals.ts';
import { payableIn } from '../../domain/bank/proposals.ts';
import { standing } from '../../domain/bank/records.ts';
import { daysBetween } from '../../domain/values/calendar.ts';
import { chunksWithin } from '../../domain/values/chunks.ts';
import { readBreaks, readDays } from '../bank/reconcile.ts';
import { whatIsMissing } from '../book/missing.ts';
import { json, problem } from '../http/answers.ts';
import { withReason } from './action-routes.ts';
import { TOO_MUCH, wholeAnswer } from './book-routes.ts';
import { presentBookUr, presentBreaks } from './break-view.ts';
import { decisionBy } from './caller.ts';
import { pageAfter } from './page.ts';
import { daysQuery, startsWithDay } from './parameters.ts';
import type { Route } from './route.ts';
import { route } from './route.ts';
import { takeBack } from './statement-routes.ts';

const params = z.strictObject({
  id: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d\.[!-~]{1,600}$/, 'expected the breakId of a break')
    .refine(startsWithDay, 'has no such day'),
});
const UNKNOWN = 'There is no such break, or its difference has changed.';
const UNEXPLAINED = 'This break has had no explanation.';

/** These bound the size of an answer. */
const [MOST_IN_DETAIL, MOST_PROPOSED_URS] = [1000, 4000];

const dayOf = (breakId: string) => ({ from: dayOfBreakId(breakId), to: dayOfBreakId(breakId) });

/** How many of these breaks fit in one answer, given the URs that their proposals name. */
function fitting<Break extends { proposals: readonly Proposal[] }>(breaks: readonly Break[]): number {
  const sizeOf = ({ proposals }: Break) => proposals.reduce((sum, { members }) => sum + members.length, 0);
  const [first = []] = chunksWithin(breaks, Infinity, MOST_PROPOSED_URS, sizeOf);
  return Math.max(1, first.length);
}

export const breakRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/bank/days',
    summary: 'List the days that have lines or payments, and whether each ties',
    query: daysQuery,
    needsAllPositions: true,
    answers: { 200: bankDaysSchema, 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const missing = await whatIsMissing(deps);
      const { days, checkedThrough } = await readDays(deps, query, outOfTime);
      const shown = days.map(({ day, bankCents, bookCents, state }) => ({ day, bankCents, bookCents, state }));
      return json(200, { ...pageAfter(shown, ({ day }) => day, query), checkedThrough, ...missing });
    },
  }),

  route({
    method: 'GET',
    path: '/bank/breaks',
    summary: 'List the rows in which the bank and the book differ, by day, with what would make each tie',
    query: daysQuery,
    needsAllPositions: true,
    answers: { 200: breaksSchema, 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const missing = await whatIsMissing(deps);
      const { breaks, urs, checkedThrough } = await readBreaks(deps, query, outOfTime);
      const limit = fitting(pageAfter(breaks, ({ row }) => row.breakId, query).items);
      const { items, nextCursor } = pageAfter(breaks, ({ row }) => row.breakId, { ...query, limit });
      return wholeAnswer({
        items: await presentBreaks(deps.positions, items, urs),
        nextCursor,
        checkedThrough,
        ...missing,
      });
    },
  }),

  route({
    method: 'GET',
    path: '/bank/breaks/{id}',
    summary: "Read a break with the bank's lines, the book's payments and the URs that it may have paid",
    params,
    needsAllPositions: true,
    answers: { 200: breakDetailSchema, 404: UNKNOWN, 422: TOO_MUCH },
    async handle(deps, { params: { id }, outOfTime }) {
      const { breaks, urs } = await readBreaks(deps, dayOf(id), outOfTime);
      const found = breaks.find(({ row }) => row.breakId === id);
      const [shown] = found ? await presentBreaks(deps.positions, [found], urs) : [];
      if (!found || !shown) return problem(404, UNKNOWN);

      const { day, lines, payments } = found.row;
      const distanceOf = ({ ur }: { ur: BookUr }) =>
        ur.dueDay ? Math.abs(daysBetween(day, ur.dueDay)) : Number.MAX_VALUE;
      const unpaid = payableIn(
        found.row,
        urs.filter((ur) => lackOf(ur) > 0),
      ).sort((a, b) => distanceOf(a) - distanceOf(b));
      return wholeAnswer({
        ...shown,
        lines: lines.slice(0, MOST_IN_DETAIL),
        payments: payments
          .slice(0, MOST_IN_DETAIL)
          .map(({ ur, cents, dayFrom }) => ({ ...presentBookUr(ur), cents, dayFrom })),
        unpaid: unpaid.slice(0, MOST_IN_DETAIL).map(({ ur, cents }) => ({ ...presentBookUr(ur), cents })),
        isWhole: [lines, payments, unpaid].every(({ length }) => length <= MOST_IN_DETAIL),
      });
    },
  }),

  route({
    method: 'POST',
    path: '/bank/breaks/{id}/explain',
    summary: 'Say why a row differs. The explanation holds while the difference stays the same',
    params,
    body: withReason,
    needsAllPositions: true,
    answers: { 201: explanationSchema, 404: UNKNOWN, 422: TOO_MUCH },
    async handle(deps, { params: { id }, body, actor, outOfTime }) {
      const { days } = await readDays(deps, dayOf(id), outOfTime);
      if (!days[0]?.rows.some((row) => row.breakId === id && isBreak(row))) return problem(404, UNKNOWN);
      const explanation = { explanationId: v7(), breakId: id, ...decisionBy(actor, body.reason) };
      await deps.bank.addExplanation(explanation);
      return json(201, { ...explanation, voided: null });
    },
  }),

  route({
    method: 'POST',
    path: '/bank/breaks/{id}/reopen',
    summary: 'Take back the explanations of a break. It is safe to repeat',
    params,
    body: withReason,
    answers: { 200: explanationSchema, 404: UNEXPLAINED },
    async handle(deps, { params: { id }, body, actor }) {
      const all = (await deps.bank.records()).explanations.filter(({ breakId }) => breakId === id);
      const [decision, last] = [decisionBy(actor, body.reason), all.pop()];
      for (const { explanationId } of standing(all)) await deps.bank.void(explanationId, decision);
      return takeBack(deps, last?.explanationId ?? '', last, decision, UNEXPLAINED);
    },
  }),
];
