import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { FunctionPlan } from './blueprint.ts';
import type { Invocation, Report } from './sandbox.ts';

const SANDBOX = join(import.meta.dirname, `sandbox${extname(import.meta.filename)}`);

export type Invoke = (event: unknown) => Promise<unknown>;

/**
 * Runs a function's bundle in a process of its own, with the environment, memory and timeout of the template.
 * Unlike on Lambda, one process takes several invocations at once. One that dies is replaced on the next.
 */
export function hostFunction(plan: FunctionPlan, environment: Record<string, string>, onLog: (line: string) => void) {
  const waiting = new Map<number, (report: Pick<Report, 'result' | 'error'>) => void>();
  let sandbox: ChildProcess | undefined;
  let nextId = 0;
  let peakBytes = 0;
  let isStopped = false;

  function warm(): ChildProcess {
    if (isStopped) throw new Error(`${plan.name} has been stopped`);
    if (sandbox) return sandbox;
    const child = fork(SANDBOX, [join(plan.folder, 'index.mjs')], {
      env: { ...plan.environment, ...environment, TZ: 'UTC' },
      // As Lambda's runtime divides the memory. Node by itself would go by the size of this machine.
      execArgv: [
        `--max-old-space-size=${Math.ceil(plan.memoryMb * 0.9)}`,
        `--max-semi-space-size=${Math.floor(plan.memoryMb / 20)}`,
      ],
      serialization: 'advanced',
      silent: true,
    });
    for (const input of [child.stdout, child.stderr]) if (input) createInterface({ input }).on('line', onLog);
    child.on('message', (report: Report) => {
      peakBytes = Math.max(peakBytes, report.peakBytes);
      waiting.get(report.id)?.(report);
    });
    child.on('error', () => child.kill('SIGKILL'));
    child.on('exit', () => {
      sandbox = undefined;
      for (const settle of waiting.values()) settle({ error: `${plan.name} timed out or was killed` });
    });
    sandbox = child;
    return child;
  }

  const invoke: Invoke = (event) =>
    new Promise((resolve, reject) => {
      const child = warm();
      const id = nextId++;
      const timeoutMs = plan.timeoutSeconds * 1000;
      const timeout = setTimeout(() => child.kill('SIGKILL'), timeoutMs);
      waiting.set(id, ({ result, error }) => {
        clearTimeout(timeout);
        waiting.delete(id);
        if (error === undefined) resolve(result);
        else reject(new Error(error));
      });
      child.send({ id, event, deadline: Date.now() + timeoutMs } satisfies Invocation);
    });

  return {
    invoke,
    warm: (): void => void warm(),
    peakMemoryMb: () => peakBytes / 2 ** 20,
    async stop(): Promise<void> {
      isStopped = true;
      if (sandbox?.kill('SIGKILL')) await once(sandbox, 'exit');
    },
  };
}

export type FunctionHost = ReturnType<typeof hostFunction>;
