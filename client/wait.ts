import pMap from 'p-map';
import { LONGEST_MS } from '../domain/close/close.ts';
import type { OperationProgressView } from '../domain/operations/api.ts';
import { isPassing, type OperatorClient, REQUESTS_AT_ONCE } from './operator-client.ts';

// Most requests only queue work, and this waits for it.

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

export interface Patience {
  /** How long to go on waiting while nothing more gets done. */
  readonly seconds: number;
  readonly stop?: AbortSignal;
}

/** Looks until the work has ended or has stood still for too long, and gives what it saw last. */
export async function waitFor<Seen>(
  look: () => Promise<Seen>,
  progressOf: (seen: Seen) => number | 'ended',
  { seconds, stop }: Patience,
): Promise<Seen | undefined> {
  let seen: Seen | undefined;
  let [furthest, movedAt] = [0, Date.now()];
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.25 * pause, LONGEST_PAUSE_MS)) {
    seen = await look().catch((error) => (isPassing(error) ? seen : Promise.reject(error)));
    const progress = seen === undefined ? 0 : progressOf(seen);
    if (progress === 'ended' || stop?.aborted) return seen;
    if (progress > furthest) [furthest, movedAt] = [progress, Date.now()];
    if (Date.now() - movedAt >= seconds * 1000) return seen;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** How far some operations have got, taken together. */
export type Progress = Pick<
  OperationProgressView,
  'status' | 'total' | 'done' | 'failures' | 'subjects' | 'webhookIds' | 'undoable'
>;

export function follow(
  api: OperatorClient,
  operationIds: readonly string[],
  patience: Patience,
  onProgress?: (progress: Progress) => void,
) {
  const latest = new Map<string, OperationProgressView>();
  async function look(): Promise<Progress> {
    const open = operationIds.filter((id) => (latest.get(id)?.status ?? 'PENDING') === 'PENDING');
    await pMap(open, async (id) => latest.set(id, await api.get('/operations/{id}', { id })), REQUESTS_AT_ONCE);
    const all = operationIds.flatMap((id) => latest.get(id) ?? []);
    const sum = (name: 'total' | 'done' | 'undoable') => all.reduce((count, one) => count + one[name], 0);
    const progress: Progress = {
      status: (['PENDING', 'FAILED'] as const).find((status) => all.some((one) => one.status === status)) ?? 'DONE',
      total: sum('total'),
      done: sum('done'),
      undoable: sum('undoable'),
      failures: all.flatMap(({ failures }) => failures),
      subjects: all.flatMap(({ subjects }) => subjects),
      webhookIds: all.flatMap(({ webhookIds }) => webhookIds),
    };
    onProgress?.(progress);
    return progress;
  }
  const progressOf = ({ status, done, failures }: Progress) =>
    status === 'PENDING' ? done + failures.length : 'ended';
  return waitFor(look, progressOf, patience);
}

/** Waits for a close or an extract. The stack marks a slow one FAILED, so the limit here is only a last resort. */
export const untilMade = <Job extends { status: string }>(look: () => Promise<Job>) =>
  waitFor(look, ({ status }) => (status === 'PENDING' ? 0 : 'ended'), { seconds: LONGEST_MS / 1000 + 600 });
