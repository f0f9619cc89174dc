import { z } from 'zod';
import { fileRoute, listRoute, noSuch, voidRoute } from '../api/given.ts';
import { day, dryRunQuery, fromBook, paging, reason, recordParams } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, fileColumnsSchema, missing, pageOf } from '../api/schemas.ts';
import { given } from '../values/decision.ts';
import { differenceSchema } from './differences.ts';

const stockSchema = z
  .object({
    stockId: z.uuidv7(),
    day: z.iso.date().describe("It is the custodian's book at the end of this day"),
    rows: z.int(),
    nominalCents: z.int(),
    purchaseCents: cents.describe('Null if the file lacks it, as are the next two'),
    presentCents: cents,
    provisionCents: cents,
    sha256: z.string(),
    ...given,
  })
  .meta({ id: 'Stock' });

const uploadedSchema = stockSchema.extend({ columns: fileColumnsSchema });

const compared = {
  bookCents: z.int().describe('What the book was owed at the end of that day'),
  differences: z.int(),
  ...missing,
};

export type StockView = z.infer<typeof stockSchema>;
export type StockDifferenceView = z.infer<typeof differenceSchema>;

export const stockRoutes = () =>
  ({
    'POST /stocks': {
      role: 'operator',
      summary: "Upload a custodian's stock: an xlsx, or a CSV that may be gzipped or alone in a zip. It moves no money",
      query: dryRunQuery.extend({
        on: day.optional().describe('Its day, if the file has no reference date'),
        reason: reason.optional(),
      }),
      body: 'bytes',
      answers: {
        200: uploadedSchema,
        201: uploadedSchema,
        422: 'The file has bad rows, and all are named. Nothing is stored.',
      },
    },

    'GET /stocks': listRoute('stock', stockSchema),
    'GET /stocks/{id}/file': fileRoute('stock', 'viewer'),
    'POST /stocks/{id}/void': voidRoute('stock', stockSchema),

    'GET /stocks/{id}': fromBook({
      summary: "Read a stock's totals beside the book's",
      params: recordParams,
      answers: { 200: stockSchema.extend(compared), 404: noSuch('stock') },
    }),

    'GET /stocks/{id}/differences': fromBook({
      summary: 'List the sums by merchant, acquirer and due day in which the book and a stock differ',
      params: recordParams,
      query: paging,
      answers: { 200: pageOf(differenceSchema).extend(compared), 404: noSuch('stock') },
    }),
  }) satisfies Routes;
