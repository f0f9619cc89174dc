import { z } from 'zod';
import { statementSchema, uploadedStatementSchema } from '../../domain/api/bank-schemas.ts';
import { pageOf } from '../../domain/api/schemas.ts';
import type { Decision } from '../../domain/bank/records.ts';
import { statementFileKey } from '../bank/bank-store.ts';
import { upload } from '../bank/upload.ts';
import { bodyOf, download, json, problem } from '../http/answers.ts';
import { withReason } from './action-routes.ts';
import { decisionBy } from './caller.ts';
import { pageAfter } from './page.ts';
import { day, flag, fromBeforeTo, paging, reason } from './parameters.ts';
import type { Route, RouteDeps } from './route.ts';
import { route } from './route.ts';

const params = z.strictObject({ id: z.string().max(100).toLowerCase() });
const UNKNOWN = 'There is no such statement.';

const account = z
  .string()
  .trim()
  .normalize('NFC')
  .toLowerCase()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,39}$/u,
    'expected a name of up to 40 letters, digits, spaces, dots and dashes',
  );

const statementWith = async ({ bank }: RouteDeps, id: string) =>
  (await bank.records()).statements.find(({ statementId }) => statementId === id);

export const statementRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/statements',
    summary: "Upload a bank's file: OFX, CNAB 240, CSV or xlsx. It moves no money",
    query: z
      .strictObject({
        account: account.describe('Needed once there are several, unless the file has a number that one has had'),
        from: day.describe('The first day that it covers'),
        to: day,
        reason,
      })
      .partial()
      .extend({ dryRun: flag.default(false).describe('Stores nothing, and answers 200') })
      .refine(...fromBeforeTo),
    body: 'bytes',
    answers: {
      200: uploadedStatementSchema,
      201: uploadedStatementSchema,
      422: 'It cannot be read whole, or its account is in doubt. Nothing is stored.',
    },
    async handle(deps, { query: { reason, ...query }, actor, request }) {
      const { statement, columns, isNew } = await upload(deps, {
        ...query,
        ...decisionBy(actor, reason),
        bytes: bodyOf(request),
      });
      return isNew ? json(201, { ...statement, columns }) : json(200, { ...statement, columns });
    },
  }),

  route({
    method: 'GET',
    path: '/statements',
    summary: 'List the statements, oldest first, with those that were taken back',
    query: paging,
    answers: { 200: pageOf(statementSchema) },
    handle: async ({ bank }, { query }) =>
      json(
        200,
        pageAfter((await bank.records()).statements, ({ statementId }) => statementId, query),
      ),
  }),

  route({
    method: 'GET',
    path: '/statements/{id}/file',
    summary: 'Download the file as it was uploaded',
    params,
    answers: { 200: 'The file.', 404: UNKNOWN },
    async handle(deps, { params: { id } }) {
      const statement = await statementWith(deps, id);
      return statement ? download(await deps.bucket.get(statementFileKey(statement.sha256))) : problem(404, UNKNOWN);
    },
  }),

  route({
    method: 'POST',
    path: '/statements/{id}/void',
    summary: 'Take a statement back. It is safe to repeat',
    params,
    body: withReason,
    answers: { 200: statementSchema, 404: UNKNOWN },
    handle: async (deps, { params: { id }, body, actor }) =>
      takeBack(deps, id, await statementWith(deps, id), decisionBy(actor, body.reason), UNKNOWN),
  }),
];

export async function takeBack<Given extends { voided: Decision | null }>(
  { bank }: RouteDeps,
  id: string,
  given: Given | undefined,
  decision: Decision,
  unknown: string,
) {
  if (!given) return problem(404, unknown);
  await bank.void(id, decision);
  return json(200, { ...given, voided: given.voided ?? decision });
}
