import { z } from 'zod';
import { dryRunQuery, idSegment, pastDay, plainId, reason, type Today, withReason } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { movements } from '../api/schemas.ts';
import { anyPosition, idParams, NOT_HELD } from '../positions/api.ts';
import { REPORT_FAULTS } from '../positions/rules/report-check.ts';
import { UR_STATUSES } from '../positions/statuses.ts';
import { quoted } from '../values/fields.ts';
import { LIMITS } from '../values/invalid-payload.ts';
import { compare } from '../values/lists.ts';
import {
  acknowledgementSchema,
  faultSchema,
  NO_WEBHOOK,
  repeatParams,
  webhookParams,
  webhookSummarySchema,
} from '../webhooks/api.ts';

export const changesSchema = z
  .object({
    changes: z.array(
      z.object({
        subject: z.string(),
        before: anyPosition.nullable(),
        after: anyPosition,
        receivedCents: z.int().describe('By how much it changes what the book has received'),
        owedCents: z.int().describe('The same of what the book is owed'),
      }),
    ),
    days: z.array(z.object({ day: z.iso.date(), ...movements })).describe('How the journal of each day would change'),
    keptMonths: z.array(z.string()).describe('The months with a kept close whose figures would change'),
    isStepBack: z.literal(true).optional().describe('An import has a lower status, which counts only once accepted'),
    isAnnounced: z.literal(true).optional().describe("An import is a configured sender's, so subscribers get an event"),
  })
  .meta({ id: 'Changes' });

export const webhookIdsSchema = z.object({ webhookIds: z.array(z.uuidv7()) });

const refusalSchema = z.discriminatedUnion('code', [
  z.object({ code: z.enum(['TOO_OLD', 'NOT_UPGRADED', 'NO_CHANGE', 'PROFILE_CHANGED']) }),
  z.object({ code: z.literal('INVALID_PAYLOAD'), fault: faultSchema }),
  z.object({ code: z.literal('TOO_MANY_CHANGES'), count: z.int(), effect: changesSchema.omit({ changes: true }) }),
  z.object({
    code: z.enum([...REPORT_FAULTS, 'UR_UNKNOWN', 'UR_UNNAMED', 'UR_CHANGED']),
    subject: z.string().describe('The UR of the first report that is refused'),
    day: z.iso.date().optional(),
  }),
]);

export const problemSchema = z
  .object({
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    refusal: refusalSchema.optional().describe('For an action or its dry run, the cause as fields'),
    faults: z
      .array(
        z.object({
          code: z.string(),
          message: z.string(),
          row: z.int().optional(),
          column: z.string().optional(),
          value: z.string().optional(),
          other: z.string().optional().describe('What else the message names: another row, or the accounts'),
        }),
      )
      .optional()
      .describe('For a file that cannot be read whole, what is wrong and where'),
  })
  .meta({ id: 'Problem' });

export type ChangesView = z.infer<typeof changesSchema>;
export type PositionChangeView = z.infer<typeof changesSchema>['changes'][number];
export type RefusalView = z.infer<typeof refusalSchema>;

export const MENDING_ANSWERS = {
  200: changesSchema,
  409: 'It reaches back before what retention has deleted, or it is an accept that would change nothing.',
  422: 'In a dry run: it would fail, and the detail gives the cause. With `progress`, it is unfinished: ask again to go on.',
};

const MOST_REPORTS = 1000;

const MOST_PAYMENTS = 100;

const cents = z.int().min(-LIMITS.amountCents).max(LIMITS.amountCents);

const reportContent = (today: Today) =>
  z.strictObject({
    status: z.enum(UR_STATUSES),
    receivedCents: cents.min(0).optional(),
    on: pastDay(today)
      .optional()
      .describe('The day of what it changes. If it changes only that, the last payment moves there'),
    payments: z
      .array(z.strictObject({ day: pastDay(today), cents: cents.refine((given) => given !== 0, 'cannot be 0') }))
      .max(MOST_PAYMENTS)
      .overwrite((payments) => payments.toSorted((a, b) => compare(a.day, b.day)))
      .optional()
      .describe("Replaces all of the UR's payments. A reversal is below 0"),
  });

