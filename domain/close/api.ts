import { z } from 'zod';
import { cursor, fromBook, limit, month, paging, reason, type Today } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, missing, movements, pageOf } from '../api/schemas.ts';
import { RESTATEMENT_CAUSES } from '../positions/statuses.ts';
import { decision } from '../values/decision.ts';
import { LANGUAGES } from '../values/language.ts';
import { CLOSE_STATUSES } from './close.ts';

export const closeSchema = z
  .object({
    closeId: z.uuidv7(),
    month: z.string(),
    language: z.enum(LANGUAGES),
    status: z.enum(CLOSE_STATUSES),
    error: z.string().nullable(),
    ...decision.shape,
    openingCents: cents,
    closingCents: cents,
    receivedCents: cents,
    sha256: z.string().nullable().describe("The workbook's"),
    warnings: z.array(z.string()).readonly().describe('Why its figures may yet change, in its language'),
    warningsIn: z
      .record(z.enum(LANGUAGES), z.array(z.string()).readonly())
      .nullable()
      .describe('The same in each language. Null until it is made, and for a close that 0.4.0 kept'),
  })
  .meta({ id: 'Close' });

const urMonthSchema = z
  .object({
    closingCents: z.int(),
    ...movements,
    payments: z.array(z.object({ day: z.iso.date(), cents: z.int() })).readonly(),
    dueDate: z.iso.date().nullable(),
    merchant: z.string().nullable(),
    acquirer: z.string().nullable(),
    scheme: z.string().nullable(),
  })
  .meta({ id: 'UrMonth' });

export const causeSchema = z.object({
  cause: z.enum(RESTATEMENT_CAUSES),
  webhookId: z.uuidv7().nullable().describe('Null for a rebuild'),
  at: z.iso.datetime(),
  by: z.uuid().nullable().describe("Null for a sender's own news"),
  byName: z.string().nullable(),
  reason: z.string().nullable(),
});

const closeChangeSchema = z
  .object({
    contractId: z.string(),
    urId: z.string(),
    before: urMonthSchema.nullable().describe('Null if it had nothing in that month'),
    after: urMonthSchema.nullable(),
    causes: z.array(causeSchema),
  })
  .meta({ id: 'CloseChange' });

const closeChangesSchema = pageOf(closeChangeSchema).extend({
  urs: z.int().describe('How many have changed, on all pages'),
  effectCents: z.int().describe("What they all do to the closing. With it, that is the next month's opening"),
  ...missing,
});

export type CloseView = z.infer<typeof closeSchema>;
export type CloseChangeView = z.infer<typeof closeChangeSchema>;
export type CloseChangesView = z.infer<typeof closeChangesSchema>;

const closeParams = z.strictObject({
  id: z
    .string()
    .max(100)
    .toLowerCase()
    .regex(/^[\da-f-]+$/, 'expected the closeId of a close'),
});

export const NO_CLOSE = 'There is no such close.';

export const NOT_DONE = 'This close has not been made.';

const closeRequest = (today: Today) =>
  z.strictObject({
    month: month.refine((given) => given < today().slice(0, 7), 'is not over yet in São Paulo'),
    language: z.enum(LANGUAGES).default('pt'),
  });

const ASKED = { 202: z.object({ closeId: z.uuidv7() }) };

export const closeRoutes = (today: Today) =>
  ({
    'POST /closes': {
      role: 'operator',
      summary: "Keep a month's workbook and each UR's figures, for good. It locks nothing",
      body: closeRequest(today).extend({ reason: reason.optional() }),
      needsAllPositions: true,
      answers: ASKED,
    },

    'POST /drafts': {
      role: 'viewer',
      summary: "Have a month's workbook made, and keep nothing. For an hour, it is read as a close is",
      body: closeRequest(today),
      needsAllPositions: true,
      answers: ASKED,
    },

    'GET /closes': {
      role: 'viewer',
      summary: 'List the closes, oldest first',
      query: paging,
      answers: { 200: pageOf(closeSchema) },
    },

    'GET /closes/{id}': {
      role: 'viewer',
      summary: 'Read a close or a draft',
      params: closeParams,
      answers: { 200: closeSchema, 404: NO_CLOSE },
    },

    'GET /closes/{id}/workbook': {
      role: 'viewer',
      summary: 'Download its workbook',
      params: closeParams,
      answers: {
        200: 'The xlsx file.',
        307: 'A link to a file too large to return directly.',
        404: NO_CLOSE,
        409: NOT_DONE,
      },
    },

    'GET /closes/{id}/changes': fromBook({
      summary: 'List the URs whose month is no longer as it was kept',
      params: closeParams,
      query: z.strictObject({ limit, cursor: cursor(z.string()) }),
      answers: { 200: closeChangesSchema, 404: NO_CLOSE, 409: NOT_DONE },
    }),
  }) satisfies Routes;
