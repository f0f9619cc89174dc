import type { UrRowView } from '../../domain/book/api.ts';
import { amountAt } from '../../domain/book/filters.ts';
import type { SortKey } from '../../domain/book/first-page.ts';
import { firstAmountOf, presentEntry } from '../../domain/book/row.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { entriesOf, paymentsOf } from '../../domain/positions/rules/journal.ts';
import { partiesIn } from '../../domain/positions/view.ts';
import { dueDayOf } from '../../domain/values/calendar.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import { presentPosition } from '../positions/position-store.ts';
import { type BookDeps, type MatchingUr, matchOf, type Question } from './read.ts';

/** A UR as the book alone shows it. */
export function presentRow(match: MatchingUr, { today, isPast }: Question, withEntries: boolean): UrRowView {
  const { ownerId, ur, figures, standing, row } = match;
  const { status, dueDate, amountCents, receivedCents, released } = figures;
  const steps = row?.steps.filter(({ day }) => day <= today) ?? [];
  const payments = paymentsOf(steps);
  return {
    id: ur.id,
    contractId: row ? ownerId : null,
    standing,
    status,
    dueDate,
    dueDay: dueDate && dueDayOf(dueDate),
    amountCents,
    receivedCents,
    released,
    payments,
    ...partiesIn(ur),
    removed: row?.lastSent?.removed === true && (released || !isPast),
    firstAmountCents: firstAmountOf(steps),
    lastPaidOn: lastPaidOn(payments),
    constitutedCents: isPast ? null : (row?.lastSent?.constitutedCents ?? null),
    entries: withEntries && row ? entriesOf(steps).map((entry) => presentEntry(ownerId, row, entry)) : undefined,
  };
}

const lastPaidOn = (payments: UrRowView['payments']) => payments.findLast(({ cents }) => cents > 0)?.day ?? null;

/** The book finds a UR. For today its position has the last word, and for a past day the book has. */
function presentMatch(deps: BookDeps, found: MatchingUr, ur: Position, question: Question, withEntries: boolean) {
  const { isPast } = question;
  const isAsInBook = isPast || withEntries;
  const match = isAsInBook ? found : matchOf(deps.readers, ur, question);
  if (!match) return undefined;
  const [inBook, held] = [presentRow(found, question, withEntries), presentPosition(ur)];
  const { amountCents, released, webhookId = ur.webhookId } = match.figures;
  const shown = isAsInBook && found.row ? { ...held, ...inBook } : { ...inBook, ...held };
  const lastSent = (field: string) => (isPast ? null : amountAt(field, ur.view, deps.readers));
  return {
    ...shown,
    ...(isPast && { webhookId, data: null }),
    amountCents,
    removed: held.removed && (released || !isPast),
    standing: match.standing,
    lastPaidOn: lastPaidOn(shown.payments),
    constitutedCents: lastSent('constitutedCents'),
    freeCents: lastSent('freeCents'),
  };
}

/** URs with all that their positions say too. */
export async function* withPositions(
  deps: BookDeps,
  found: readonly { key: SortKey; value: MatchingUr }[],
  question: Question,
  withEntries: boolean,
) {
  const collection = question.filters.agenda === undefined ? 'contracts' : 'agendas';
  const addressOf = ({ ownerId, ur }: MatchingUr) => ({ collection, id: ownerId, urId: ur.id }) as const;
  for (const some of chunksOf(found, 100)) {
    const held = await deps.positions.getMany(some.map(({ value }) => addressOf(value)));
    const urs = new Map(held.map((ur) => [pathOf(ur.address), ur]));
    for (const { key, value: match } of some) {
      const ur = urs.get(pathOf(addressOf(match)));
      const item = ur && presentMatch(deps, match, ur, question, withEntries);
      if (item) yield { place: key, item };
    }
  }
}
