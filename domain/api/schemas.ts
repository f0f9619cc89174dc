import * as z from 'zod';
import { STANDINGS } from '../book/vocabulary.ts';
import { RESOURCE_EVENT_TYPES, UR_EVENT_TYPES } from '../positions/event-types.ts';
import { REPORT_FAULTS } from '../positions/rules/report-check.ts';
import { DAY_SOURCES, DISCREPANCY_KINDS, DISCREPANCY_REASONS, RESTATEMENT_CAUSES } from '../positions/statuses.ts';
import { FAULT_KINDS } from '../values/invalid-payload.ts';
import { AMOUNT_UNITS } from '../values/money.ts';
import { FAILURE_KINDS, OUTCOMES, STATUSES, TRAIL_ACTIONS } from '../webhooks/webhook.ts';

// What the operator API and the change events give to other programs.

const time = z.iso.datetime();

const whoAndWhy = z.object({
  at: time,
  by: z.uuid().nullable(),
  byName: z.string().nullable().describe('The IAM ARN'),
  reason: z.string().nullable(),
});

const trailEntrySchema = z
  .object({
    action: z.enum(TRAIL_ACTIONS),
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

const faultSchema = z.object({ kind: z.enum(FAULT_KINDS), field: z.string().optional(), value: z.string().optional() });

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

const block = z.record(z.string(), z.unknown()).nullable().describe('The fields as they were sent');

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

const merchant = { merchant: z.string().nullable(), merchantName: z.string().nullable() };

export const parties = {
  ...merchant,
  acquirer: z.string().nullable(),
  acquirerName: z.string().nullable(),
  scheme: z.string().nullable(),
};

export const contractSchema = positionSchema.extend(merchant).meta({ id: 'Contract' });

export const billingPositionSchema = positionSchema.extend({ removed: z.boolean() }).meta({ id: 'BillingPosition' });

const cents = z.int().nullable();

const paymentSchema = z
  .object({ day: z.iso.date(), cents: z.int().describe('Below 0 for a reversal'), dayFrom: z.enum(DAY_SOURCES) })
  .meta({ id: 'Payment' });

const dueDay = z.iso.date().nullable().describe('Its dueDate, or the next banking day');

export const urSchema = positionSchema
  .extend({
    removed: z.boolean(),
    dueDate: z.iso.date().nullable(),
    dueDay,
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

const anyPosition = z.union([urSchema, contractSchema, billingPositionSchema, positionSchema]);

const totalsSchema = z
  .object({
    urs: z.int().describe('Those that are not RELEASED'),
    receivedCents: z.int().describe('Of every UR, whatever its standing'),
    upcomingCents: z.int().describe('Amount less received, if above 0, of the UPCOMING URs'),
    overdueCents: z.int().describe('The same of the OVERDUE'),
    shortCents: z.int().describe('The same of the SETTLED'),
    unreadable: z.int().describe('Those, not RELEASED, whose date, amount or received amount is null'),
  })
  .meta({ id: 'Totals' });

/** What the figures lack, whatever the filters. */
export const missing = {
  webhooks: z
    .object({ waiting: z.int(), failed: z.int() })
    .describe("VeFlow's webhooks that have not been applied. Dismissed ones are not counted"),
  rebuilds: z
    .object({ left: z.int(), failed: z.int(), counting: z.boolean() })
    .describe('The contracts and agendas left to fold again, those that cannot be, and whether more may yet be found'),
};

const group = {
  key: z.string().nullable(),
  name: z.string().nullable().describe('For a merchant, a company or an acquirer'),
  otherNames: z.array(z.string()).optional().describe('If its URs give it more than one name'),
};

export const bookSchema = z
  .object({
    today: z.iso.date(),
    totals: totalsSchema,
    groups: z.array(totalsSchema.extend(group)),
    ...missing,
    amountUnit: z.enum(AMOUNT_UNITS).describe("The unit of the amounts in a UR's data, as the profile has it"),
  })
  .meta({ id: 'Book' });

export const movements = {
  addedCents: z.int(),
  raisedCents: z.int(),
  reducedCents: z.int(),
  receivedCents: z.int(),
  shortCents: z.int(),
  releasedCents: z.int(),
  excessCents: z.int(),
};

export const changesSchema = z
  .object({
    changes: z.array(z.object({ subject: z.string(), before: anyPosition.nullable(), after: anyPosition })),
    days: z.array(z.object({ day: z.iso.date(), ...movements })).describe('How the journal of each day would change'),
    keptMonths: z.array(z.string()).describe('The months with a kept close whose figures would change'),
    isStepBack: z.literal(true).optional().describe('An import has a lower status, which counts only once accepted'),
    isAnnounced: z.literal(true).optional().describe("An import is a configured sender's, so subscribers get an event"),
  })
  .meta({ id: 'Changes' });

export const fileColumnsSchema = z
  .object({ used: z.array(z.string()).readonly(), unused: z.array(z.string()).readonly() })
  .meta({ id: 'FileColumns', description: "A file's headings, as it writes them" });

export const webhookIdsSchema = z.object({ webhookIds: z.array(z.uuidv7()) });

const movementsOfUr = { contractId: z.string(), urId: z.string(), ...parties, ...movements };

const entrySchema = z
  .object({
    day: z.iso.date(),
    webhookId: z.uuidv7(),
    recordedAt: time.describe('When that webhook came, or when it was accepted'),
    ...movementsOfUr,
  })
  .meta({ id: 'Entry' });

export const bookUrSchema = urSchema
  .extend({
    contractId: z.string().nullable().describe('Null for the UR of an agenda'),
    standing: z.enum(STANDINGS),
    firstAmountCents: cents.describe('The first amount above 0 that it had'),
    lastPaidOn: z.iso.date().nullable(),
    constitutedCents: cents.describe("The profile's urConstituted, as it was last sent. Null on a past day"),
    freeCents: cents.describe('The same of urFree'),
    entries: z.array(entrySchema).optional().describe('With withEntries'),
  })
  .meta({ id: 'BookUr' });

export const journalSchema = z
  .object({ items: z.array(entrySchema), nextCursor: z.string().nullable(), ...missing })
  .meta({ id: 'Journal' });

const rollSchema = z.object({ openingCents: z.int(), ...movements, closingCents: z.int() }).meta({ id: 'Roll' });

export const rollForwardSchema = z
  .object({ totals: rollSchema, groups: z.array(rollSchema.extend(group)), ...missing })
  .meta({ id: 'RollForward' });

export const restatementSchema = z
  .object({
    at: time,
    cause: z.enum(RESTATEMENT_CAUSES),
    webhookId: z.uuidv7().nullable(),
    month: z.string().describe('The month whose entries changed'),
    ...movementsOfUr,
    owedCents: z.int().describe('The net of its movements'),
  })
  .meta({ id: 'Restatement' });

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

export const rebuildSchema = z
  .object({ resource: z.string(), status: z.enum(['WAITING', 'DONE', 'FAILED']), error: z.string().nullable() })
  .meta({ id: 'Rebuild' });

export const digestSchema = z.object({ subject: z.string(), text: z.string() }).meta({ id: 'Digest' });

export const senderSchema = z
  .object({ name: z.string(), actions: z.array(z.string()).describe('The values of actionType that it gives') })
  .meta({ id: 'Sender' });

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

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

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

export type WebhookSummaryView = z.infer<typeof webhookSummarySchema>;
export type Acknowledgement = z.infer<typeof acknowledgementSchema>;
export type DigestView = z.infer<typeof digestSchema>;
export type SenderView = z.infer<typeof senderSchema>;
export type RepeatView = z.infer<typeof repeatSchema>;
export type WebhookView = z.infer<typeof webhookSchema>;
export type PositionView = z.infer<typeof positionSchema>;
export type ContractView = z.infer<typeof contractSchema>;
export type ChangesView = z.infer<typeof changesSchema>;
export type RefusalView = z.infer<typeof refusalSchema>;
export type PositionChangeView = z.infer<typeof changesSchema>['changes'][number];
export type EntryView = z.infer<typeof entrySchema>;
export type RollForwardView = z.infer<typeof rollForwardSchema>;
export type UrView = z.infer<typeof urSchema>;
export type BookUrView = z.infer<typeof bookUrSchema>;
export type BookView = z.infer<typeof bookSchema>;
export type DiscrepancyView = z.infer<typeof discrepancySchema>;
export type DiscrepancyDismissalView = z.infer<typeof discrepancyDismissalSchema>;
export type RebuildView = z.infer<typeof rebuildSchema>;
export type ResourceEvent = z.infer<typeof resourceEventSchema>;
export type UrEvent = z.infer<typeof urEventSchema>;
export type SenderEvent = z.infer<typeof senderEventSchema>;
export type AnyEvent = z.infer<typeof eventSchema>;
export type ChangeEvent = z.infer<typeof changeEventSchema>;

export interface Page<T> {
  readonly items: T[];
  readonly nextCursor: string | null;
}
