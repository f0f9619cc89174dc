import { UR_OWNERS } from '../../domain/positions/address.ts';
import { FORMAT, JOB_PREFIX } from '../aws/layout.ts';
import type { Key } from '../aws/table.ts';
import { between } from '../aws/table.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { SurveyDeps } from './survey.ts';
import { currentSurvey } from './survey.ts';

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

export type CatchUpProgress = ReturnType<typeof catchUpProgress>;
