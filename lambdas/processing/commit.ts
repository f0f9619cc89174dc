import { allOf, type Position } from '../../domain/positions/position.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { compare } from '../../domain/values/sorted.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import { writeAll } from '../aws/write-all.ts';
import type { BookStore } from '../book/book-store.ts';
import { enterInBook } from '../book/enter.ts';
import { type AnnounceDeps, announce } from '../history/announce.ts';
import { hasEvent } from '../history/change-event.ts';
import type { PositionStore } from '../positions/position-store.ts';
import { type Plan, revisedIn, storedBefore } from './plan.ts';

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
export function prepareCommit(deps: CommitDeps, { stored, writes, mayBeHalfDone }: Plan, takesOver: boolean) {
  const { positions, book, history } = deps;
  const resource = writes.resource ?? (takesOver ? stored.resource : undefined);
  const ofUrs = takesOver ? new Map([...stored.urs, ...writes.urs]) : writes.urs;
  // In order of due date, a step touches few of the book's chunks.
  const urs = [...ofUrs.values()].sort((a, b) => compare(a.view.dueDate ?? '', b.view.dueDate ?? ''));
  // The resource goes last, because an agenda's event says that its URs have changed.
  const steps = [...chunksOf<Position>(urs, URS_PER_STEP), ...(resource ? [[resource]] : [])];
  const saves = steps.map((step) => step.map(positions.prepare));
  const revised = new Set(revisedIn(stored, writes));
  const replaced = [...revised].flatMap((position) => storedBefore(stored, position) ?? []);

  return async function commit(checkLog: () => Promise<void>, outOfTime: OutOfTime): Promise<void> {
    if (mayBeHalfDone) {
      await enterInBook(book, allOf(stored), checkLog);
      for (const some of chunksOf(await history.unpublished(allOf(stored).filter(hasEvent)), URS_PER_STEP)) {
        if (outOfTime()) throw new RanOutOfTime();
        await announce(deps, some);
      }
    }
    await writeAll(replaced.filter(needsBaseline), history.keepBaseline);
    for (const [number, step] of steps.entries()) {
      if (outOfTime()) throw new RanOutOfTime();
      await enterInBook(book, step, () => writeAll(saves[number] ?? [], (save) => save()));
      await announce(deps, step.filter((position) => revised.has(position)).filter(hasEvent));
    }
  };
}

/** A revision that had no event is in the history only if it is put there now. An agenda's URs have no history. */
function needsBaseline({ event, address }: Position): boolean {
  return !event && !(address.collection === 'agendas' && address.urId !== undefined);
}
