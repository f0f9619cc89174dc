import { amountAt, type BookFilters, hasFigures, hasParties, isForOpen } from '../../domain/book/filters.ts';
import { type BookRow, stepOn } from '../../domain/book/row.ts';
import { standingOf } from '../../domain/book/standing.ts';
import { type Standing, TooMuch } from '../../domain/book/vocabulary.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { Figures } from '../../domain/positions/rules/journal.ts';
import { NO_FIGURES, NO_PARTIES, type Parties } from '../../domain/positions/view.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import type { Gaps } from '../../domain/words/sentences.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { PositionStore } from '../positions/position-store.ts';
import { partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';
import type { BookStore, ChunkRange } from './store.ts';

export interface BookDeps {
  readonly book: BookStore;
  readonly positions: PositionStore;
  readonly readers: Readers;
  readonly index: WebhookIndex;
  countRebuilds(): Promise<Gaps['rebuilds']>;
}

export interface Question {
  readonly filters: BookFilters;
  readonly today: string;
  /** Whether `today` is over, so that the book is read as it was at its end. */
  readonly isPast: boolean;
  readonly lastOverdue: string;
  readonly outOfTime: OutOfTime;
}

export function questionOn(today: string, filters: BookFilters, outOfTime: OutOfTime): Question {
  return { filters, today, isPast: today < dayInSaoPaulo(Date.now()), lastOverdue: overdueThrough(today), outOfTime };
}

/** One UR that matches a question, as it stands on that day. */
export interface MatchingUr {
  /** Its contract or agenda. */
  readonly ownerId: string;
  readonly ur: Parties & { readonly id: string };
  readonly figures: Figures & { readonly webhookId?: string };
  readonly standing: Standing;
  /** Absent for an agenda's. */
  readonly row?: BookRow;
}

function ifMatching(ownerId: string, ur: MatchingUr['ur'], figures: MatchingUr['figures'], question: Question) {
  if (!hasParties(ur, question.filters)) return undefined;
  const standing = standingOf(figures, question.lastOverdue);
  return hasFigures(figures, standing, question.filters) ? { ownerId, ur, figures, standing } : undefined;
}

/** A position as it is now, if it matches. */
export function matchOf(readers: Readers, { address, view }: Position, question: Question): MatchingUr | undefined {
  const { amountField } = question.filters;
  const ur = { id: address.urId ?? '', ...NO_FIGURES, ...NO_PARTIES, ...view };
  if (amountField) ur.amountCents = amountAt(amountField, view, readers);
  return ifMatching(address.id, ur, ur, question);
}

export type Visit = (contractId: string, row: BookRow) => void;

const TOO_LARGE = 'The book is too large to read in one request. Ask for one contract or, for today, fewer due dates.';

/** The book's chunks. It throws rather than give only some of them. */
export async function* wholeChunks(book: BookStore, range: ChunkRange, outOfTime: OutOfTime) {
  for await (const chunk of book.find(range)) {
    if (outOfTime()) throw new TooMuch(TOO_LARGE);
    yield chunk;
  }
}

/** Visits each row of those chunks. */
export async function forEachRow(book: BookStore, range: ChunkRange, outOfTime: OutOfTime, visit: Visit) {
  for await (const { contractId, rows } of wholeChunks(book, range, outOfTime)) {
    for (const row of rows) visit(contractId, row);
  }
}

/** The chunks that can have a match. A summary knows when a UR is due now, and not when it was due then. */
export function rangeFor({ filters, today, isPast }: Question): ChunkRange {
  // A due date may be in the month before its due day.
  const from = filters.from && filters.byDueDay ? overdueThrough(filters.from) : filters.from;
  const due = { dueFrom: from?.slice(0, 7), dueTo: filters.to?.slice(0, 7) };
  return { contract: filters.contract, liveSince: isForOpen(filters) ? today : undefined, ...(!isPast && due) };
}

function matchesIn(contractId: string, rows: readonly BookRow[], question: Question): MatchingUr[] {
  const matches: MatchingUr[] = [];
  for (const row of rows) {
    const figures = question.isPast ? stepOn(row, question.today) : row.steps.at(-1);
    const match = figures && ifMatching(contractId, row, figures, question);
    if (match) matches.push(Object.assign(match, { row }));
  }
  return matches;
}

/** The matching URs, a chunk at a time. */
export async function* matchesFor(deps: BookDeps, question: Question, range: ChunkRange) {
  const { filters, outOfTime } = question;
  if (filters.agenda !== undefined) {
    const { urs } = await deps.positions.withAllUrs({ collection: 'agendas', id: filters.agenda });
    const matches = [...urs.values()].flatMap((ur) => matchOf(deps.readers, ur, question) ?? []);
    yield { month: '', seen: urs.size, matches };
    return;
  }
  for await (const chunk of wholeChunks(deps.book, { ...rangeFor(question), ...range }, outOfTime)) {
    const { contractId, month, rows, isEarly } = chunk;
    yield { month, isEarly, seen: rows.length, matches: matchesIn(contractId, rows, question) };
  }
}

/**
 * What the book does not have yet. Call it before reading the book: what is applied meanwhile is then in the count,
 * the figures or both, and never in neither.
 */
export async function whatIsMissing({ index, countRebuilds }: BookDeps): Promise<Gaps> {
  const [waiting, failed, rebuilds] = await Promise.all([
    index.count(partitions.received, 'veflow'),
    index.count(partitions.failed, 'veflow'),
    countRebuilds(),
  ]);
  return { webhooks: { waiting, failed }, rebuilds };
}
