import { hash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The local stack's template. Loading the CDK takes seconds, so the files of one test run share those of equal props. */
export async function templateFor(props) {
  const synthesised = async () => (await import('../../local/synthesise.ts')).synthesise(props);
  const folder = process.env.TEST_RUN_FOLDER;
  if (!folder || Object.values(props).some((value) => typeof value === 'function')) return synthesised();

  const file = join(folder, `${hash('sha256', JSON.stringify(props))}.json`);
  if (!existsSync(file)) {
    const own = `${file}.${process.pid}`;
    writeFileSync(own, JSON.stringify(await synthesised()));
    renameSync(own, file);
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}
