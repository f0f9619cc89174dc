import { z } from 'zod';
import { cursor, flag, fromBeforeTo, instant, limit, paging, resourcePath, withReason } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { pageOf, time } from '../api/schemas.ts';
import { actionTypes } from '../senders/registry.ts';
import { FAULT_KINDS } from '../values/invalid-payload.ts';
import { FAILURE_KINDS, OUTCOMES, STATUSES, TRAIL_ACTIONS } from './webhook.ts';

export const whoAndWhy = z.object({
  at: time,
  by: z.uuid().nullable(),
  byName: z.string().nullable().describe('The IAM ARN'),
  reason: z.string().nullable(),
});

export const trailEntrySchema = z
  .object({
    action: z.enum(TRAIL_ACTIONS),
    operationId: z.uuidv7().optional(),
    ...whoAndWhy.shape,
    repeat: z.string().optional().describe('The digest of the differing repeat that it was done to'),
    importedAs: z.uuidv7().optional().describe('The webhook that an import made of that repeat'),
    repeatOf: z.uuidv7().optional().describe('For the import of a differing repeat, the webhook that it repeated'),
    subject: z.string().optional().describe('The one position that a report, or the accept of a step back, was for'),
    on: z.iso.date().optional().describe('The day that a report gave for what it changed'),
    previousStatus: z.enum(STATUSES).nullable(),
    previousOutcome: z.enum(OUTCOMES).optional(),
    previousError: z.string().nullable(),
  })
  .meta({ id: 'TrailEntry' });

export const faultSchema = z.object({
  kind: z.enum(FAULT_KINDS),
  field: z.string().optional(),
  value: z.string().optional(),
});

export const webhookSummarySchema = z
  .object({
    webhookId: z.uuidv7(),
    externalProvider: z.string(),
    externalEventId: z.string(),
    externalEventType: z.string().nullable(),
    actionType: z.string(),
    resource: z.string().nullable().describe('What it is about, such as contracts/c1'),
    status: z.enum(STATUSES),
    outcome: z.enum(OUTCOMES).nullable().describe('What it did when it was last processed'),
    wasApplied: z.boolean().describe('It changed something at some time, whatever a replay has found since'),
    statedStatus: z.string().nullable().describe('The status that it carried for its contract or billing resource'),
    error: z.string().nullable(),
    fault: faultSchema.nullable().describe('What the error of an invalid payload says, as fields'),
    failureKind: z.enum(FAILURE_KINDS).nullable(),
    dismissal: z.object({ reason: z.string(), by: z.uuid(), at: time }).nullable(),
    accepted: z.boolean().describe('For all that it names'),
    acceptedFor: z.array(z.string()).describe('The subjects that it was accepted for one by one'),
    voided: z.boolean(),
    trail: z.array(trailEntrySchema).describe('What has been done to it, oldest first'),
    unreviewedRepeat: z.boolean().describe('It has a differing repeat that nobody has imported or dismissed'),
    receivedCount: z.int(),
    firstReceivedAt: time.describe('The time by which it ranks'),
    lastReceivedAt: time,
    processedAt: time.nullable(),
    createdBy: z.uuid().nullable(),
    createdAt: time,
    updatedBy: z.uuid().nullable(),
    updatedAt: time,
  })
  .meta({ id: 'WebhookSummary' });

const repeatSchema = z
  .object({
    digest: z.string(),
    bytes: z.int(),
    externalEventType: z.string().nullable(),
    receivedAt: time.describe('When this body first came, which is how its import ranks'),
    imported: whoAndWhy.extend({ webhookId: z.uuidv7() }).nullable(),
    dismissal: whoAndWhy.nullable(),
  })
  .meta({ id: 'DifferingRepeat' });

export const webhookSchema = webhookSummarySchema
  .extend({
    payload: z.unknown().describe('The body, or null if it cannot be read as JSON within the limits'),
    differingRepeats: z
      .array(repeatSchema)
      .nullable()
      .describe('Other bodies that came under its event id, oldest first, or null if they cannot be listed just now'),
  })
  .meta({ id: 'Webhook' });

