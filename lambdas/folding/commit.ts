import { allOf, type NewIds, type Position, type Positions } from '../../domain/positions/position.ts';
import { revisionsIn, storedBefore, withWrites } from '../../domain/positions/writes.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { chunksOf, compare } from '../../domain/values/lists.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { writeAll } from '../aws/table.ts';
import { enterInBook } from '../book/enter.ts';
import type { BookStore } from '../book/store.ts';
import { type AnnounceDeps, announce } from '../history/announce.ts';
import { hasEvent } from '../history/event-text.ts';
import type { PositionStore } from '../positions/position-store.ts';
import type { Plan } from './work.ts';

export interface CommitDeps extends AnnounceDeps {
  readonly positions: PositionStore;
  readonly book: BookStore;
  readonly readers: Readers;
}

const URS_PER_BATCH = 200;

/**
 * Readies a plan's writes, which throws if one cannot fit. The function that it returns writes the positions, enters
 * them in the book and announces them. That can die anywhere: an event is written in the same item as its change, and
 * the next attempt publishes it before it replaces that item.
 *
 * A writer that `takesOver` from another also writes the positions that stay as they are. The other may only be slow,
 * and its writes then fail their conditions.
 */
export function prepareCommit(deps: CommitDeps, plan: Plan, takesOver: boolean) {
  const { stored, writes, newIds, mayBeHalfDone } = plan;
  const { positions, history } = deps;
  // An earlier attempt may have left the book behind positions that need no write now.
  const all = takesOver || mayBeHalfDone ? withWrites(stored, writes) : writes;
  const toSave = allOf(takesOver ? all : writes);
  const saves = new Map(toSave.map((position) => [position, positions.prepare(position)]));
  const revised = new Set(revisionsIn(plan));
  const replaced = [...revised].flatMap((position) => storedBefore(stored, position) ?? []);

  return async function commit(checkLog: () => Promise<void>, outOfTime: OutOfTime): Promise<void> {
    if (mayBeHalfDone) await announceUnpublished(deps, stored, outOfTime);
    await writeAll(replaced.filter(needsBaseline), history.keepBaseline);
    for (const batch of inBatches(all, newIds)) {
      if (outOfTime()) throw new RanOutOfTime();
      const own = batch.flatMap((position) => saves.get(position) ?? []);
      async function saveOrCheck(): Promise<void> {
        await writeAll(own, (save) => save());
        if (own.length < batch.length) await checkLog();
      }
      await enterInBook(deps, batch, saveOrCheck, newIds);
      await announce(deps, batch.filter((position) => revised.has(position)).filter(hasEvent));
    }
  };
}

/**
 * In order of due date, so that a batch touches few of the book's chunks. A UR's old id and its new one are in one batch.
 * The resource goes last, because an agenda's event says that its URs have changed.
 */
function inBatches({ resource, urs }: Positions, newIds?: NewIds): Position[][] {
  const inOrder = [...urs.values()].sort((a, b) => compare(a.view.dueDate ?? '', b.view.dueDate ?? ''));
  const byUr = Map.groupBy(inOrder, ({ address: { urId = '' } }) => newIds?.get(urId) ?? urId);
  const batches = chunksOf([...byUr.values()], URS_PER_BATCH).map((some) => some.flat());
  return resource ? [...batches, [resource]] : batches;
}

/** Publishes the events that a writer who died has left in the stored positions. */
export async function announceUnpublished(deps: CommitDeps, stored: Positions, outOfTime: OutOfTime): Promise<void> {
  for (const some of chunksOf(await deps.history.unpublished(allOf(stored).filter(hasEvent)), URS_PER_BATCH)) {
    if (outOfTime()) throw new RanOutOfTime();
    await announce(deps, some);
  }
}

/** A revision that had no event is in the history only if it is put there now. An agenda's URs have no history. */
function needsBaseline({ event, address }: Position): boolean {
  return !event && !(address.collection === 'agendas' && address.urId !== undefined);
}
