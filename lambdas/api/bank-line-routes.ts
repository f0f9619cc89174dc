import { v7 } from 'uuid';
import { z } from 'zod';
import { assignmentSchema, bankLineSchema } from '../../domain/api/bank-schemas.ts';
import { pageOf } from '../../domain/api/schemas.ts';
import { comparable } from '../../domain/bank/acquirers.ts';
import { Acquirers } from '../../domain/bank/book-ur.ts';
import { dayOfLineId } from '../../domain/bank/lines.ts';
import { hasCnpjForm } from '../../domain/values/ids.ts';
import { readBook, readLines } from '../bank/reconcile.ts';
import { json, problem } from '../http/answers.ts';
import { withReason } from './action-routes.ts';
import { TOO_MUCH } from './book-routes.ts';
import { decisionBy } from './caller.ts';
import { pageAfter } from './page.ts';
import { cnpj, daysQuery, paging, reason } from './parameters.ts';
import type { Route } from './route.ts';
import { route } from './route.ts';
import { takeBack } from './statement-routes.ts';

const UNKNOWN = 'There is no such assignment.';

/** Shorter text would take in lines that nobody meant. */
const FEWEST_CHARACTERS = 3;

/** A name in its place would take the lines from every acquirer in silence. */
const acquirer = cnpj.refine(hasCnpjForm, 'expected a CNPJ');

const assignmentBody = z
  .strictObject({
    lineId: z
      .string()
      .regex(/^\d{4}-\d\d-\d\d\.[!-~]{1,300}$/, 'expected the lineId of a line')
      .optional(),
    contains: z
      .string()
      .trim()
      .max(200)
      .overwrite((text) => text.toWellFormed())
      .refine((text) => comparable(text).length >= FEWEST_CHARACTERS, `needs ${FEWEST_CHARACTERS} characters or more`)
      .optional()
      .describe('Every line, past or to come, whose description has this, whatever its case, accents and spacing'),
    acquirer: acquirer.nullable().describe('Null sets the lines aside'),
    reason,
  })
  .refine(
    ({ lineId, contains }) => (lineId === undefined) !== (contains === undefined),
    'needs either lineId or contains',
  );

export const bankLineRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/bank/lines',
    summary: "List the accounts' lines by day, each once, with whose it is",
    query: daysQuery,
    needsAllPositions: true,
    answers: { 200: pageOf(bankLineSchema), 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const from = query.cursor ? dayOfLineId(query.cursor) : query.from;
      const [records, { acquirers }] = await Promise.all([deps.bank.records(), readBook(deps, from, outOfTime)]);
      const lines =
        from && query.to && from > query.to ? [] : await readLines(deps, records, { from, to: query.to }, acquirers);
      return json(
        200,
        pageAfter(lines, ({ lineId }) => lineId, query),
      );
    },
  }),

  route({
    method: 'POST',
    path: '/bank/assignments',
    summary: 'Say whose a line is, or whose all lines are that have some text',
    body: assignmentBody,
    answers: { 201: assignmentSchema, 404: 'There is no such line.' },
    async handle(deps, { body: { lineId = null, contains = null, acquirer, reason }, actor }) {
      if (lineId !== null) {
        const day = dayOfLineId(lineId);
        const lines = await readLines(deps, await deps.bank.records(), { from: day, to: day }, new Acquirers());
        if (!lines.some((line) => line.lineId === lineId)) return problem(404, 'There is no such line.');
      }
      const assignment = { assignmentId: v7(), lineId, contains, acquirer, ...decisionBy(actor, reason) };
      await deps.bank.addAssignment(assignment);
      return json(201, { ...assignment, voided: null });
    },
  }),

  route({
    method: 'GET',
    path: '/bank/assignments',
    summary: 'List the assignments, oldest first, with those that were taken back',
    query: paging,
    answers: { 200: pageOf(assignmentSchema) },
    handle: async ({ bank }, { query }) =>
      json(
        200,
        pageAfter((await bank.records()).assignments, ({ assignmentId }) => assignmentId, query),
      ),
  }),

  route({
    method: 'POST',
    path: '/bank/assignments/{id}/void',
    summary: 'Take an assignment back. It is safe to repeat',
    params: z.strictObject({ id: z.string().max(100).toLowerCase() }),
    body: withReason,
    answers: { 200: assignmentSchema, 404: UNKNOWN },
    async handle(deps, { params: { id }, body, actor }) {
      const assignment = (await deps.bank.records()).assignments.find(({ assignmentId }) => assignmentId === id);
      return takeBack(deps, id, assignment, decisionBy(actor, body.reason), UNKNOWN);
    },
  }),
];
