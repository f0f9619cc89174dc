import { z } from 'zod';
import {
  cursor,
  dryRunQuery,
  fromBeforeTo,
  idSegment,
  instant,
  limit,
  pastDay,
  plainId,
  reason,
  type Today,
  withReason,
} from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { movements, pageOf } from '../api/schemas.ts';
import { breakId } from '../bank/api.ts';
import { BAD_ANSWERS } from '../fetch/answer.ts';
import { anyPosition, idParams, NOT_HELD } from '../positions/api.ts';
import { REPORT_FAULTS } from '../positions/rules/report-check.ts';
import { DISCREPANCY_KINDS, UR_STATUSES } from '../positions/statuses.ts';
import { decision } from '../values/decision.ts';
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
import { FAILURE_KINDS } from '../webhooks/webhook.ts';

export const MOST_SUBJECTS = 50;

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
    discrepancies: z
      .array(
        z.object({
          change: z.enum(['CLOSES', 'OPENS']),
          kind: z.enum(DISCREPANCY_KINDS),
          count: z.int(),
          amountCents: z.int().describe('What is in doubt in all of them'),
          subjects: z.array(z.string()).describe(`The first ${MOST_SUBJECTS}`),
        }),
      )
      .describe('The discrepancies that it would close or open, by kind'),
    isStepBack: z.literal(true).optional().describe('An import has a lower status, which counts only once accepted'),
    isAnnounced: z.literal(true).optional().describe("An import is a configured sender's, so subscribers get an event"),
  })
  .meta({ id: 'Changes' });

export const OPERATION_KINDS = ['REPORT', 'IMPORT', 'OPENING', 'ACCEPT', 'VOID', 'REPLAY', 'FETCH', 'UNDO'] as const;

export type OperationKind = (typeof OPERATION_KINDS)[number];

const operationId = z.uuidv7();

const webhookIds = z.array(z.uuidv7());

export const operationSchema = z
  .object({
    operationId,
    kind: z.enum(OPERATION_KINDS),
    ...decision.shape,
    total: z.int().describe('How many things it asked for'),
    undoes: operationId.nullable(),
    undone: decision.nullable(),
  })
  .meta({ id: 'Operation' });

const failureSchema = z.object({
  subject: z.string(),
  code: z.enum([...FAILURE_KINDS, ...BAD_ANSWERS, 'CUT_OFF', 'DIFFERING_REPEAT', 'VOIDED']),
  message: z.string(),
  fault: faultSchema.optional(),
});

const operationProgressSchema = operationSchema
  .extend({
    status: z.enum(['PENDING', 'DONE', 'FAILED']).describe('FAILED once all has ended, and some of it failed'),
    done: z.int(),
    failures: z.array(failureSchema),
    subjects: z.array(z.string()).describe('What it is about, such as contracts/c1/urs/u1'),
    webhookIds: webhookIds.describe('The records that it made, found there already, or reopened'),
    undoable: z.int().describe('How many records an undo would void'),
  })
  .meta({ id: 'OperationProgress' });

export const recordsSchema = z.object({ operationId, webhookIds });

export const reopenedSchema = webhookSummarySchema.extend({ operationId });

const recordedSchema = acknowledgementSchema.omit({ parked: true }).extend({ operationId });

export const NO_OPERATION = 'There is no such operation.';

const operationParams = z.strictObject({
  id: z
    .string()
    .max(100)
    .toLowerCase()
    .regex(/^[\w-]+$/),
});

const refusedReportSchema = z.object({
  subject: z.string(),
  code: z.enum([...REPORT_FAULTS, 'UR_UNKNOWN', 'UR_UNNAMED', 'UR_CHANGED', 'REPORT_VOIDED']),
  message: z.string(),
  day: z.iso.date().optional(),
});

const conflictCode = z.enum(['TOO_OLD', 'NOT_UPGRADED', 'NO_CHANGE', 'PROFILE_CHANGED', 'VOIDED', 'BREAK_GONE']);

