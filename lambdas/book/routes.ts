import type { bookRoutes } from '../../domain/book/api.ts';
import { amountAt } from '../../domain/book/filters.ts';
import { firstAmountOf, presentEntry } from '../../domain/book/row.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { entriesOf, paymentsOf } from '../../domain/positions/rules/journal.ts';
import { dueDayOf } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import type { Handlers } from '../api/handler.ts';
import { page, toCursor, wholeAnswer } from '../api/page.ts';
import { json } from '../http/answers.ts';
import { presentPosition } from '../positions/routes.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { journalAfter, restatementsAfter, rollForward } from './journal.ts';
import { matchesAfter } from './list.ts';
import { type MatchingUr, matchOf, type Question, questionOn, whatIsMissing } from './read.ts';
import { totalsOf } from './totals.ts';

/** The book finds a UR. For today its position has the last word, and for a past day the book has. */
function presentMatch(deps: RouteDeps, found: MatchingUr, ur: Position, question: Question, withEntries: boolean) {
  const { isPast, today } = question;
  const isAsInBook = isPast || withEntries;
  const match = isAsInBook ? found : matchOf(deps, ur, question);
  if (!match) return undefined;
  const { status, dueDate, amountCents, receivedCents, released, webhookId = ur.webhookId } = match.figures;
  const { row } = found;
  const steps = row?.steps.filter(({ day }) => day <= today) ?? [];
  const inBook = {
    status,
    dueDate,
    dueDay: dueDate && dueDayOf(dueDate),
    receivedCents,
    released,
    payments: paymentsOf(steps),
  };
  const then = { removed: released && ur.view.removed, webhookId, data: null };
  const shown = { ...presentPosition(ur), ...(isAsInBook && inBook), ...(isPast && then), amountCents };
  const lastSent = (field: string) => (isPast ? null : amountAt(field, ur.view, deps.readers));
  return {
    ...shown,
    contractId: ur.address.collection === 'contracts' ? match.ownerId : null,
    standing: match.standing,
    firstAmountCents: firstAmountOf(steps),
    lastPaidOn: shown.payments.findLast(({ cents }) => cents > 0)?.day ?? null,
    constitutedCents: lastSent('constitutedCents'),
    freeCents: lastSent('freeCents'),
    entries: withEntries && row ? entriesOf(steps).map((entry) => presentEntry(match.ownerId, row, entry)) : undefined,
  };
}

export const bookHandlers: Handlers<typeof bookRoutes> = {
  async 'GET /urs'(deps, { query, outOfTime }) {
    const question = questionOn(query.today, query, outOfTime);
    const { found, next } = await matchesAfter(deps, question, query, query.limit, query.cursor);
    const collection = query.agenda === undefined ? 'contracts' : 'agendas';
    const addressOf = ({ ownerId, ur }: MatchingUr) => ({ collection, id: ownerId, urId: ur.id }) as const;

    async function* candidates() {
      for (const some of chunksOf(found, 100)) {
        const held = await deps.positions.getMany(some.map(({ value }) => addressOf(value)));
        const urs = new Map(held.map((ur) => [pathOf(ur.address), ur]));
        for (const { key, value: match } of some) {
          const ur = urs.get(pathOf(addressOf(match)));
          const item = ur && presentMatch(deps, match, ur, question, query.withEntries);
          if (item) yield { place: key, item };
        }
      }
    }
    return page(candidates(), query.limit, next);
  },

  async 'GET /book'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const sums = await totalsOf(deps, questionOn(query.today, query, outOfTime), query.groupBy);
    const { amountUnit } = deps.readers;
    return wholeAnswer({ today: query.today, ...sums, ...missing, amountUnit });
  },

  async 'GET /journal'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { items, next } = await journalAfter(deps, query, query, outOfTime);
    return json(200, { items, nextCursor: toCursor(next), ...missing });
  },

  async 'GET /roll-forward'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const sums = await rollForward(deps, query, query.groupBy, outOfTime);
    return wholeAnswer({ ...sums, ...missing });
  },

  async 'GET /restatements'(deps, { query, outOfTime }) {
    const since = query.since && new Date(parseInstant(query.since) ?? 0).toISOString();
    const { items, next } = await restatementsAfter(deps, { ...query, since }, query, outOfTime);
    return json(200, { items, nextCursor: toCursor(next) });
  },
};