/** A parked delivery is safe but not yet recorded, and its id stands only if it turns out to be the first. */
export const acknowledgementSchema = z
  .object({ webhookId: z.uuidv7(), duplicate: z.boolean(), parked: z.literal(true).optional() })
  .meta({ id: 'Acknowledgement' });

export const senderSchema = z
  .object({
    name: z.string(),
    actions: z.array(z.string()).describe('The values of actionType that it gives'),
    canBeAsked: z.boolean().describe('Whether the stack has the setting that `POST /fetches` needs'),
  })
  .meta({ id: 'Sender' });

export type WebhookSummaryView = z.infer<typeof webhookSummarySchema>;
export type RepeatView = z.infer<typeof repeatSchema>;
export type WebhookView = z.infer<typeof webhookSchema>;
export type Acknowledgement = z.infer<typeof acknowledgementSchema>;
export type SenderView = z.infer<typeof senderSchema>;

const searchFilters = z
  .strictObject({
    provider: z.string().describe("A sender's name"),
    eventType: z.string().min(1).describe("The provider's own name or number for the event, in either case"),
    actionType: z.enum(actionTypes()),
    status: z.enum(STATUSES),
    outcome: z.enum(OUTCOMES),
    failureKind: z.enum(FAILURE_KINDS),
    dismissed: flag,
    unreviewedRepeat: flag.describe('Whether it has a differing repeat that nobody has imported or dismissed'),
    from: instant('start'),
    to: instant('end'),
    externalEventId: z.string().min(1).describe('Needs provider'),
    resource: resourcePath,
  })
  .partial();

export type SearchFilters = z.output<typeof searchFilters>;

export const webhookParams = z.strictObject({ webhookId: z.string().max(100).toLowerCase() });

export const NO_WEBHOOK = 'There is no such webhook.';
export const EXPIRED = 'This webhook has expired.';
export const IMPORTED = 'This repeat has been imported.';
export const NOT_FAILED = 'Only a FAILED webhook can be dismissed.';

const BYTES_ANSWERS = { 200: 'The body.', 307: 'A link to a body too large to return directly.', 404: NO_WEBHOOK };

export const repeatParams = webhookParams.extend({ digest: z.string().toLowerCase() });

export const webhookRoutes = () =>
  ({
    'GET /senders': {
      role: 'viewer',
      summary: 'List the senders that this stack takes webhooks from',
      query: paging,
      answers: { 200: pageOf(senderSchema) },
    },

    'GET /webhooks': {
      role: 'viewer',
      summary: 'Search records, newest first',
      query: searchFilters
        .extend({ limit, cursor: cursor(z.uuidv7()) })
        .refine(({ externalEventId, provider }) => !externalEventId || provider, {
          path: ['externalEventId'],
          error: 'needs provider as well',
        })
        .refine(...fromBeforeTo),
      answers: { 200: pageOf(webhookSummarySchema) },
    },

    'GET /webhooks/{webhookId}': {
      role: 'viewer',
      summary: 'Read a record with its payload, less any creditCardToken',
      params: webhookParams,
      query: z.strictObject({ payload: flag.optional().describe('With false, the payload is not read, and is null') }),
      answers: { 200: webhookSchema, 404: NO_WEBHOOK },
    },

    'GET /webhooks/{webhookId}/payload': {
      role: 'operator',
      summary: 'Download the exact bytes of the body',
      params: webhookParams,
      answers: BYTES_ANSWERS,
    },

    'GET /webhooks/{webhookId}/repeats/{digest}': {
      role: 'operator',
      summary: 'Download the body of a repeat that differed from the first',
      params: repeatParams,
      answers: BYTES_ANSWERS,
    },

    'POST /webhooks/{webhookId}/repeats/{digest}/dismiss': {
      role: 'operator',
      summary: 'Mark a differing repeat as looked into, without applying it. It is safe to repeat',
      params: repeatParams,
      body: withReason,
      answers: { 200: webhookSummarySchema, 404: NO_WEBHOOK, 409: IMPORTED },
    },

    'POST /webhooks/{webhookId}/dismiss': {
      role: 'operator',
      summary: 'Stop counting a FAILED record that will never be fixed',
      params: webhookParams,
      body: withReason,
      answers: { 200: webhookSummarySchema, 404: NO_WEBHOOK, 409: NOT_FAILED },
    },
  }) satisfies Routes;