const refusalSchema = z.discriminatedUnion('code', [
  z.object({ code: conflictCode }),
  z.object({
    code: z.enum(['LATER_REPORT', 'OTHER_OPENING']),
    subject: z.string(),
    webhookId: z.uuidv7().describe('The record that stands in the way'),
    operationId: z.uuidv7().optional(),
  }),
  z.object({ code: z.literal('INVALID_PAYLOAD'), fault: faultSchema }),
  z.object({ code: z.literal('TOO_MANY_CHANGES'), count: z.int(), effect: changesSchema.omit({ changes: true }) }),
  refusedReportSchema.omit({ message: true }),
]);

export const problemSchema = z
  .object({
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    refusal: refusalSchema.optional().describe('For an operation or its dry run, the cause as fields'),
    refused: z.array(refusedReportSchema).optional().describe('Every report that is refused'),
    progress: z.object({ done: z.int(), total: z.int() }).optional().describe('For a dry run that is unfinished'),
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
export type OperationView = z.infer<typeof operationSchema>;
export type OperationProgressView = z.infer<typeof operationProgressSchema>;
export type FailureView = z.infer<typeof failureSchema>;
export type ProblemView = z.infer<typeof problemSchema>;
export type RefusedReportView = z.infer<typeof refusedReportSchema>;
export type ConflictCode = z.infer<typeof conflictCode>;
export type RefusalView = z.infer<typeof refusalSchema>;

export const MENDING_ANSWERS = {
  200: changesSchema,
  409: 'It cannot be done as things are, and `refusal` or the detail gives the cause.',
  422: 'In a dry run: it would fail, and the detail gives the cause. With `progress`, it is unfinished: ask again to go on.',
};

const MOST_REPORTS = 1000;

const MOST_PAYMENTS = 100;

const cents = z.int().min(-LIMITS.amountCents).max(LIMITS.amountCents);

const payer = z
  .literal('MERCHANT')
  .optional()
  .describe('The merchant bought the UR back, or made up what it was short');

const reportContent = (today: Today) =>
  z.strictObject({
    status: z.enum(UR_STATUSES),
    receivedCents: cents.min(0).optional(),
    on: pastDay(today)
      .optional()
      .describe('The day of what it changes. If it changes only that, the last payment moves there'),
    payments: z
      .array(
        z.strictObject({
          day: pastDay(today),
          cents: cents.refine((given) => given !== 0, 'cannot be 0'),
          payer: payer.nullable().describe('If left out, a payment that is held keeps its payer. Null is the acquirer'),
        }),
      )
      .max(MOST_PAYMENTS)
      .overwrite((payments) => payments.toSorted((a, b) => compare(a.day, b.day)))
      .optional()
      .describe("Replaces all of the UR's payments. A reversal is below 0"),
    payer,
    writtenOff: z.boolean().optional().describe('With CANCELLED: what it lacks is lost, and not merely given back'),
  });

const revision = z.int().describe('The revision of the UR that this was decided on');

function checkTogether(report: z.output<ReturnType<typeof reportContent>>, context: z.RefinementCtx): void {
  const { status, receivedCents, on, payments, payer, writtenOff } = report;
  const refuse = (field: string, message: string) => context.addIssue({ code: 'custom', path: [field], message });
  const isPaid = status === 'SETTLED' || status === 'PARTIALLY_SETTLED';
  if (payments && (receivedCents !== undefined || (on && isPaid)))
    refuse('payments', 'cannot go with receivedCents or on');
  if (payments && payer) refuse('payer', 'goes in an item of payments');
  const ofMerchant = (payments ?? []).reduce((sum, one) => sum + (one.payer ? one.cents : 0), 0);
  if ((payer || ofMerchant > 0) && status !== 'SETTLED') refuse('payer', 'needs the status SETTLED');
  if (writtenOff && status !== 'CANCELLED') refuse('writtenOff', 'needs the status CANCELLED');
}

const REPORT_ANSWERS = {
  200: changesSchema,
  404: NOT_HELD,
  409: 'A UR no longer has the revision that was given, or the same report has been voided.',
  422: 'A day or a sum is not possible, and the detail gives the cause.',
};

export const operationRoutes = (today: Today) =>
  ({
    'GET /operations': {
      role: 'viewer',
      summary: 'List what operators have asked for, newest first',
      query: z
        .strictObject({ kind: z.enum(OPERATION_KINDS), from: instant('start'), to: instant('end') })
        .partial()
        .extend({ limit, cursor: cursor(operationId) })
        .refine(...fromBeforeTo),
      answers: { 200: pageOf(operationSchema) },
    },

    'GET /operations/{id}': {
      role: 'viewer',
      summary: 'Read how far an operation has got',
      params: operationParams,
      answers: { 200: operationProgressSchema, 404: NO_OPERATION },
    },

    'POST /operations/{id}/undo': {
      role: 'operator',
      summary: 'Void the records that an operation made, and not those that it found there already',
      params: operationParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: recordsSchema, 404: NO_OPERATION },
    },

    'POST /webhooks/{webhookId}/replay': {
      role: 'operator',
      summary: "Process a record again, with today's profile",
      params: webhookParams,
      body: withReason.partial(),
      answers: { 202: reopenedSchema, 404: NO_WEBHOOK, 409: 'It is older than what retention has deleted.' },
    },

    'POST /webhooks/{webhookId}/accept': {
      role: 'operator',
      summary: 'Let a step back stand, for all that the webhook names',
      params: webhookParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: reopenedSchema, 404: NO_WEBHOOK },
    },

    'POST /webhooks/{webhookId}/void': {
      role: 'operator',
      summary: 'Have a webhook or a report of a contract or an agenda count no more, for good',
      params: webhookParams,
      query: dryRunQuery,
      body: withReason,
      answers: { ...MENDING_ANSWERS, 202: reopenedSchema, 404: NO_WEBHOOK },
    },

    'POST /contracts/{id}/urs/{urId}/report': {
      role: 'operator',
      summary: 'Say what became of a UR, as learnt from VeFlow or the bank. An Idempotency-Key is its event id',
      params: idParams.extend({ urId: idSegment }),
      query: dryRunQuery,
      body: reportContent(today).extend({ revision: revision.optional(), reason }).superRefine(checkTogether),
      answers: { ...REPORT_ANSWERS, 202: recordedSchema },
    },

    'POST /reports': {
      role: 'operator',
      summary: 'Report on many URs: on all, or on none if one would be refused. It is safe to repeat',
      query: dryRunQuery,
      body: z.strictObject({
        reason,
        breakIds: z
          .array(breakId)
          .max(MOST_REPORTS)
          .optional()
          .describe('The breaks that it is meant to mend. It is 409 if one is gone'),
        reports: z
          .array(
            reportContent(today).extend({ contractId: plainId, urId: plainId, revision }).superRefine(checkTogether),
          )
          .max(MOST_REPORTS)
          .superRefine((reports, context) => {
            const byUr = Map.groupBy(reports, ({ contractId, urId }) => JSON.stringify([contractId, urId]));
            const [twice] = byUr.values().find((same) => same.length > 1) ?? [];
            if (twice) context.addIssue(`has the UR ${quoted(twice.urId)} twice`);
          }),
      }),
      answers: { ...REPORT_ANSWERS, 202: recordsSchema },
    },

    'POST /imports/{provider}': {
      role: 'operator',
      summary: 'Submit a notification that was fetched by hand. An Idempotency-Key is its event id',
      params: z.strictObject({ provider: z.string().max(100) }),
      query: dryRunQuery.extend({
        on: pastDay(today)
          .describe('It counts as received at the end of this day in São Paulo. Today means now')
          .optional(),
        reason: reason.optional(),
      }),
      body: 'bytes',
      answers: { ...MENDING_ANSWERS, 202: recordedSchema, 404: 'This stack has no such sender.' },
    },

    'POST /webhooks/{webhookId}/repeats/{digest}/import': {
      role: 'operator',
      summary: 'Make a differing repeat a record of its own, which ranks by when it came. It is safe to repeat',
      params: repeatParams,
      query: dryRunQuery,
      body: withReason.partial(),
      answers: { ...MENDING_ANSWERS, 202: recordedSchema, 404: NO_WEBHOOK },
    },
  }) satisfies Routes;
