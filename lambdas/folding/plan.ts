import type { Resource } from '../../domain/positions/address.ts';
import { type RevisionContext, revise } from '../../domain/positions/revise.ts';
import { rulesVersionOf } from '../../domain/positions/rules/fold.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import type { RestatementCause } from '../../domain/positions/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { isOutOfDate, type Log } from '../positions/log-store.ts';
import { OutOfDate } from '../positions/out-of-date.ts';
import { foldAll, type Progress } from './fold-all.ts';
import { type FoldDeps, foldTail } from './fold-tail.ts';
import { checkNotTooOld, readStatement } from './statements.ts';
import type { Plan, Work } from './work.ts';

/** Ranks above every statement. */
const END = '~';

/** Works out what a resource's positions should be: from their snapshots if that is enough, and otherwise from the start. */
export async function plan(
  deps: FoldDeps,
  resource: Resource,
  log: Log,
  work: Work,
  loadProgress: () => Promise<Progress>,
  outOfTime: OutOfTime,
): Promise<Plan> {
  if (isOutOfDate(log, resource, deps.readers)) throw new OutOfDate(resource);
  const own = work.webhook?.voided ? await readStatement(deps, work.webhook) : work.statement;
  checkNotTooOld(own, log.closedThrough);

  const isDone = await isFoldedAlready(deps, resource, log, work);
  const from = isDone ? END : firstRankOf(work, log);
  const toFold = isDone ? { urIds: own?.urs.map(({ id }) => id) } : work;
  const tail = from === START ? undefined : await foldTail(deps, resource, log, from, toFold);
  const folded = tail ?? (await foldAll(deps, resource, log, work, await loadProgress(), outOfTime));
  const writes = revise(resource, folded.stored, folded.snapshots, contextOf(deps, work));
  return { ...folded, writes, log: { ...log, ...upToDate(resource, deps.readers) } };
}

/** A mere replay of a webhook that the positions have in its place. Folding the life since then again would change nothing. */
async function isFoldedAlready({ logs }: FoldDeps, resource: Resource, log: Log, { webhook, statement }: Work) {
  const isMereReplay = webhook?.wasApplied && !webhook.accepted && !webhook.acceptedFor;
  if (!isMereReplay || !statement || log.unfinishedFrom !== undefined) return false;
  return (await logs.entriesFrom(resource, log, statement.rank)).some(({ rank }) => rank === statement.rank);
}

/** The first rank whose place in the fold some work can change. */
function firstRankOf({ statement, dismissal }: Work, { unfinishedFrom = END }: Log): string {
  const own = statement?.rank ?? (dismissal ? END : START);
  return own < unfinishedFrom ? own : unfinishedFrom;
}

export function contextOf({ readers }: Pick<FoldDeps, 'readers'>, { webhook, dismissal }: Work): RevisionContext {
  const now = new Date();
  const month = dayInSaoPaulo(now.getTime()).slice(0, 7);
  let cause: RestatementCause = webhook ? 'LATE' : 'REBUILD';
  const act = webhook?.trail?.at(-1);
  const operator = act && { by: act.by, byName: act.byName, reason: act.reason };
  if (act?.action === 'ACCEPT') cause = 'ACCEPT';
  if (webhook?.voided) cause = 'VOID';
  return {
    at: now.toISOString(),
    month,
    settings: readers.settings,
    webhook,
    operator,
    dismissals: dismissal && [dismissal],
    cause,
  };
}

export function upToDate({ collection }: Resource, readers: Readers) {
  return { profile: readers.fingerprintOf(collection), rules: rulesVersionOf(collection) };
}
