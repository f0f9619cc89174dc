import type { Resource } from '../../domain/positions/address.ts';
import { type ProfileFingerprint, readsDifferently } from '../../domain/positions/fingerprint.ts';
import { allOf, type Positions } from '../../domain/positions/position.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import { UNBORN } from '../../domain/positions/snapshots.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { Base, BaseStore } from '../positions/base-store.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import { type Census, type CensusDeps, startCensus, takeCensus } from './census.ts';
import { type Folding, foldRemaining } from './fold-remaining.ts';
import { withTermsReadAnew } from './keep.ts';
import type { Folded, Work } from './work.ts';

export interface FoldAllDeps extends CensusDeps {
  readonly bases: BaseStore;
  /** For positions of an earlier format, the base to start from if some of their webhooks have expired. */
  baseIfExpired(resource: Resource, stored: Positions, census: Census): Promise<Base | undefined>;
}

/** How far a fold from the start has got, for one that takes more than an invocation. */
export interface Progress {
  census?: Census;
  folding?: Folding;
}

export interface FoldedAll extends Folded {
  readonly isUpgrade: boolean;
  readonly base?: Base;
  /** Whether the base has yet to be saved. */
  readonly isBaseNew: boolean;
  /** The profile that the positions were read with, if that is known. */
  readonly readWith?: ProfileFingerprint;
  readonly untrue: readonly LogEntry[];
  readonly lost?: string;
}

/** Folds every webhook of a resource, from its base if it has one and otherwise from nothing. */
export async function foldAll(
  deps: FoldAllDeps,
  resource: Resource,
  log: Log,
  work: Work,
  progress: Progress,
  outOfTime: OutOfTime,
): Promise<FoldedAll> {
  const { positions, bases, readers } = deps;
  const stored = await positions.withAllUrs(resource);
  const older = allOf(stored).flatMap(({ olderFormat }) => olderFormat ?? []);
  const isUpgrade = older.length > 0;
  const readWith = log.reading ?? stored.resource?.olderFormat?.reading;
  const isProfileNew = readWith !== undefined && readsDifferently(readWith, readers.fingerprintOf(resource.collection));

  const savedBase = await bases.get(resource);
  const scope = {
    after: savedBase?.through ?? START,
    isRebuild: work.rebuild !== undefined || isProfileNew || isUpgrade || log.isUpgradeRefused === true,
    restsOn: isUpgrade ? new Set(older.flatMap(({ webhookIds }) => webhookIds)) : undefined,
  };
  progress.census ??= await startCensus(deps, resource, log, scope);
  const { census } = progress;
  await takeCensus(deps, resource, census, scope, work, outOfTime);

  let base = savedBase ?? (isUpgrade ? await deps.baseIfExpired(resource, stored, census) : undefined);
  if (base && isProfileNew && work.rebuild === 'KEEP') base = withTermsReadAnew(resource, base, readers);
  const isAfterBase = ({ rank }: LogEntry) => rank > (base?.through ?? START);
  progress.folding ??= {
    snapshots: base?.snapshots ?? { resource: UNBORN, urs: [] },
    remaining: census.counted.filter(isAfterBase),
  };
  await foldRemaining(deps, progress.folding, work, outOfTime);

  return {
    from: START,
    stored,
    snapshots: progress.folding.snapshots,
    added: census.added.filter(isAfterBase),
    mayBeHalfDone: true,
    isUpgrade,
    base,
    isBaseNew: base !== savedBase,
    readWith,
    untrue: census.untrue.filter(isAfterBase),
    lost: base === savedBase ? census.lost : undefined,
  };
}
