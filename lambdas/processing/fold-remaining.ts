import { webhookIdIn } from '../../domain/positions/rules/statement.ts';
import { foldFrom, type Snapshots } from '../../domain/positions/snapshots.ts';
import { WriteConflict } from '../aws/table.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import type { LogEntry } from '../positions/log-store.ts';
import { readStatement, recordsOf, type StatementDeps } from './statements.ts';
import type { Work } from './work.ts';

/** A fold that is under way. It is plain data, to be saved halfway. */
export interface Folding {
  snapshots: Snapshots;
  /** In order of rank. */
  remaining: readonly LogEntry[];
}

const RECORDS_PER_READ = 100;

/** Folds the remaining webhooks one at a time, so that no life has to fit in memory, and as far as the time allows. */
export async function foldRemaining(
  deps: StatementDeps,
  progress: Folding,
  work: Work,
  outOfTime: OutOfTime,
): Promise<void> {
  const folding = foldFrom(progress.snapshots);
  const { statement: own, isTrial } = work;
  const entries = progress.remaining;
  let done = 0;
  try {
    while (done < entries.length) {
      const some = entries.slice(done, done + RECORDS_PER_READ);
      const records = await recordsOf(deps, some);
      for (const { rank } of some) {
        const record = records.get(webhookIdIn(rank));
        const statement = isTrial && rank === own?.rank ? own : record && (await readStatement(deps, record));
        if (statement?.rank !== rank || record?.voided)
          throw new WriteConflict(`webhook ${webhookIdIn(rank)} changed while it was being folded`);
        folding.add(statement);
        done++;
        if (outOfTime()) throw new RanOutOfTime();
      }
    }
  } finally {
    progress.snapshots = folding.snapshots();
    progress.remaining = entries.slice(done);
  }
}
