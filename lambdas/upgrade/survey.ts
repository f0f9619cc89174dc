import { hash } from 'node:crypto';
import { COLLECTIONS, resourceAt, UR_OWNERS } from '../../domain/positions/address.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { FORMAT, JOB_PREFIX } from '../aws/layout.ts';
import { between, type Key, type Table } from '../aws/table.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { writeAll } from '../aws/write-all.ts';
import { isLogKey, type LogStore } from '../positions/log-store.ts';
import { isPositionKey, type PositionItem } from '../positions/position-store.ts';
import type { JobStore } from '../processing/job-store.ts';
import { needsRebuild } from '../processing/plan.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';

// After a deploy that changes the format or the profile, the sweeper reads the table once and marks what has to be
// folded again.

interface Deps {
  readonly table: Table;
  readonly jobs: JobStore;
  readonly readers: Readers;
}

interface Survey {
  /** A digest of the profile that it is for. */
  readonly profile: string;
  /** Where the reading of the table has got to. */
  readonly after?: Key;
  /** When the first reading ended. */
  readonly endedAt?: number;
  /** Whether the table is to be read a second time. */
  readonly readsAgain?: boolean;
  /** Format 1 has no index keys, so the lists of billing positions have to wait for the upgrade too. */
  readonly hasFormat1?: boolean;
  /** The book and the lists have been whole at some time, and the indexes could then be read. */
  readonly isUpgraded?: boolean;
  /** If the table has ever held an earlier format, when this release last swept it. */
  readonly sweptAt?: number;
}

const KEY: Key = { pk: `${JOB_PREFIX}upgrade`, sk: `format-${FORMAT}` };

/** Functions of the deploy before can go on writing for some minutes, which is why the table is read twice. */
const READ_AGAIN_AFTER_MS = 20 * 60_000;
/** With no sweep for this long, a rollback may have let an earlier release write again. */
const ROLLBACK_MS = 4 * 60_000;

const digestOf = (readers: Readers) =>
  hash('sha256', JSON.stringify(UR_OWNERS.map(readers.fingerprintOf)), 'base64url');

const isCurrent = (survey: Survey | undefined, readers: Readers): survey is Survey =>
  survey?.profile === digestOf(readers) && Date.now() < (survey.sweptAt ?? Infinity) + ROLLBACK_MS;

/** Marks the resources that have to be folded again, as far as the time allows. The next call goes on from there. */
export async function surveyTable(deps: Deps & { logs: LogStore; telemetry: Telemetry }, outOfTime: OutOfTime) {
  const { table, jobs, logs, readers, telemetry } = deps;
  const saved = await table.get<Survey>(KEY);
  const { isUpgraded, sweptAt } = saved ?? {};
  let survey: Survey = isCurrent(saved, readers) ? saved : { profile: digestOf(readers), isUpgraded, sweptAt };
  const save = async (changes: Partial<Survey>) => {
    survey = { ...survey, ...changes };
    await table.put({ ...survey, ...KEY });
  };
  if (survey !== saved) {
    // What was refused may be possible under this profile.
    for await (const { resource, isRefused } of jobs.marks()) if (isRefused) await jobs.markForRefold(resource);
  }
  if (sweptAt !== undefined) await save({ sweptAt: Date.now() });

  const isDue = ({ endedAt, readsAgain }: Survey) =>
    endedAt === undefined || (readsAgain && Date.now() > endedAt + READ_AGAIN_AFTER_MS);
  const isOlder = (item: PositionItem) => isPositionKey(item) && item.format < FORMAT;
  const isMisread = (item: PositionItem) =>
    isLogKey(item) && needsRebuild(logs.read(item), readers.fingerprintOf(resourceAt(item.pk).collection));

  while (isDue(survey) && !outOfTime()) {
    const { items, next } = await table.scan<PositionItem>(survey.after);
    const paths = new Set(items.filter((item) => isOlder(item) || isMisread(item)).map(({ pk }) => pk));
    await writeAll(paths, jobs.markForRefold);
    const isFirst = survey.endedAt === undefined;
    await save({
      after: next,
      endedAt: survey.endedAt ?? (next ? undefined : Date.now()),
      readsAgain: isFirst ? survey.readsAgain || items.some(isPositionKey) : next !== undefined,
      hasFormat1: survey.hasFormat1 || items.some((item) => isOlder(item) && item.format === 1),
      ...(items.some(isOlder) && { sweptAt: Date.now() }),
    });
    if (!next) telemetry.info('table surveyed', { isFirst });
  }
}

/** Opens the book, once every contract and agenda is in today's format. */
export async function endUpgrade({ table, jobs, telemetry }: Deps & { telemetry: Telemetry }): Promise<void> {
  const survey = await table.get<Survey>(KEY);
  if (survey?.endedAt === undefined || survey.isUpgraded) return;
  for (const collection of survey.hasFormat1 ? COLLECTIONS : UR_OWNERS) {
    for await (const { isRefused } of jobs.marks(collection)) if (!isRefused) return;
  }
  // CloudFormation does not wait for a new index to fill, and until it has, the index refuses queries.
  const canBeRead = await table.query({ ...between('ByList', 'any'), limit: 1 }).then(Boolean, () => false);
  if (canBeRead) await table.update(KEY, { set: { isUpgraded: true } }, { expression: 'attribute_exists(pk)' });
  telemetry.info('upgrade', { isComplete: canBeRead });
}

/** What the book says of the work that a deploy has left. */
export function surveyChecks({ table, jobs, readers }: Deps) {
  let isUpgraded = false;
  return {
    async isUpgraded(): Promise<boolean> {
      isUpgraded ||= (await table.get<Survey>(KEY))?.isUpgraded === true;
      return isUpgraded;
    },

    /** How many contracts and agendas are left, how many were refused, and whether more may yet be found. */
    async countRebuilds() {
      const survey = await table.get<Survey>(KEY);
      const marks = (await Promise.all(UR_OWNERS.map((owner) => Array.fromAsync(jobs.marks(owner))))).flat();
      const failed = marks.filter(({ isRefused }) => isRefused).length;
      const counting = !isCurrent(survey, readers) || survey.endedAt === undefined;
      return { left: marks.length - failed, failed, counting };
    },
  };
}

export type SurveyChecks = ReturnType<typeof surveyChecks>;
