import type { Resource } from '../../domain/positions/address.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { entriesLost, readsDifferently } from '../../domain/positions/fingerprint.ts';
import { revise, revisionsIn } from '../../domain/positions/revise.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import { quoted } from '../../domain/values/fields.ts';
import { later } from '../../domain/values/sorted.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { Folding } from '../folding/fold-all.ts';
import { foldingFrom, foldRemaining, withOwnEntry } from '../folding/fold-all.ts';
import { contextOf, upToDate } from '../folding/plan.ts';
import type { Plan, Work } from '../folding/work.ts';
import type { Base } from '../positions/base-store.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import { withTermsReadAnew } from './base-for-profile.ts';
import type { Review, ReviewDeps } from './review.ts';
import { reviewWebhooks, startReview } from './review.ts';

export interface RebuildRequest {
  /** An operator asked for it, and so allows what it loses. */
  readonly isAsked?: boolean;
  /** They also allow a base to stand under a new profile. */
  readonly keepsBase?: boolean;
  /** An action to try out on top of it. */
  readonly trial?: Work;
}

export interface RebuildProgress {
  review: Review;
  folding: Folding;
}

export interface RebuildPlan extends Plan {
  readonly newBase?: Base;
  readonly recordsToReplay: readonly LogEntry[];
}

/** Reads all of a resource's webhooks with today's profile, and folds them by today's rules. Text says why it cannot. */
export async function planRebuild(
  deps: ReviewDeps,
  resource: Resource,
  log: Log,
  { isAsked, keepsBase, trial = {} }: RebuildRequest,
  progress: Partial<RebuildProgress>,
  outOfTime: OutOfTime,
): Promise<RebuildPlan | string> {
  const { readers } = deps;
  const stored = await deps.positions.withAllUrs(resource);
  const profile = readers.fingerprintOf(resource.collection);
  const earlierProfile = log.reading ?? profile;
  const command = `veflow-webhooks rebuild ${argumentsFor(resource)}`;

  const savedBase = await deps.bases.get(resource);
  const isBaseMisread = savedBase && readsDifferently(earlierProfile, profile);
  if (isBaseMisread && !keepsBase) {
    return `some webhooks of ${pathOf(resource)} have expired, so it cannot be read with a changed profile. Deploy the earlier profile, or run \`${command} --keep\``;
  }
  const newBase = isBaseMisread ? withTermsReadAnew(resource, savedBase, readers) : undefined;
  const after = savedBase?.through ?? START;

  progress.review ??= await startReview(deps, resource, log, after);
  await reviewWebhooks(deps, resource, progress.review, after, outOfTime);
  const { counted, added, recordsToReplay, lost } = progress.review;

  // A deploy that forgot the profile looks like any other change of it. So an automatic rebuild stops if it would lose data.
  const advice = `Mend the profile or, if this is meant, run \`${command}\``;
  if (!isAsked && lost && lost !== trial.webhook?.webhookId) {
    return `the profile no longer reads webhook ${lost}, which this position rests on. ${advice}`;
  }

  progress.folding ??= foldingFrom(newBase ?? savedBase, withOwnEntry(counted, trial));
  await foldRemaining(deps, resource, progress.folding, trial, outOfTime);
  const { snapshots } = progress.folding;
  const revised = { stored, snapshots, writes: revise(resource, stored, snapshots, contextOf(deps, trial)) };

  const forgotten = entriesLost(earlierProfile, profile);
  if (!isAsked && forgotten.length > 0 && revisionsIn(revised).length > 0) {
    return `the profile no longer has ${forgotten.join(', ')}, with which this position was read. ${advice}`;
  }
  const closedThrough = later(after, log.closedThrough ?? START) || undefined;
  const newLog = { ...upToDate(log, resource, readers), closedThrough };
  return { ...revised, from: START, mayBeHalfDone: true, log: newLog, added, newBase, recordsToReplay };
}

const argumentsFor = ({ collection, id }: Resource) =>
  `${collection.slice(0, -1)} ${/^[\w-]{1,60}$/.test(id) ? id : quoted(id)}`;
