import { amountAt, type BookFilters, hasFigures, hasParties, isForOpen } from '../../domain/book/filters.ts';
import { type Line, stepOn } from '../../domain/book/line.ts';
import { standingOf } from '../../domain/book/standing.ts';
import { type Standing, TooMuch } from '../../domain/book/vocabulary.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { Figures } from '../../domain/positions/rules/journal.ts';
import { NO_FIGURES, NO_PARTIES, type Parties } from '../../domain/positions/view.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { PositionStore } from '../positions/position-store.ts';
import type { BookStore, ChunkRange } from './book-store.ts';

export interface BookDeps {
  readonly book: BookStore;
  readonly positions: PositionStore;
  readonly readers: Readers;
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
export interface Row {
  /** Its contract or agenda. */
  readonly ownerId: string;
  readonly ur: Parties & { readonly id: string };
  readonly figures: Figures & { readonly webhookId?: string };
  readonly standing: Standing;
  /** Absent for an agenda's. */
  readonly line?: Line;
}

function rowIfMatching(ownerId: string, ur: Row['ur'], figures: Row['figures'] | undefined, question: Question) {
  if (!figures || !hasParties(ur, question.filters)) return undefined;
  const standing = standingOf(figures, question.lastOverdue);
  return hasFigures(figures, standing, question.filters) ? { ownerId, ur, figures, standing } : undefined;
}

/** The row of a position as it is now, if it matches. */
export function rowOf({ readers }: BookDeps, { address, view }: Position, question: Question): Row | undefined {
  const { amountField } = question.filters;
  const ur = { id: address.urId ?? '', ...NO_FIGURES, ...NO_PARTIES, ...view };
  if (amountField) ur.amountCents = amountAt(amountField, view, readers);
  return rowIfMatching(address.id, ur, ur, question);
}

/** The book's chunks. It throws rather than give only some of them. */
export async function* wholeChunks(book: BookStore, range: ChunkRange, outOfTime: OutOfTime) {
  for await (const chunk of book.find(range)) {
    if (outOfTime()) {
      throw new TooMuch(
        'The book is too large to read in one request. Ask for one contract or, for today, fewer due dates.',
      );
    }
    yield chunk;
  }
}

/** The chunks that can have a match. A summary knows when a UR is due now, and not when it was due then. */
export function rangeFor({ filters, today, isPast }: Question): ChunkRange {
  // A due date may be in the month before its due day.
  const from = filters.from && filters.byDueDay ? overdueThrough(filters.from) : filters.from;
  const due = { dueFrom: from?.slice(0, 7), dueTo: filters.to?.slice(0, 7) };
  return { contract: filters.contract, liveSince: isForOpen(filters) ? today : undefined, ...(!isPast && due) };
}

export function rowsIn(contractId: string, lines: readonly Line[], question: Question): Row[] {
  const rows: Row[] = [];
  for (const line of lines) {
    const figures = question.isPast ? stepOn(line, question.today) : line.steps.at(-1);
    const row = rowIfMatching(contractId, line, figures, question);
    if (row) rows.push(Object.assign(row, { line }));
  }
  return rows;
}

/** The matching rows, a chunk at a time. */
export async function* rowsFor(deps: BookDeps, question: Question, range: ChunkRange) {
  const { filters, outOfTime } = question;
  if (filters.agenda !== undefined) {
    const { urs } = await deps.positions.withAllUrs({ collection: 'agendas', id: filters.agenda });
    yield { month: '', seen: urs.size, rows: [...urs.values()].flatMap((ur) => rowOf(deps, ur, question) ?? []) };
    return;
  }
  for await (const chunk of wholeChunks(deps.book, { ...rangeFor(question), ...range }, outOfTime)) {
    const { contractId, month, lines, isEarly } = chunk;
    yield { month, isEarly, seen: lines.length, rows: rowsIn(contractId, lines, question) };
  }
}
