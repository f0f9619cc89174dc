import { z } from 'zod';
import { cursor, eventSubject, flag, fromBeforeTo, instant, keyText, limit, subject } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, pageOf, time } from '../api/schemas.ts';
import { discrepancySchema } from '../discrepancies/api.ts';
import { block, contractSchema, paymentSchema, urSchema } from '../positions/api.ts';
import { EVENT_TYPES, RESOURCE_EVENT_TYPES, UR_EVENT_TYPES } from '../positions/event-types.ts';
import { trailEntrySchema, webhookSummarySchema } from '../webhooks/api.ts';

const envelope = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid(),
  source: z.string(),
  subject: z.string(),
  time,
  datacontenttype: z.literal('application/json'),
});

/** The inner `data` is left out when SNS could not take the event whole. */
const change = { previousStatus: z.string().nullable(), data: block.optional() };

export const resourceEventSchema = envelope.extend({
  type: z.enum(RESOURCE_EVENT_TYPES),
  data: contractSchema.partial({ merchant: true, merchantName: true }).extend({
    ...change,
    removed: z.boolean().optional().describe('For a billing resource'),
    urs: z
      .object({ added: z.int(), removed: z.int(), changed: z.int() })
      .optional()
      .describe("How many of an agenda's URs came, left and changed"),
  }),
});

export const urEventSchema = envelope.extend({
  type: z.enum(UR_EVENT_TYPES),
  // An event that an earlier release published is kept, and resent, without the optional fields.
  data: urSchema
    .partial({ released: true, merchant: true, merchantName: true, acquirerName: true, dueDay: true, payments: true })
    .extend({
      ...change,
      previousReceivedCents: cents,
      previousAmountCents: cents.optional(),
      previousPayments: z.array(paymentSchema.partial({ dayFrom: true })).optional(),
    }),
});

export const changeEventSchema = z.discriminatedUnion('type', [resourceEventSchema, urEventSchema]);

/** A configured sender's webhook. Only a subscriber that names its type gets one. */
export const senderEventSchema = envelope.extend({
  type: z.templateLiteral([z.string(), '.received']),
  data: z.object({
    webhookId: z.uuidv7(),
    externalEventId: z.string(),
    externalEventType: z.string().nullable(),
    payload: z
      .union([z.record(z.string(), z.unknown()), z.array(z.unknown())])
      .optional()
      .describe('Left out when SNS could not take it'),
  }),
});

export const eventSchema = z.union([changeEventSchema, senderEventSchema]);

export type ResourceEvent = z.infer<typeof resourceEventSchema>;
export type UrEvent = z.infer<typeof urEventSchema>;
export type ChangeEvent = z.infer<typeof changeEventSchema>;
export type SenderEvent = z.infer<typeof senderEventSchema>;
export type AnyEvent = z.infer<typeof eventSchema>;

const historyEntrySchema = z
  .object({
    time,
    act: trailEntrySchema.nullable().describe("What an operator did. Null for a sender's own news, and for a rebuild"),
    webhookId: z.uuidv7().nullable(),
    webhook: webhookSummarySchema.nullable().describe('Null once it has expired'),
    dismissed: discrepancySchema.nullable().describe('The discrepancy that the act dismissed'),
    events: z
      .array(changeEventSchema)
      .describe('An act may have changed no position. A long list goes on in the next entry'),
  })
  .meta({ id: 'HistoryEntry' });
export type HistoryEntryView = z.infer<typeof historyEntrySchema>;

export const historyRoutes = () =>
  ({
    'GET /events': {
      role: 'viewer',
      summary:
        'List events as they were published, oldest first. A cursor pages through the past, and cannot follow new events',
      query: z
        .strictObject({
          from: instant('start'),
          to: instant('end'),
          type: z.union(
            [z.enum(EVENT_TYPES), senderEventSchema.shape.type],
            `expected one of ${EVENT_TYPES.join(', ')}, or NAME.received`,
          ),
          subject: eventSubject,
        })
        .partial()
        .extend({ descending: flag.default(false), limit, cursor: cursor(keyText) })
        .refine(...fromBeforeTo),
      answers: { 200: pageOf(eventSchema) },
    },

    'GET /events/history': {
      role: 'viewer',
      summary: "Tell a position's life, newest first: what each webhook or operator changed, and who did it",
      query: z.strictObject({
        subject,
        limit: limit.describe('The most events in a page'),
        cursor: cursor(z.tuple([keyText, time])),
      }),
      answers: { 200: pageOf(historyEntrySchema) },
    },
  }) satisfies Routes;
