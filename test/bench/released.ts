import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const COMMIT = '2f20f89';

/** Runs inside that release, on its own book and its own runtime. */
const PROBE = `
const { dayInSaoPaulo } = await import('./domain/values/calendar.ts');
const { median } = await import('./test/bench/figures.ts');
const { fillBook } = await import('./test/support/large-book.ts');
const { startLocal } = await import('./test/support/local-runtime.ts');

const local = await startLocal();
const book = { contracts: 1000, today: dayInSaoPaulo(Date.now()), chunksOnly: true };
await fillBook(local.aws, local.settings.TABLE_NAME, book);
const times = [];
for (let run = 0; run < 10; run++) {
  const started = performance.now();
  await local.api.get('/book', { groupBy: 'month' });
  times.push((performance.now() - started) / 1000);
}
await local.stop();
console.log(median(times.slice(1)));
`;

/** The seconds that 0.4.0 takes for today's totals of 100,000 URs. It is built once, in the temporary folder. */
export function releasedSeconds() {
  const cwd = join(tmpdir(), `veflow-webhooks-${COMMIT}`);
  if (!existsSync(join(cwd, 'dist'))) {
    mkdirSync(cwd, { recursive: true });
    execFileSync('tar', ['-x'], { cwd, input: execFileSync('git', ['archive', COMMIT], { maxBuffer: 2 ** 28 }) });
    for (const words of [['ci'], ['run', 'build']]) execFileSync('npm', words, { cwd, stdio: 'ignore' });
  }
  writeFileSync(join(cwd, 'probe.ts'), PROBE);
  return Number(execFileSync(process.execPath, ['probe.ts'], { cwd }));
}
