import { z } from 'zod';
import {
  cursor,
  day,
  flag,
  fromBeforeTo,
  fromBook,
  limit,
  month,
  party,
  plainId,
  type Today,
} from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { cents, missing, movements, pageOf, parties, time } from '../api/schemas.ts';
import { CLOSE_STATUSES } from '../close/close.ts';
import { urSchema } from '../positions/api.ts';
import { ENTRY_FIGURES, RESTATEMENT_CAUSES, UR_STATUSES } from '../positions/statuses.ts';
import { AMOUNT_UNITS } from '../values/money.ts';
import { COUNTS_IN, GROUPINGS, ROLL_GROUPINGS, SORT_FIELDS, STANDINGS } from './vocabulary.ts';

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

export const journalSchema = pageOf(entrySchema).extend(missing).meta({ id: 'Journal' });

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

export type BookView = z.infer<typeof bookSchema>;
export type EntryView = z.infer<typeof entrySchema>;
export type BookUrView = z.infer<typeof bookUrSchema>;
/** What the book has of a UR without its position. */
export type UrRowView = Omit<BookUrView, 'data' | 'revision' | 'updatedAt' | 'webhookId' | 'freeCents'>;
export type RollForwardView = z.infer<typeof rollForwardSchema>;

export const dayOrToday = (today: Today) => day.optional().transform((given) => given ?? today());

export const partyFilters = z
  .strictObject({
    merchant: party('merchant'),
    acquirer: party('acquirer'),
    scheme: z.string().trim().min(1).toUpperCase(),
    contract: plainId,
    urId: plainId,
  })
  .partial();

export const sortKey = z.array(z.union([z.string().max(800), z.number(), z.null()]));

const ANY_ORDER = 'With none, the order is the default one. For a whole list, ask for an extract';

/** In these two orders, the start of a cursor says which month of the book to read from. */
const DUE_DATE_CURSOR = /^(null|\d{4}-\d\d(-\d\d)?)$/;
const DAY_CURSOR = /^\d{4}-(0[1-9]|1[0-2])-\d\d$/;
const OTHER_ORDER = { path: ['cursor'], error: 'is not from a list in this order' };

const bookFilters = (today: Today) =>
  z
    .strictObject({
      ...partyFilters.shape,
      from: day,
      to: day,
      byDueDay: flag.describe('Makes from and to bound dueDay, in place of dueDate'),
      standing: z.enum(STANDINGS),
      status: z.enum(UR_STATUSES),
      countsIn: z
        .enum(COUNTS_IN)
        .describe('Only the URs that add something to this total. owedCents is upcoming or overdue'),
      agenda: plainId.describe("Looks at this agenda's URs in place of the book"),
      amountField: z
        .string()
        .min(1)
        .max(200)
        .describe(
          'With agenda, what to take as the amount: freeCents, constitutedCents, amountCents or a path in the data',
        ),
    })
    .partial()
    .extend({ today: dayOrToday(today).describe('A past day gives the book as it was at the end of that day') })
    .refine(...fromBeforeTo)
    .refine(({ agenda, contract }) => !agenda || !contract, { path: ['agenda'], error: 'cannot go with contract' })
    .refine((given) => !given.agenda || given.today >= today(), {
      path: ['today'],
      error: 'cannot be past, since an agenda has no history',
    })
    .refine(({ agenda, amountField }) => agenda || !amountField, {
      path: ['amountField'],
      error: 'needs agenda as well',
    });

const journalFilters = partyFilters.extend({ from: day.optional(), to: day.optional() }).refine(...fromBeforeTo);

const withEntries = flag.default(false).describe('Gives each UR its journal, from the same reading as its figures');
const movement = z.enum(ENTRY_FIGURES).optional().describe('Only the entries in which this figure is not 0');

const extractParams = z.strictObject({ id: z.uuidv7().toLowerCase() });
const EXTRACT_ASKED = { 202: z.object({ extractId: z.uuidv7() }) };
export const NO_EXTRACT = 'This extract has not been made, or has been deleted.';

export const bookRoutes = (today: Today) =>
  ({
    'GET /urs': fromBook({
      summary: 'List the URs of all contracts, by due date',
      query: bookFilters(today)
        .safeExtend({
          sort: z
            .enum([...SORT_FIELDS, 'none'])
            .default('dueDate')
            .describe(ANY_ORDER)
            .transform((name) => (name === 'none' ? 'dueDate' : name)),
          descending: flag.default(false),
          withEntries,
          limit,
          cursor: cursor(sortKey.length(3)),
        })
        .refine(
          ({ sort, cursor }) => !cursor || sort !== 'dueDate' || DUE_DATE_CURSOR.test(`${cursor[0]}`),
          OTHER_ORDER,
        ),
      answers: { 200: pageOf(bookUrSchema) },
    }),

    'GET /book': fromBook({
      summary: 'Total the URs of all contracts, whole and in groups',
      query: bookFilters(today).safeExtend({ groupBy: z.enum(GROUPINGS).optional() }),
      answers: { 200: bookSchema },
    }),

    'GET /journal': fromBook({
      summary: "List the entries by day, and a UR's in their order",
      query: journalFilters
        .safeExtend({
          movement,
          sort: z.enum(['day', 'none']).default('day').describe(ANY_ORDER),
          limit,
          cursor: cursor(sortKey.length(4)),
        })
        .refine(({ cursor }) => !cursor || DAY_CURSOR.test(`${cursor[0]}`), OTHER_ORDER),
      answers: { 200: journalSchema },
    }),

    'POST /extracts/urs': {
      role: 'viewer',
      summary: 'Have all the URs that match written to a file, by due date, from one reading of the book',
      query: bookFilters(today).safeExtend({
        withEntries,
        withPositions: flag
          .default(false)
          .describe('Adds data, revision, updatedAt, webhookId and freeCents, and takes far longer'),
      }),
      needsAllPositions: true,
      answers: EXTRACT_ASKED,
    },

    'POST /extracts/journal': {
      role: 'viewer',
      summary: 'The same for entries, by day',
      query: journalFilters.safeExtend({ movement }),
      needsAllPositions: true,
      answers: EXTRACT_ASKED,
    },

    'GET /extracts/{id}': {
      role: 'viewer',
      summary: 'See whether an extract is ready. It is kept for an hour',
      params: extractParams,
      answers: { 200: z.object({ status: z.enum(CLOSE_STATUSES), error: z.string().nullable() }) },
    },

    'GET /extracts/{id}/file': {
      role: 'viewer',
      summary: 'Download it',
      params: extractParams,
      answers: {
        200: 'Gzipped JSON, an item to a line.',
        307: 'A link to a file too large to return directly.',
        404: NO_EXTRACT,
      },
    },

    'GET /roll-forward': fromBook({
      summary: 'Total what was owed before some days, what moved in them, and what was owed after',
      query: journalFilters.safeExtend({ groupBy: z.enum(ROLL_GROUPINGS).optional() }),
      answers: { 200: rollForwardSchema },
    }),

    'GET /restatements': fromBook({
      summary: 'List the changes to the entries of months that were already over, oldest first',
      query: partyFilters.extend({
        since: day.optional().describe('Only the changes made on or after this day'),
        before: month.optional().describe('Only the changes to earlier months than this'),
        limit,
        cursor: cursor(sortKey.length(4)),
      }),
      answers: { 200: pageOf(restatementSchema) },
    }),
  }) satisfies Routes;
