import { z } from 'zod';
import { given } from '../values/decision.ts';
import { LINE_KINDS, ROW_KINDS } from './kinds.ts';
import { STATEMENT_FORMATS } from './statement-file.ts';

// What people have given. None of it changes once it is stored, and none of it moves money.

export const statementSchema = z
  .object({
    statementId: z.uuidv7(),
    account: z.string(),
    accountNumber: z.string().nullable(),
    fileName: z.string().optional(),
    format: z.enum(STATEMENT_FORMATS),
    sha256: z.string(),
    from: z.iso.date().nullable().describe('The first day that it covers. Null if it covers no whole day'),
    to: z.iso.date().nullable(),
    lines: z.int(),
    newLines: z.int().describe('Those that its account did not have when it came'),
    creditCents: z.int(),
    debitCents: z.int(),
    ...given,
  })
  .meta({ id: 'Statement' });

/** Says whose one line is, or whose every line is that has some text. */
export const assignmentSchema = z
  .object({
    assignmentId: z.uuidv7(),
    lineId: z.string().nullable(),
    contains: z.string().nullable(),
    side: z.enum(['CREDIT', 'DEBIT']).nullable(),
    description: z.string().nullable().describe("The line's own, which it follows if the line gets another id"),
    kind: z.enum(LINE_KINDS).exclude(['UNKNOWN']),
    acquirer: z.string().nullable(),
    merchant: z.string().nullable(),
    ...given,
  })
  .meta({ id: 'Assignment' });

export const explanationSchema = z
  .object({
    explanationId: z.uuidv7(),
    breakId: z.string(),
    kind: z.enum(ROW_KINDS).optional().describe('Absent from one that 0.4.0 stored'),
    ...given,
  })
  .meta({ id: 'Explanation' });

export const company = z.string().nullable().describe('The first eight characters of its CNPJ');

/** A line of an account, once, however many statements have it. */
export const bankLineSchema = z
  .object({
    lineId: z.string(),
    account: z.string(),
    day: z.iso.date(),
    cents: z.int().describe('Below 0 for a debit'),
    description: z.string(),
    kind: z.enum(LINE_KINDS),
    acquirer: z.string().nullable(),
    merchant: company,
    counts: z.boolean().describe('Whether it is laid beside the book'),
    like: z.string().nullable().describe('For an unknown credit, a text that would assign all of its like'),
  })
  .meta({ id: 'BankLine' });

export type BankLine = Readonly<z.infer<typeof bankLineSchema>>;
export type BankStatement = z.infer<typeof statementSchema>;
export type Assignment = z.infer<typeof assignmentSchema>;
export type Explanation = z.infer<typeof explanationSchema>;

/** Those that are not void, oldest first. */
export interface BankRecords {
  readonly statements: readonly BankStatement[];
  readonly assignments: readonly Assignment[];
  readonly explanations: readonly Explanation[];
}
