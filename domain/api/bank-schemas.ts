import { z } from 'zod';
import { DAY_STATES } from '../bank/days.ts';
import { PROPOSAL_KINDS } from '../bank/proposals.ts';
import { STATEMENT_FORMATS } from '../bank/statement-file.ts';
import { DAY_SOURCES, UR_STATUSES } from '../positions/statuses.ts';
import { fileColumnsSchema, missing, pageOf, parties } from './schemas.ts';

const decision = z.object({ by: z.uuid(), byName: z.string(), at: z.iso.datetime(), reason: z.string().nullable() });
const given = { ...decision.shape, voided: decision.nullable().describe('Who took it back') };
const day = z.iso.date();

export const statementSchema = z
  .object({
    statementId: z.uuidv7(),
    account: z.string(),
    accountNumber: z.string().nullable(),
    format: z.enum(STATEMENT_FORMATS),
    sha256: z.string(),
    from: day.nullable().describe('The first day that it covers. Null if it covers no whole day'),
    to: day.nullable(),
    lines: z.int(),
    newLines: z.int().describe('Those that its account did not have when it came'),
    creditCents: z.int(),
    debitCents: z.int(),
    ...given,
  })
  .meta({ id: 'Statement' });

export const uploadedStatementSchema = statementSchema
  .extend({ columns: fileColumnsSchema.nullable().describe('Null for OFX and CNAB') })
  .meta({ id: 'UploadedStatement' });

export const bankLineSchema = z
  .object({
    lineId: z.string(),
    account: z.string(),
    day,
    cents: z.int().describe('Below 0 for a debit'),
    description: z.string(),
    acquirer: z.string().nullable(),
    counts: z.boolean().describe('Whether it is laid beside the book'),
  })
  .meta({ id: 'BankLine' });

export const assignmentSchema = z
  .object({
    assignmentId: z.uuidv7(),
    lineId: z.string().nullable(),
    contains: z.string().nullable(),
    acquirer: z.string().nullable().describe('Null sets aside'),
    ...given,
  })
  .meta({ id: 'Assignment' });

export const explanationSchema = z
  .object({ explanationId: z.uuidv7(), breakId: z.string(), ...given })
  .meta({ id: 'Explanation' });

const bankDaySchema = z
  .object({ day, bankCents: z.int(), bookCents: z.int(), state: z.enum(DAY_STATES) })
  .meta({ id: 'BankDay' });

const ofUr = z.object({ contractId: z.string(), urId: z.string(), ...parties, dueDay: day.nullable(), cents: z.int() });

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
          on: day.optional(),
          payments: z
            .array(z.object({ day, cents: z.int() }))
            .readonly()
            .optional(),
        }),
      )
      .describe('Ready for POST /reports'),
    payments: z
      .array(ofUr.extend({ day: day.nullable().describe('Where the book has it now') }))
      .describe('What it would pay, move or take out'),
  })
  .meta({ id: 'Proposal' });

const breakSchema = z
  .object({
    breakId: z.string(),
    day,
    acquirer: z.string().nullable().describe('Null for the lines that name nobody, with the payments that they may be'),
    acquirerName: z.string().nullable(),
    bankCents: z.int(),
    bookCents: z.int(),
    explanation: explanationSchema.nullable(),
    proposals: z.array(proposalSchema),
  })
  .meta({ id: 'Break' });

export const breakDetailSchema = breakSchema
  .extend({
    lines: z.array(bankLineSchema),
    payments: z.array(ofUr.extend({ dayFrom: z.enum(DAY_SOURCES) })).describe("The book's, on that day"),
    unpaid: z.array(ofUr).describe('The URs that it may have paid, with what each lacks, nearest due day first'),
    isWhole: z.boolean().describe('False if one of the three lists was cut short'),
  })
  .meta({ id: 'BreakDetail' });

const checked = { checkedThrough: day.nullable().describe('The last day that is checked'), ...missing };

export const bankDaysSchema = pageOf(bankDaySchema).extend(checked);
export const breaksSchema = pageOf(breakSchema).extend(checked);

export type UploadedStatementView = z.infer<typeof uploadedStatementSchema>;
export type StatementView = z.infer<typeof statementSchema>;
export type BankLineView = z.infer<typeof bankLineSchema>;
export type AssignmentView = z.infer<typeof assignmentSchema>;
export type ExplanationView = z.infer<typeof explanationSchema>;
export type BankDayView = z.infer<typeof bankDaySchema>;
export type BankDaysView = z.infer<typeof bankDaysSchema>;
export type ProposalView = z.infer<typeof proposalSchema>;
export type BreakView = z.infer<typeof breakSchema>;
export type BreaksView = z.infer<typeof breaksSchema>;
export type BreakDetailView = z.infer<typeof breakDetailSchema>;
