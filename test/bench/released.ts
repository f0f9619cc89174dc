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
  await local.api.book({ groupBy: 'month' });
  times.push((performance.now() - started) / 1000);
}
await local.stop();
console.log(median(times.slice(1)));
`;

/** Where 0.4.0 is. It is built once, in the temporary folder. */
export function releasedFolder() {
  const cwd = join(tmpdir(), `veflow-webhooks-${COMMIT}`);
  if (!existsSync(join(cwd, 'dist'))) {
    mkdirSync(cwd, { recursive: true });
    execFileSync('tar', ['-x'], { cwd, input: execFileSync('git', ['archive', COMMIT], { maxBuffer: 2 ** 28 }) });
    for (const words of [['ci'], ['run', 'build']]) execFileSync('npm', words, { cwd, stdio: 'ignore' });
  }
  return cwd;
}

/** The seconds that 0.4.0's own benchmark gives for a month's breaks, with few lines and with many. */
export function releasedBreakSeconds() {
  const figures = execFileSync(process.execPath, ['test/bench/bank.ts'], { cwd: releasedFolder(), encoding: 'utf8' });
  return Array.from(figures.matchAll(/,000 lines\D+([\d.]+) s/g), ([, seconds]) => Number(seconds));
}

/** The seconds that 0.4.0 takes for today's totals of 100,000 URs. */
export function releasedSeconds() {
  const cwd = releasedFolder();
  writeFileSync(join(cwd, 'probe.ts'), PROBE);
  return Number(execFileSync(process.execPath, ['probe.ts'], { cwd }));
}
