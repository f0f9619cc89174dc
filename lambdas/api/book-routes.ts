import * as z from 'zod';
import { bookSchema, bookUrSchema, pageOf } from '../../domain/api/schemas.ts';
import { amountAt } from '../../domain/book/filters.ts';
import type { SortKey } from '../../domain/book/first-page.ts';
import { firstAmountOf, presentEntry } from '../../domain/book/line.ts';
import { COUNTS_IN, GROUPINGS, SORT_FIELDS, STANDINGS, TooMuch } from '../../domain/book/vocabulary.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { entriesOf, paymentsOf } from '../../domain/positions/rules/journal.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { dayInSaoPaulo, dueDayOf } from '../../domain/values/calendar.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { rowsAfter } from '../book/list.ts';
import { whatIsMissing } from '../book/missing.ts';
import { type Question, questionOn, type Row, rowOf } from '../book/rows.ts';
import { totalsOf } from '../book/totals.ts';
import { type Answer, fitsLambda, json } from '../http/answers.ts';
import { page } from './page.ts';
import { cursor, day, flag, fromBeforeTo, limit, party, plainId } from './parameters.ts';
import { presentUr } from './position-view.ts';
import { type Route, type RouteDeps, route } from './route.ts';

export const today = day.optional().transform((given) => given ?? dayInSaoPaulo(Date.now()));

export const isNotPast = (given: string): boolean => given >= dayInSaoPaulo(Date.now());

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

export const UNSORTED = 'With none, a page reads only what it shows. Use that for a whole list';

/** What a cursor starts with, in the orders in which that says where to read from. */
const CURSOR_STARTS: Record<string, RegExp | undefined> = {
  dueDate: /^(null|\d{4}-\d\d(-\d\d)?)$/,
  day: /^\d{4}-(0[1-9]|1[0-2])-\d\d$/,
  none: /^[!-~]+$/,
};

export const cursorFitsSort = [
  ({ sort, cursor }: { sort: string; cursor?: SortKey }) =>
    !cursor || (CURSOR_STARTS[sort]?.test(String(cursor[0])) ?? true),
  { path: ['cursor'], error: 'is not from a list in this order' },
] satisfies [unknown, z.core.$ZodCustomParams];

const filters = z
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
  .extend({ today: today.describe('A past day gives the book as it was at the end of that day') })
  .refine(...fromBeforeTo)
  .refine(({ agenda, contract }) => !agenda || !contract, { path: ['agenda'], error: 'cannot go with contract' })
  .refine(({ agenda, today }) => !agenda || isNotPast(today), {
    path: ['today'],
    error: 'cannot be past, since an agenda has no history',
  })
  .refine(({ agenda, amountField }) => agenda || !amountField, {
    path: ['amountField'],
    error: 'needs agenda as well',
  });

export const TOO_MUCH = 'The book is too large to answer this whole. The detail says how to ask for less.';

export function wholeAnswer<Value>(value: Value): Answer<200, Value> {
  const answer = json(200, value);
  if (fitsLambda(answer)) return answer;
  throw new TooMuch('There are too many groups for one answer. Ask for fewer dates, with from and to.');
}

/** The book finds a UR. For today its position has the last word, and for a past day the book has. */
function presentRow(deps: RouteDeps, found: Row, ur: Position, question: Question, withEntries: boolean) {
  const { isPast, today } = question;
  const isAsInBook = isPast || withEntries;
  const row = isAsInBook ? found : rowOf(deps, ur, question);
  if (!row) return undefined;
  const { status, dueDate, amountCents, receivedCents, released, webhookId = ur.webhookId } = row.figures;
  const { line } = found;
  const steps = line?.steps.filter(({ day }) => day <= today) ?? [];
  const inBook = {
    status,
    dueDate,
    dueDay: dueDate && dueDayOf(dueDate),
    receivedCents,
    released,
    payments: paymentsOf(steps),
  };
  const then = { removed: released && ur.view.removed, webhookId, data: null };
  const shown = { ...presentUr(ur), ...(isAsInBook && inBook), ...(isPast && then), amountCents };
  const lastSent = (field: string) => (isPast ? null : amountAt(field, ur.view, deps.readers));
  return {
    ...shown,
    contractId: ur.address.collection === 'contracts' ? row.ownerId : null,
    standing: row.standing,
    firstAmountCents: firstAmountOf(steps),
    lastPaidOn: shown.payments.findLast(({ cents }) => cents > 0)?.day ?? null,
    constitutedCents: lastSent('constitutedCents'),
    freeCents: lastSent('freeCents'),
    entries: withEntries && line ? entriesOf(steps).map((entry) => presentEntry(row.ownerId, line, entry)) : undefined,
  };
}

export const bookRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/urs',
    summary: 'List the URs of all contracts, by due date',
    query: filters
      .safeExtend({
        sort: z
          .enum([...SORT_FIELDS, 'none'])
          .default('dueDate')
          .describe(UNSORTED),
        descending: flag.default(false),
        withEntries: flag.default(false).describe('Gives each UR its journal, from the same reading as its figures'),
        limit,
        cursor: cursor(sortKey.length(3)),
      })
      .refine(...cursorFitsSort),
    needsAllPositions: true,
    answers: { 200: pageOf(bookUrSchema), 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const question = questionOn(query.today, query, outOfTime);
      const { found, next } = await rowsAfter(deps, question, query, query.limit, query.cursor);
      const collection = query.agenda === undefined ? 'contracts' : 'agendas';
      const addressOf = ({ ownerId, ur }: Row) => ({ collection, id: ownerId, urId: ur.id }) as const;

      async function* candidates() {
        for (const some of chunksOf(found, 100)) {
          const held = await deps.positions.getMany(some.map(({ value }) => addressOf(value)));
          const urs = new Map(held.map((ur) => [pathOf(ur.address), ur]));
          for (const { key, value: row } of some) {
            const ur = urs.get(pathOf(addressOf(row)));
            const item = ur && presentRow(deps, row, ur, question, query.withEntries);
            if (item) yield { place: key, item };
          }
        }
      }
      return page(candidates(), query.limit, next);
    },
  }),

  route({
    method: 'GET',
    path: '/book',
    summary: 'Total the URs of all contracts, whole and in groups',
    query: filters.safeExtend({ groupBy: z.enum(GROUPINGS).optional() }),
    needsAllPositions: true,
    answers: { 200: bookSchema, 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const missing = await whatIsMissing(deps);
      const sums = await totalsOf(deps, questionOn(query.today, query, outOfTime), query.groupBy);
      const { amountUnit } = deps.readers;
      return wholeAnswer({ today: query.today, ...sums, ...missing, amountUnit });
    },
  }),
];
