import { z } from 'zod';
import {
  cursor,
  dryRunQuery,
  flag,
  limit,
  month,
  paging,
  plainId,
  sortKeyText,
  subject,
  type Today,
  withReason,
} from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, dueDay, pageOf, parties, time } from '../api/schemas.ts';
import { dayOrToday } from '../book/api.ts';
import { MENDING_ANSWERS, reopenedSchema } from '../operations/api.ts';
import { DISCREPANCY_KINDS, DISCREPANCY_REASONS } from '../positions/statuses.ts';

export const discrepancySchema = z
  .object({
    id: z.string(),
    kind: z.enum(DISCREPANCY_KINDS),
    subject: z.string(),
    detail: z.string().describe('In English. The fields below carry its values'),
    amountCents: cents.describe(
      'What is in doubt. That is what is owed if it is MISSED, DROPPED or POSTPONED, and the gap if it is UNCOVERED',
    ),
    webhookId: z.uuidv7().nullable(),
    since: time.describe('When it opened'),
    dismissal: z.object({ reason: z.string(), by: z.uuid(), byName: z.string(), at: time }).nullable(),
    lapsed: z.boolean().describe('It was dismissed, and its cause has since gone or changed'),
    reason: z.enum(DISCREPANCY_REASONS).nullable(),
    ...parties,
    status: z.string().nullable().describe('As it is held, like dueDate and receivedCents'),
    dueDate: z.iso.date().nullable(),
    dueDay,
    receivedCents: cents,
    statedStatus: z.string().nullable().describe('The lower status of a step back'),
    statedOn: z.iso.date().nullable().describe('The day of a step back, or of the first fall of one that is UNCOVERED'),
    statedCents: cents.describe(
      'The other received amount that a notification states, or the constituted value if it is UNCOVERED',
    ),
    unreadable: z
      .array(z.object({ field: z.string(), value: z.string().nullable().describe('Null if it is missing') }))
      .nullable(),
  })
  .meta({ id: 'Discrepancy' });

export const discrepancyDismissalSchema = z
  .object({ discrepancyId: z.string(), reason: z.string(), by: z.uuid(), byName: z.string(), at: time })
  .meta({ id: 'DiscrepancyDismissal' });

export type DiscrepancyView = z.infer<typeof discrepancySchema>;

const discrepancyParams = z.strictObject({ id: z.string().max(1500) });

export const NO_DISCREPANCY = 'There is no such discrepancy, or it is no longer open.';

export const discrepancyRoutes = (today: Today) =>
  ({
    'GET /discrepancies': {
      role: 'viewer',
      summary: 'List the open discrepancies, or the dismissed ones',
      query: z.strictObject({
        kind: z.enum(DISCREPANCY_KINDS).optional(),
        contract: plainId.optional(),
        subject: subject.optional(),
        month: month.optional().describe("Only the open ones that could change this month's figures"),
        dismissed: flag.default(false),
        today: dayOrToday(today).refine(
          (given) => given >= today(),
          'cannot be past, since discrepancies have no history',
        ),
        limit,
        cursor: cursor(z.tuple([sortKeyText, z.string()])),
      }),
      needsAllPositions: true,
      answers: { 200: pageOf(discrepancySchema) },
    },

    'GET /discrepancies/{id}': {
      role: 'viewer',
      summary: 'Read one discrepancy, open or dismissed',
      params: discrepancyParams,
      answers: { 200: discrepancySchema, 404: NO_DISCREPANCY },
    },

    'POST /discrepancies/{id}/accept': {
      role: 'operator',
      summary: 'Let a step back stand, for this subject alone',
      params: discrepancyParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: reopenedSchema, 404: NO_DISCREPANCY },
    },

    'POST /discrepancies/{id}/dismiss': {
      role: 'operator',
      summary: 'Close a discrepancy, until something new causes it',
      params: discrepancyParams,
      body: withReason,
      answers: { 202: discrepancyDismissalSchema, 404: NO_DISCREPANCY },
    },

    'GET /discrepancies/{id}/dismissals': {
      role: 'viewer',
      summary: 'See who dismissed a discrepancy, when and why',
      params: discrepancyParams,
      query: paging,
      answers: { 200: pageOf(discrepancyDismissalSchema), 404: NO_DISCREPANCY },
    },
  }) satisfies Routes;
