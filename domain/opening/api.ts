import { z } from 'zod';
import { dryRunQuery, pastDay, reason, type Today } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { fileColumnsSchema, merchant } from '../api/schemas.ts';
import { changesSchema, recordsSchema } from '../operations/api.ts';

const openingSummary = {
  contracts: z.int(),
  urs: z.int(),
  passedOver: z.int().describe('The rows that say that they are settled or released'),
  withoutAcquirer: z.int().describe("The open rows that lack an acquirer's CNPJ"),
  withoutMerchant: z.int().describe("The open rows whose contract lacks a merchant's CNPJ"),
  overpaid: z.int().describe('The open rows that have received more than their amount'),
  columns: fileColumnsSchema,
  owedCents: z.int(),
  merchants: z
    .array(z.object({ ...merchant, urs: z.int(), owedCents: z.int() }))
    .describe("The file's totals, the largest first"),
};

const openingPreviewSchema = changesSchema
  .omit({ changes: true })
  .extend({
    ...openingSummary,
    webhookIds: z.array(z.uuidv7()).describe('The parts of it that are imported already, and not void'),
  })
  .meta({ id: 'OpeningPreview' });

const openingSchema = recordsSchema.extend(openingSummary).meta({ id: 'Opening' });

export type OpeningPreviewView = z.infer<typeof openingPreviewSchema>;

export const openingRoutes = (today: Today) =>
  ({
    'POST /imports/book': {
      role: 'operator',
      summary:
        "Start from a fund's existing book: a CSV or xlsx of the URs that were open on a day. It is safe to repeat",
      query: dryRunQuery.extend({ on: pastDay(today).describe('The file is the book at the end of this day'), reason }),
      body: 'bytes',
      answers: {
        200: openingPreviewSchema,
        202: openingSchema,
        404: 'This stack takes no webhooks from VeFlow.',
        409: 'A contract has a different opening that is not void, or the day is before what retention has deleted.',
        422: 'The file has bad rows, and all are named. Nothing is stored.',
      },
    },
  }) satisfies Routes;
