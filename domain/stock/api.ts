import { z } from 'zod';
import { day, flag, paging, reason, recordParams, TOO_MUCH, withReason } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, fileColumnsSchema, missing, pageOf } from '../api/schemas.ts';
import { given } from '../values/decision.ts';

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

const company = z.string().nullable().describe('The first eight characters of its CNPJ. Null for URs that lack one');

const differenceSchema = z
  .object({
    differenceId: z.string(),
    merchant: company,
    merchantName: z.string().nullable(),
    acquirer: company,
    acquirerName: z.string().nullable(),
    acquirerCnpj: z.string().nullable().describe('As the book has it'),
    dueDay: z.iso.date().nullable(),
    bookCents: z.int(),
    stockCents: z.int(),
    otherDueDay: z.iso.date().nullable().describe('The one day on which the other side alone has this same sum'),
  })
  .meta({ id: 'StockDifference' });

const uploadedSchema = stockSchema.extend({ columns: fileColumnsSchema });

const compared = {
  bookCents: z.int().describe('What the book was owed at the end of that day'),
  differences: z.int(),
  ...missing,
};

export type StockView = z.infer<typeof stockSchema>;
export type StockDifferenceView = z.infer<typeof differenceSchema>;

export const NO_STOCK = 'There is no such stock.';

export const stockRoutes = () =>
  ({
    'POST /stocks': {
      role: 'operator',
      summary: "Upload a custodian's stock: an xlsx, or a CSV that may be gzipped or alone in a zip. It moves no money",
      query: z
        .strictObject({ on: day.describe('Its day, if the file has no reference date'), reason })
        .partial()
        .extend({ dryRun: flag.default(false).describe('Stores nothing, and answers 200') }),
      body: 'bytes',
      answers: {
        200: uploadedSchema,
        201: uploadedSchema,
        422: 'The file has bad rows, and all are named. Nothing is stored.',
      },
    },

    'GET /stocks': {
      role: 'viewer',
      summary: 'List the stocks, oldest first, with those that were taken back',
      query: paging,
      answers: { 200: pageOf(stockSchema) },
    },

    'GET /stocks/{id}': {
      role: 'viewer',
      summary: "Read a stock's totals beside the book's",
      params: recordParams,
      needsAllPositions: true,
      answers: { 200: stockSchema.extend(compared), 404: NO_STOCK, 422: TOO_MUCH },
    },

    'GET /stocks/{id}/differences': {
      role: 'viewer',
      summary: 'List the sums by merchant, acquirer and due day in which the book and a stock differ',
      params: recordParams,
      query: paging,
      needsAllPositions: true,
      answers: { 200: pageOf(differenceSchema).extend(compared), 404: NO_STOCK, 422: TOO_MUCH },
    },

    'GET /stocks/{id}/file': {
      role: 'viewer',
      summary: 'Download the file as it was uploaded',
      params: recordParams,
      answers: { 200: 'The file.', 404: NO_STOCK },
    },

    'POST /stocks/{id}/void': {
      role: 'operator',
      summary: 'Take a stock back. It is safe to repeat',
      params: recordParams,
      body: withReason,
      answers: { 200: stockSchema, 404: NO_STOCK },
    },
  }) satisfies Routes;
