import { SingleBar } from 'cli-progress';
import { ApiError } from '../client/operator-client.ts';
import { fail, remark, terminal } from './output/print.ts';

// For the commands that act on many things and wait for the stack to carry it out.

export const AT_ONCE = { concurrency: 8 };

/** An id that the API refuses is reported, and does not stop the rest. Lost credentials do. */
export async function unlessRefused<T>(id: string, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 403) throw error;
    remark(`error: ${id}: ${error.message}`);
    fail();
    return undefined;
  }
}

/** Ends a wait after the seconds of `--wait`. */
export const after = (seconds: number): AbortSignal =>
  seconds > 0 ? AbortSignal.timeout(seconds * 1000) : AbortSignal.abort();

/** Shows a bar on standard error, or where that is no terminal a line every ten seconds. */
export async function withProgress<R>(
  label: string,
  total: number,
  work: (advance: (steps?: number) => void) => Promise<R>,
): Promise<R> {
  const format = `${label.padEnd(10)} [{bar}] {value}/{total}`;
  const bar = new SingleBar({ format, stream: terminal().stderr, noTTYOutput: true, notTTYSchedule: 10_000 });
  bar.start(total, 0);
  return work((steps = 1) => bar.increment(steps)).finally(() => bar.stop());
}

/** Such as `{ APPLIED: 3, FAILED: 1 }`. */
export function tally(words: Iterable<string>, counts: Record<string, number> = {}): Record<string, number> {
  for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

/** Such as `3 APPLIED, 1 FAILED`. */
export const tallyText = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .map(([word, count]) => `${count} ${word}`)
    .join(', ');
