import { hash } from 'node:crypto';
import { COLLECTIONS, resourceAt, UR_OWNERS } from '../../domain/positions/address.ts';
import { rulesVersionOf } from '../../domain/positions/rules/fold.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { FORMAT, JOB_PREFIX } from '../aws/layout.ts';
import { between, type Key, type Table, writeAll } from '../aws/table.ts';
import type { JobStore } from '../folding/job-store.ts';
import { isLogKey, isOutOfDate, type LogStore } from '../positions/log-store.ts';
import { isOlderPosition, isPositionKey, type PositionItem } from '../positions/position-store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';

// After a deploy that changes the format, the rules or the profile, the sweeper reads the table and marks each
// resource that has to catch up.

export interface SurveyDeps {
  readonly table: Table;
  readonly jobs: JobStore;
  readonly readers: Readers;
}

interface Survey {
  /** A digest of the format, the rules and the profile that it is for. */
  readonly deploy: string;
  /** Where the reading of the table has got to. */
  readonly after?: Key;
  /** When the first reading ended. */
  readonly endedAt?: number;
  readonly readsAgain?: boolean;
  /** While a rollback is watched for: until when, and the time of the last sweep. */
  readonly watch?: { readonly until: number; readonly sweptAt: number };
}

const KEY: Key = { pk: `${JOB_PREFIX}survey`, sk: 'latest' };
/** Functions of the deploy before can go on writing for some minutes, which is why the table is read twice. */
const READ_AGAIN_AFTER_MS = 20 * 60_000;
/** In the first hours after an upgrade, a gap between sweeps may be a rollback, in which the earlier release wrote again. */
const [WATCH_MS, GAP_MS] = [2 * 3_600_000, 4 * 60_000];

function deployOf(readers: Readers): string {
  const versions = COLLECTIONS.map((collection) => [rulesVersionOf(collection), readers.fingerprintOf(collection)]);
  return hash('sha256', JSON.stringify([FORMAT, versions]), 'base64url');
}

/** The survey for this deploy, if one has begun and nothing has made it void. */
export async function currentSurvey({ table, readers }: SurveyDeps): Promise<Survey | undefined> {
  const survey = await table.get<Survey>(KEY);
  const mayHaveRolledBack = survey?.watch && Date.now() > survey.watch.sweptAt + GAP_MS;
  return survey?.deploy === deployOf(readers) && !mayHaveRolledBack ? survey : undefined;
}

/** Marks resources as far as the time allows. The next call goes on from there. */
export async function surveyTable(deps: SurveyDeps & { logs: LogStore; telemetry: Telemetry }, outOfTime: OutOfTime) {
  const { table, jobs, logs, readers, telemetry } = deps;
  const begun = await currentSurvey(deps);
  let survey: Survey = begun ?? { deploy: deployOf(readers) };
  const save = async (changes: Partial<Survey>) => {
    survey = { ...survey, ...changes };
    await table.put({ ...survey, ...KEY });
  };
  if (!begun) {
    // What was refused may be possible now.
    for await (const { resource, isRefused } of jobs.marks()) if (isRefused) await jobs.markForRefold(resource);
  }
  const { watch } = survey;
  if (watch) await save({ watch: Date.now() < watch.until ? { ...watch, sweptAt: Date.now() } : undefined });

  const isDue = ({ endedAt, readsAgain }: Survey) =>
    endedAt === undefined || (readsAgain && Date.now() > endedAt + READ_AGAIN_AFTER_MS);
  const mustCatchUp = (item: PositionItem) =>
    isLogKey(item) ? isOutOfDate(logs.read(item), resourceAt(item.pk), readers) : isOlderPosition(item);

  const isOfEarlierRelease = (item: PositionItem) => item.format < FORMAT && mustCatchUp(item);

  while (isDue(survey) && !outOfTime()) {
    const { items, next } = await table.scan<PositionItem>(survey.after);
    await writeAll(new Set(items.filter(mustCatchUp).map(({ pk }) => pk)), jobs.markForRefold);
    const isFirst = survey.endedAt === undefined;
    await save({
      after: next,
      endedAt: survey.endedAt ?? (next ? undefined : Date.now()),
      readsAgain: isFirst ? survey.readsAgain || items.some(isPositionKey) : next !== undefined,
      ...(items.some(isOfEarlierRelease) && { watch: { until: Date.now() + WATCH_MS, sweptAt: Date.now() } }),
    });
    if (!next) telemetry.info('table surveyed', { isFirst });
  }
}

/** It is there once the book and the lists have been whole in this format. */
const UPGRADED: Key = { pk: `${JOB_PREFIX}upgrade`, sk: `done-${FORMAT}` };

/** Opens the book, once every resource is in today's format. */
export async function endUpgrade(deps: SurveyDeps & { telemetry: Telemetry }): Promise<void> {
  const { table, jobs, telemetry } = deps;
  if ((await currentSurvey(deps))?.endedAt === undefined) return;
  for await (const { isRefused } of jobs.marks()) if (!isRefused) return;
  // CloudFormation does not wait for a new index to fill, and until it has, the index refuses queries.
  const canBeRead = await table.query({ ...between('ByStray', 'any'), limit: 1 }).then(Boolean, () => false);
  if (canBeRead) await table.put(UPGRADED);
  telemetry.info('upgrade', { isComplete: canBeRead });
}

/** What the book says of the work that a deploy has left. */
export function catchUpProgress(deps: SurveyDeps) {
  const { table, jobs } = deps;
  let isUpgraded = false;
  return {
    async isUpgraded(): Promise<boolean> {
      isUpgraded ||= (await table.get(UPGRADED)) !== undefined;
      return isUpgraded;
    },

    /** How many contracts and agendas are left, how many were refused, and whether more may yet be found. */
    async countRebuilds() {
      const counting = (await currentSurvey(deps))?.endedAt === undefined;
      const marks = (await Promise.all(UR_OWNERS.map((owner) => Array.fromAsync(jobs.marks(owner))))).flat();
      const failed = marks.filter(({ isRefused }) => isRefused).length;
      return { left: marks.length - failed, failed, counting };
    },
  };
}
