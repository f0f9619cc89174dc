// The process that one function runs in. It loads the bundle and runs what function-host.ts sends.
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';

export interface Invocation {
  readonly id: number;
  readonly event: unknown;
  readonly deadline: number;
}

export interface Report {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
  readonly peakBytes: number;
}

const bundle = import(pathToFileURL(process.argv[2] ?? '').href);

let peakBytes = 0;
function samplePeak(): number {
  peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  return peakBytes;
}
setInterval(samplePeak, 50);

process.on('message', async ({ id, event, deadline }: Invocation) => {
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() };
  const outcome = await (await bundle).handler(event, context).then(
    (result: unknown) => ({ result }),
    (error: Error) => ({ error: error.message }),
  );
  process.send?.({ id, ...outcome, peakBytes: samplePeak() } satisfies Report);
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and stopping is for the host to arrange.
process.on('SIGINT', () => {});