const revision = z.int().describe('The revision of the UR that this was decided on');

const sumOrPayments = [
  ({ payments, receivedCents, on }: z.output<ReturnType<typeof reportContent>>) =>
    !payments || (receivedCents === undefined && !on),
  { path: ['payments'], error: 'cannot go with receivedCents or on' },
] satisfies [unknown, z.core.$ZodCustomParams];

const REPORT_ANSWERS = {
  200: changesSchema,
  404: NOT_HELD,
  409: 'A UR no longer has the revision that was given.',
  422: 'A day or a sum is not possible, and the detail gives the cause.',
};

export const actionRoutes = (today: Today) =>
  ({
    'POST /webhooks/{webhookId}/replay': {
      role: 'operator',
      summary: "Process a record again, with today's profile",
      params: webhookParams,
      body: withReason.partial(),
      answers: { 202: webhookSummarySchema, 404: NO_WEBHOOK, 409: 'It is older than what retention has deleted.' },
    },

    'POST /webhooks/{webhookId}/accept': {
      role: 'operator',
      summary: 'Let a step back stand, for all that the webhook names',
      params: webhookParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: webhookSummarySchema, 404: NO_WEBHOOK },
    },

    'POST /webhooks/{webhookId}/void': {
      role: 'operator',
      summary: 'Have a webhook or a report of a contract or an agenda count no more, for good',
      params: webhookParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: webhookSummarySchema, 404: NO_WEBHOOK },
    },

    'POST /contracts/{id}/urs/{urId}/report': {
      role: 'operator',
      summary:
        'Say what became of a UR, as learnt from VeFlow or the bank. An Idempotency-Key header makes it safe to repeat',
      params: idParams.extend({ urId: idSegment }),
      query: dryRunQuery,
      body: reportContent(today)
        .extend({ revision: revision.optional(), reason })
        .refine(...sumOrPayments),
      answers: { ...REPORT_ANSWERS, 202: acknowledgementSchema },
    },

    'POST /reports': {
      role: 'operator',
      summary: 'Report on many URs: on all, or on none if one would be refused. It is safe to repeat',
      query: dryRunQuery,
      body: z.strictObject({
        reason,
        reports: z
          .array(
            reportContent(today)
              .extend({ contractId: plainId, urId: plainId, revision })
              .refine(...sumOrPayments),
          )
          .max(MOST_REPORTS)
          .superRefine((reports, context) => {
            const byUr = Map.groupBy(reports, ({ contractId, urId }) => JSON.stringify([contractId, urId]));
            const [twice] = byUr.values().find((same) => same.length > 1) ?? [];
            if (twice) context.addIssue(`has the UR ${quoted(twice.urId)} twice`);
          }),
      }),
      answers: { ...REPORT_ANSWERS, 202: webhookIdsSchema },
    },

    'POST /imports/{provider}': {
      role: 'operator',
      summary: 'Submit a notification that was fetched by hand. An Idempotency-Key header makes it safe to repeat',
      params: z.strictObject({ provider: z.string().max(100) }),
      query: dryRunQuery.extend({
        on: pastDay(today)
          .describe('It counts as received at the end of this day in São Paulo. Today means now')
          .optional(),
        reason: reason.optional(),
      }),
      body: 'bytes',
      answers: { ...MENDING_ANSWERS, 202: acknowledgementSchema, 404: 'This stack has no such sender.' },
    },

    'POST /webhooks/{webhookId}/repeats/{digest}/import': {
      role: 'operator',
      summary: 'Make a differing repeat a record of its own, which ranks by when it came. It is safe to repeat',
      params: repeatParams,
      query: dryRunQuery,
      body: withReason.partial(),
      answers: { ...MENDING_ANSWERS, 202: acknowledgementSchema, 404: NO_WEBHOOK },
    },
  }) satisfies Routes;
