import * as z from 'zod';
import { bookSchema, bookUrSchema, pageOf } from '../../domain/api/schemas.ts';
import { GROUPINGS, SORT_FIELDS, STANDINGS, TOTAL_NAMES, TooMuch } from '../../domain/book/vocabulary.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { dayInSaoPaulo, dueDayOf } from '../../domain/values/calendar.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { rowsAfter } from '../book/list.ts';
import { type Question, questionOn, type Row, rowOf } from '../book/rows.ts';
import { totalsOf } from '../book/totals.ts';
import { type Answer, fitsLambda, json } from '../http/answers.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import { page } from './page.ts';
import { cnpj, cursor, day, flag, fromBeforeTo, limit, plainId } from './parameters.ts';
import { presentUr } from './position-view.ts';
import { type Route, type RouteDeps, route } from './route.ts';

export const today = day.optional().transform((given) => given ?? dayInSaoPaulo(Date.now()));

export const isNotPast = (given: string): boolean => given >= dayInSaoPaulo(Date.now());

export const partyFilters = z
  .strictObject({
    merchant: cnpj,
    acquirer: cnpj,
    scheme: z.string().trim().min(1).toUpperCase(),
    contract: plainId,
    urId: plainId,
  })
  .partial();

export const sortKey = z.array(z.union([z.string().max(600), z.number(), z.null()]));

const filters = z
  .strictObject({
    ...partyFilters.shape,
    from: day,
    to: day,
    standing: z.enum(STANDINGS),
    status: z.enum(UR_STATUSES),
    countsIn: z.enum(TOTAL_NAMES).describe('Only the URs that add something to this total'),
    agenda: plainId.describe("Looks at this agenda's URs in place of the book"),
    amountField: z
      .string()
      .min(1)
      .max(200)
      .describe('With agenda, the field to take as the amount, such as valorLivre'),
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

/**
 * What the book does not have yet. Call it before reading the book: what is applied meanwhile is then in the count,
 * the figures or both, and never in neither.
 */
export async function whatIsMissing({ index, countRebuilds }: RouteDeps) {
  const [waiting, failed, rebuilds] = await Promise.all([
    index.count(partitions.received, 'veflow'),
    index.count(partitions.failed, 'veflow'),
    countRebuilds(),
  ]);
  return { webhooks: { waiting, failed }, rebuilds };
}

export function wholeAnswer<Value>(value: Value): Answer<200, Value> {
  const answer = json(200, value);
  if (fitsLambda(answer)) return answer;
  throw new TooMuch('There are too many groups for one answer. Ask for fewer dates, with from and to.');
}

/** The book finds a UR. For today its position has the last word, and for a past day the book has. */
function presentRow(deps: RouteDeps, found: Row, ur: Position, question: Question) {
  const row = question.isPast ? found : rowOf(deps, ur, question);
  if (!row) return undefined;
  const { status, dueDate, amountCents, receivedCents, released, webhookId = ur.webhookId } = row.figures;
  const then = {
    status,
    dueDate,
    dueDay: dueDate && dueDayOf(dueDate),
    payments: ur.view.payments?.filter(({ day }) => day <= question.today) ?? [],
    receivedCents,
    released,
    removed: released && ur.view.removed,
    webhookId,
    data: null,
  };
  const contractId = ur.address.collection === 'contracts' ? row.ownerId : null;
  return { ...presentUr(ur), ...(question.isPast && then), amountCents, contractId, standing: row.standing };
}

export const bookRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/urs',
    summary: 'List the URs of all contracts, by due date',
    query: filters
      .safeExtend({
        sort: z.enum(SORT_FIELDS).default('dueDate'),
        descending: flag.default(false),
        limit,
        cursor: cursor(sortKey.length(3)),
      })
      .refine(
        ({ sort, cursor }) => sort !== 'dueDate' || /^(\d{4}-\d\d(-\d\d)?)$/.test(String(cursor?.[0] ?? '0000-00')),
        {
          path: ['cursor'],
          error: 'is not from a list in this order',
        },
      ),
    needsAllPositions: true,
    answers: { 200: pageOf(bookUrSchema), 422: TOO_MUCH },
    async handle(deps, { query, outOfTime }) {
      const question = questionOn(query.today, query, outOfTime);
      const { found, next } = await rowsAfter(deps, question, query, query.limit, query.cursor);
      const collection = query.agenda === undefined ? 'contracts' : 'agendas';
      const addressOf = ({ ownerId, ur }: Row) => ({ collection, id: ownerId, urId: ur.id }) as const;

      async function* candidates() {
        for (const some of chunksOf(found, 100)) {
          // A UR that is moving to another month can be in the book twice for a moment.
          const addresses = new Map(some.map(({ value }) => [pathOf(addressOf(value)), addressOf(value)]));
          const urs = new Map(
            (await deps.positions.getMany([...addresses.values()])).map((ur) => [pathOf(ur.address), ur]),
          );
          for (const { key, value: row } of some) {
            const ur = urs.get(pathOf(addressOf(row)));
            const item = ur && presentRow(deps, row, ur, question);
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
