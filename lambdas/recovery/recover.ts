import type { OutOfTime } from '../aws/calls.ts';
import { JOB_PREFIX } from '../aws/layout.ts';
import { type Key, type Table, writeAll } from '../aws/table.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type BringOverDeps, bringOver } from './bring-over.ts';

/** After the deploy that switches tables, a consumer that had already begun can write to the old one for this long. */
const SETTLING_MS = 5 * 60_000;

interface Progress {
  readonly noticedAt: number;
  readonly after?: Key;
  readonly copiedAt?: number;
  readonly rebuiltAt?: number;
}

type RecoverDeps = BringOverDeps & { readonly telemetry: Telemetry };

const keyOf = (previousTableName: string): Key => ({ pk: `${JOB_PREFIX}recovery`, sk: previousTableName });

/** Checks of how far a recovery has got. Each stops reading once its step is over. */
export function recoveryChecks(table: Table, previousTableName: string | undefined) {
  function until(isOver: (progress: Partial<Progress>) => boolean): () => Promise<boolean> {
    let isDone = previousTableName === undefined;
    return async () => {
      isDone ||= isOver((await table.get<Progress>(keyOf(previousTableName ?? ''))) ?? {});
      return !isDone;
    };
  }
  return {
    /** No webhook is applied meanwhile, because its change could take a revision that subscribers have already seen. */
    isCopying: until(({ copiedAt }) => copiedAt !== undefined),
    /** The book is not shown meanwhile, because some of it is still as it was at the restore. */
    isRecovering: until(({ rebuiltAt }) => rebuiltAt !== undefined),
  };
}

/** Ends a recovery whose copy is done, if no position is left to rebuild. */
export async function endRecovery(
  { table, jobs, telemetry }: Omit<RecoverDeps, 'previous'>,
  previousTableName: string,
) {
  for await (const { isRefused } of jobs.marks()) if (!isRefused) return;
  const key = keyOf(previousTableName);
  await table.put({ ...key, ...(await table.get<Progress>(key)), rebuiltAt: Date.now() });
  telemetry.info('recovery', { isCopied: true, isRebuilt: true });
}

/** Brings over what the previous table got after the restore, as far as the time allows. The next call goes on from there. */
export async function recover(deps: RecoverDeps, previousTableName: string, outOfTime: OutOfTime): Promise<void> {
  const { table, previous, telemetry } = deps;
  const key = keyOf(previousTableName);
  const progress = await table.get<Progress>(key);
  if (!progress) return void (await table.put({ ...key, noticedAt: Date.now() }));
  if (progress.copiedAt !== undefined || Date.now() < progress.noticedAt + SETTLING_MS) return;

  let { after } = progress;
  do {
    const { items, next } = await previous.table.scan(after);
    // The items of one partition go in turn, since they can bear on the same position.
    await writeAll(Map.groupBy(items, ({ pk }) => pk).values(), (ofPartition) => bringOver(deps, ofPartition));
    after = next;
    await table.put({ ...key, noticedAt: progress.noticedAt, after, copiedAt: after ? undefined : Date.now() });
  } while (after && !outOfTime());
  telemetry.info('recovery', { isCopied: after === undefined });
}
