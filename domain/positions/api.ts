import { z } from 'zod';
import { cursor, flag, idSegment, instant, keyText, limit, party } from '../api/parameters.ts';
import { type Routes, under } from '../api/route.ts';
import { cents, dueDay, merchant, pageOf, parties, time } from '../api/schemas.ts';
import { BILLING_COLLECTIONS, type Collection, UR_OWNERS } from './address.ts';
import { CONTRACT_STATUSES, DAY_SOURCES } from './statuses.ts';

export const block = z.record(z.string(), z.unknown()).nullable().describe('The fields as they were sent');

export const positionSchema = z
  .object({
    id: z.string(),
    status: z.string().nullable(),
    revision: z.int(),
    data: block,
    webhookId: z.uuidv7(),
    updatedAt: time,
  })
  .meta({ id: 'Position' });

export const contractSchema = positionSchema.extend(merchant).meta({ id: 'Contract' });

const checkedContractSchema = contractSchema.extend({
  checkedAt: time
    .nullable()
    .optional()
    .describe("When VeFlow's API last gave a whole answer for it, or null if never. Left out with `at`"),
});

export const billingPositionSchema = positionSchema.extend({ removed: z.boolean() }).meta({ id: 'BillingPosition' });

export const paymentSchema = z
  .object({
    day: z.iso.date(),
    cents: z.int().describe('Below 0 for a reversal'),
    dayFrom: z.enum(DAY_SOURCES),
    payer: z.literal('MERCHANT').optional().describe("Absent for an acquirer's"),
  })
  .meta({ id: 'Payment' });

export const urSchema = positionSchema
  .extend({
    removed: z.boolean(),
    dueDate: z.iso.date().nullable(),
    dueDay,
    writtenOff: z.literal(true).optional(),
    amountCents: cents,
    receivedCents: cents,
    payments: z
      .array(paymentSchema)
      .readonly()
      .describe("Oldest first. They sum to receivedCents. An agenda's UR has none"),
    released: z
      .boolean()
      .describe('It is not settled, and it has left its contract, or it or its contract is cancelled'),
    ...parties,
  })
  .meta({ id: 'Ur' });

export const anyPosition = z.union([urSchema, contractSchema, billingPositionSchema, positionSchema]);

export const rebuildSchema = z
  .object({ resource: z.string(), status: z.enum(['WAITING', 'DONE', 'FAILED']), error: z.string().nullable() })
  .meta({ id: 'Rebuild' });

export type PositionView = z.infer<typeof positionSchema>;
export type ContractView = z.infer<typeof contractSchema>;
export type UrView = z.infer<typeof urSchema>;

export const idParams = z.strictObject({ id: idSegment });

export const NOT_HELD = 'Nothing is held under this id.';

const atQuery = z.strictObject({ at: instant('end').optional() });

const listQuery = z.strictObject({ status: z.string().min(1).optional(), limit, cursor: cursor(keyText) });

/** `one` is what a resource is when it is read alone, if that is more than in a list. */
const resourceRoutes =
  <Listed extends z.ZodType, One extends z.ZodType, Query extends z.ZodObject>(
    listed: Listed,
    one: One,
    query: Query,
  ) =>
  (collection: Collection) =>
    ({
      'GET ': {
        role: 'viewer',
        summary: `List the ${collection.replace('-', ' ')}, in order of id`,
        query,
        needsAllPositions: true,
        answers: { 200: pageOf(listed) },
      },

      'GET /{id}': {
        role: 'viewer',
        summary: `Read the position of one of the ${collection.replace('-', ' ')}, as it is or as it was`,
        params: idParams,
        query: atQuery,
        answers: { 200: one, 404: NOT_HELD },
      },
    }) as const;

const contractsQuery = listQuery.extend({
  status: z.enum(CONTRACT_STATUSES).optional(),
  merchant: party('merchant').optional(),
});
const noHistoryQuery = z.strictObject({ at: z.never("an agenda's URs have no history").optional() });
const keep = flag
  .optional()
  .describe("Keeps what expired webhooks said as it was read, and goes on with today's profile");

export const positionRoutes = () =>
  ({
    ...under(['contracts'], resourceRoutes(contractSchema, checkedContractSchema, contractsQuery)),
    ...under(['agendas'], resourceRoutes(positionSchema, positionSchema, listQuery)),
    ...under(BILLING_COLLECTIONS, resourceRoutes(billingPositionSchema, billingPositionSchema, listQuery)),

    ...under(UR_OWNERS, (collection) => ({
      'GET /{id}/urs': {
        role: 'viewer',
        summary: 'List its URs',
        params: idParams,
        query: z.strictObject({ includeRemoved: flag.optional(), limit, cursor: cursor(keyText) }),
        answers: { 200: pageOf(urSchema), 404: NOT_HELD },
      },

      'GET /{id}/urs/{urId}': {
        role: 'viewer',
        summary: 'Read one UR, removed or not',
        params: idParams.extend({ urId: idSegment }),
        query: collection === 'contracts' ? atQuery : noHistoryQuery,
        answers: { 200: urSchema, 404: NOT_HELD },
      },

      'POST /{id}/rebuild': {
        role: 'operator',
        summary: "Fold its position again from its stored webhooks, with today's profile",
        params: idParams,
        query: z.strictObject({ keep }),
        answers: {
          202: z.object({ resource: z.string() }),
          404: NOT_HELD,
          409: 'The profile has changed, and some of its webhooks have expired.',
        },
      },

      'GET /{id}/rebuild': {
        role: 'viewer',
        summary: 'See how the latest rebuild that was asked for has ended',
        params: idParams,
        answers: { 200: rebuildSchema, 404: 'No rebuild has been asked for.' },
      },
    })),
  }) satisfies Routes;
