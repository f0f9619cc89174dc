import { z } from 'zod';
import { fileRoute, listRoute, noSuch, voidRoute } from '../api/given.ts';
import {
  cnpj,
  day,
  daysQuery,
  dryRunQuery,
  fromBeforeTo,
  fromBook,
  party,
  reason,
  startsWithDay,
  TOO_MUCH,
  withReason,
} from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { dueDay, fileColumnsSchema, missing, pageOf, parties } from '../api/schemas.ts';
import { DAY_SOURCES, UR_STATUSES } from '../positions/statuses.ts';
import { companyOf, hasCnpjForm } from '../values/ids.ts';
import { comparable } from './acquirers.ts';
import { DAY_STATES } from './days.ts';
import { LINE_KINDS, ROW_KINDS } from './kinds.ts';
import { PROPOSAL_KINDS } from './proposals.ts';
import { assignmentSchema, bankLineSchema, company, explanationSchema, statementSchema } from './records.ts';

const uploadedStatementSchema = statementSchema
  .extend({ columns: fileColumnsSchema.nullable().describe('Null for OFX and CNAB') })
  .meta({ id: 'UploadedStatement' });

const bankDaySchema = z
  .object({ day: z.iso.date(), bankCents: z.int(), bookCents: z.int(), state: z.enum(DAY_STATES) })
  .meta({ id: 'BankDay' });

const ofUr = z.object({ contractId: z.string(), urId: z.string(), ...parties, dueDay, cents: z.int() });

const proposalSchema = z
  .object({
    kind: z.enum(PROPOSAL_KINDS),
    isClear: z.boolean(),
    reports: z
      .array(
        z.object({
          contractId: z.string(),
          urId: z.string(),
          revision: z.int(),
          status: z.enum(UR_STATUSES),
          receivedCents: z.int().optional(),
          on: z.iso.date().optional(),
          payments: z
            .array(z.object({ day: z.iso.date(), cents: z.int() }))
            .readonly()
            .optional(),
        }),
      )
      .describe('Ready for POST /reports'),
    payments: z
      .array(ofUr.extend({ day: z.iso.date().nullable().describe('Where the book has it now') }))
      .describe('What it would pay, move or take out'),
  })
  .meta({ id: 'Proposal' });

const breakSchema = z
  .object({
    breakId: z.string(),
    day: z.iso.date(),
    kind: z.enum(ROW_KINDS),
    acquirer: z.string().nullable().describe('In a CARD row, null for all that cannot be told apart'),
    acquirerName: z.string().nullable(),
    merchant: company,
    merchantName: z.string().nullable(),
    bankCents: z.int(),
    bookCents: z.int(),
    explanation: explanationSchema.nullable(),
    proposals: z.array(proposalSchema),
    lines: z.array(bankLineSchema).describe("The bank's. A list gives only the first ten"),
  })
  .meta({ id: 'Break' });

const breakDetailSchema = breakSchema
  .extend({
    payments: z.array(ofUr.extend({ dayFrom: z.enum(DAY_SOURCES) })).describe("The book's, on that day"),
    unpaid: z.array(ofUr).describe('The URs that it may have paid, with what each lacks, nearest due day first'),
    isWhole: z.boolean().describe('False if one of the three lists was cut short'),
  })
  .meta({ id: 'BreakDetail' });

const checked = { checkedThrough: z.iso.date().nullable().describe('The last day that is checked'), ...missing };

export type StatementView = z.infer<typeof statementSchema>;
export type BankLineView = z.infer<typeof bankLineSchema>;
export type AssignmentView = z.infer<typeof assignmentSchema>;
export type BankDayView = z.infer<typeof bankDaySchema>;
export type ProposalView = z.infer<typeof proposalSchema>;
export type BreakView = z.infer<typeof breakSchema>;
export type BreakDetailView = z.infer<typeof breakDetailSchema>;

const account = z
  .string()
  .trim()
  .normalize('NFC')
  .toLowerCase()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,39}$/u,
    'expected a name of up to 40 letters, digits, spaces, dots and dashes',
  );

/** Shorter text would take in lines that nobody meant. */
const FEWEST_CHARACTERS = 3;

/** A name such as Cielo would pass for an id that no UR has, and its lines would then match no payment. */
const acquirer = cnpj.refine(hasCnpjForm, 'expected a CNPJ');

