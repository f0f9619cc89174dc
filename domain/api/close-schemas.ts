import { z } from 'zod';
import { CLOSE_STATUSES } from '../close/close.ts';
import { RESTATEMENT_CAUSES } from '../positions/statuses.ts';
import { LANGUAGES } from '../values/language.ts';
import { changesSchema, fileColumnsSchema, missing, movements, pageOf, webhookIdsSchema } from './schemas.ts';

const cents = z.int().nullable();

export const closeSchema = z
  .object({
    closeId: z.uuidv7(),
    month: z.string(),
    language: z.enum(LANGUAGES),
    status: z.enum(CLOSE_STATUSES),
    error: z.string().nullable(),
    by: z.uuid(),
    byName: z.string(),
    at: z.iso.datetime(),
    reason: z.string().nullable(),
    openingCents: cents,
    closingCents: cents,
    receivedCents: cents,
    sha256: z.string().nullable().describe("The workbook's"),
    warnings: z.array(z.string()).readonly().describe('Why its figures may yet change, in its language'),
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

const causeSchema = z.object({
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

export const closeChangesSchema = pageOf(closeChangeSchema).extend({
  urs: z.int().describe('How many have changed, on all pages'),
  effectCents: z.int().describe("What they all do to the closing. With it, that is the next month's opening"),
  ...missing,
});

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
    .array(
      z.object({
        merchant: z.string().nullable(),
        merchantName: z.string().nullable(),
        urs: z.int(),
        owedCents: z.int(),
      }),
    )
    .describe("The file's totals, the largest first"),
};

export const openingPreviewSchema = changesSchema
  .omit({ changes: true })
  .extend({
    ...openingSummary,
    webhookIds: z.array(z.uuidv7()).describe('The parts of it that are imported already, and not void'),
  })
  .meta({ id: 'OpeningPreview' });
export const openingSchema = webhookIdsSchema.extend(openingSummary).meta({ id: 'Opening' });

export type CloseView = z.infer<typeof closeSchema>;
export type CloseChangeView = z.infer<typeof closeChangeSchema>;
export type CloseChangesView = z.infer<typeof closeChangesSchema>;
export type OpeningPreviewView = z.infer<typeof openingPreviewSchema>;
export type OpeningView = z.infer<typeof openingSchema>;
