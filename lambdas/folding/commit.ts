import type { Positions } from '../../domain/positions/position.ts';
import { allOf, type Position, storedBefore } from '../../domain/positions/position.ts';
import { revisionsIn } from '../../domain/positions/revise.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { compare } from '../../domain/values/sorted.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import { writeAll } from '../aws/write-all.ts';
import type { BookStore } from '../book/book-store.ts';
import { enterInBook } from '../book/enter.ts';
import { type AnnounceDeps, announce } from '../history/announce.ts';
import { hasEvent } from '../history/change-event.ts';
import type { PositionStore } from '../positions/position-store.ts';
import type { Plan } from './work.ts';

export interface CommitDeps extends AnnounceDeps {
  readonly positions: PositionStore;
  readonly book: BookStore;
}

const URS_PER_STEP = 200;

/**
 * Readies a plan's writes, which throws if one cannot fit. The function that it returns writes the positions, enters
 * them in the book and announces them. That can die anywhere: an event is written in the same item as its change, and
 * the next attempt publishes it before it replaces that item.
 *
 * A writer that `takesOver` from another also writes the positions that stay as they are. The other may only be slow,
 * and its writes then fail their conditions.
 */
export function prepareCommit(deps: CommitDeps, plan: Plan, takesOver: boolean) {
  const { stored, writes } = plan;
  const { positions, book, history } = deps;
  const resource = writes.resource ?? (takesOver ? stored.resource : undefined);
  const ofUrs = takesOver ? new Map([...stored.urs, ...writes.urs]) : writes.urs;
  // In order of due date, a step touches few of the book's chunks.
  const urs = [...ofUrs.values()].sort((a, b) => compare(a.view.dueDate ?? '', b.view.dueDate ?? ''));
  // The resource goes last, because an agenda's event says that its URs have changed.
  const steps = [...chunksOf<Position>(urs, URS_PER_STEP), ...(resource ? [[resource]] : [])];
  const saves = steps.map((step) => step.map(positions.prepare));
  const revised = new Set(revisionsIn(plan));
  const replaced = [...revised].flatMap((position) => storedBefore(stored, position) ?? []);

  return async function commit(checkLog: () => Promise<void>, outOfTime: OutOfTime): Promise<void> {
    if (plan.mayBeHalfDone) await finishHalfDone(deps, stored, checkLog, outOfTime);
    await writeAll(replaced.filter(needsBaseline), history.keepBaseline);
    for (const [number, step] of steps.entries()) {
      if (outOfTime()) throw new RanOutOfTime();
      await enterInBook(book, step, () => writeAll(saves[number] ?? [], (save) => save()));
      await announce(deps, step.filter((position) => revised.has(position)).filter(hasEvent));
    }
  };
}

/** Brings the book and the history up to the stored positions, which a writer that died may have left ahead of them. */
export async function finishHalfDone(
  deps: CommitDeps,
  stored: Positions,
  checkLog: () => Promise<void>,
  outOfTime: OutOfTime,
): Promise<void> {
  await enterInBook(deps.book, allOf(stored), checkLog);
  for (const some of chunksOf(await deps.history.unpublished(allOf(stored).filter(hasEvent)), URS_PER_STEP)) {
    if (outOfTime()) throw new RanOutOfTime();
    await announce(deps, some);
  }
}

/** A revision that had no event is in the history only if it is put there now. An agenda's URs have no history. */
function needsBaseline({ event, address }: Position): boolean {
  return !event && !(address.collection === 'agendas' && address.urId !== undefined);
}