const assignmentBody = z
  .strictObject({
    lineId: z
      .string()
      .regex(/^\d{4}-\d\d-\d\d\.[!-~]{1,300}$/, 'expected the lineId of a line')
      .optional(),
    contains: z
      .string()
      .trim()
      .max(200)
      .overwrite((text) => text.toWellFormed())
      .refine((text) => comparable(text).length >= FEWEST_CHARACTERS, `needs ${FEWEST_CHARACTERS} characters or more`)
      .optional()
      .describe('Every line, past or to come, whose description has this, whatever its case, accents and spacing'),
    side: z.enum(['CREDIT', 'DEBIT']).optional().describe('With contains, only the lines of that side'),
    kind: z.enum(['CARD', 'MERCHANT']).optional(),
    acquirer: acquirer.nullable().optional().describe('Null with no kind sets the lines aside'),
    merchant: party('merchant').transform(companyOf).optional(),
    reason,
  })
  .refine(
    ({ kind, acquirer, merchant }) => kind || merchant || acquirer !== undefined,
    'needs kind, acquirer or merchant',
  )
  .refine(
    ({ kind, acquirer, merchant }) => !((acquirer || kind === 'CARD') && (merchant || kind === 'MERCHANT')),
    "cannot be both a card's and a merchant's",
  )
  .refine(({ lineId, side }) => !lineId || !side, { path: ['side'], error: 'goes only with contains' })
  .refine(
    ({ lineId, contains }) => (lineId === undefined) !== (contains === undefined),
    'needs either lineId or contains',
  );

const assignmentPreviewSchema = z
  .object({
    lines: z.array(bankLineSchema).describe('The latest 1,000 that it fits, as they are now'),
    count: z.int(),
    creditCents: z.int(),
    debitCents: z.int(),
  })
  .meta({ id: 'AssignmentPreview' });

export const breakId = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d\.[!-~]{1,600}$/, 'expected the breakId of a break')
  .refine(startsWithDay, 'has no such day');

const breakParams = z.strictObject({ id: breakId });

export const NO_BREAK = 'There is no such break, or its difference has changed.';

export const UNEXPLAINED = 'This break has had no explanation.';

export const bankRoutes = () =>
  ({
    'POST /statements': {
      role: 'operator',
      summary: "Upload a bank's file: OFX, CNAB 240, CSV or xlsx. It moves no money",
      query: dryRunQuery
        .extend({
          account: account
            .optional()
            .describe('Needed once there are several, unless the file has a number that one has had'),
          from: day.optional().describe('The first day that it covers'),
          to: day.optional(),
          fileName: z.string().min(1).max(255).optional().describe('Kept only to be shown'),
          reason: reason.optional(),
        })
        .refine(...fromBeforeTo),
      body: 'bytes',
      answers: {
        200: uploadedStatementSchema,
        201: uploadedStatementSchema,
        422: 'It cannot be read whole, or its account is in doubt. Nothing is stored.',
      },
    },

    'GET /statements': listRoute('statement', statementSchema),
    'GET /statements/{id}/file': fileRoute('statement', 'operator'),
    'POST /statements/{id}/void': voidRoute('statement', statementSchema),

    'GET /bank/lines': fromBook({
      summary: "List the accounts' lines by day, each once, with whose it is",
      query: daysQuery.safeExtend({ kind: z.enum(LINE_KINDS).optional() }),
      answers: { 200: pageOf(bankLineSchema) },
    }),

    'POST /bank/assignments': {
      role: 'operator',
      summary: 'Say whose a line is, or whose all lines are that have some text',
      query: dryRunQuery,
      body: assignmentBody,
      answers: { 200: assignmentPreviewSchema, 201: assignmentSchema, 404: noSuch('line') },
    },

    'GET /bank/assignments': listRoute('assignment', assignmentSchema),
    'POST /bank/assignments/{id}/void': voidRoute('assignment', assignmentSchema),

    'GET /bank/days': fromBook({
      summary: 'List the days that have lines or payments, and whether each ties',
      query: daysQuery,
      answers: { 200: pageOf(bankDaySchema).extend(checked) },
    }),

    'GET /bank/breaks': fromBook({
      summary: 'List the rows in which the bank and the book differ, by day, with what would make each tie',
      query: daysQuery,
      answers: { 200: pageOf(breakSchema).extend(checked) },
    }),

    'GET /bank/breaks/{id}': fromBook({
      summary: "Read a break with the bank's lines, the book's payments and the URs that it may have paid",
      params: breakParams,
      answers: { 200: breakDetailSchema, 404: NO_BREAK },
    }),

    'POST /bank/breaks/{id}/explain': {
      role: 'operator',
      summary: 'Say why a row differs. The explanation holds while the difference stays the same',
      params: breakParams,
      body: withReason,
      needsAllPositions: true,
      answers: { 201: explanationSchema, 404: NO_BREAK, 422: TOO_MUCH },
    },

    'POST /bank/breaks/{id}/reopen': {
      role: 'operator',
      summary: 'Take back the explanations of a break. It is safe to repeat',
      params: breakParams,
      body: withReason,
      answers: { 200: explanationSchema, 404: UNEXPLAINED },
    },
  }) satisfies Routes;
