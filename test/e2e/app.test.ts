import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { EVERYTHING } from '../support/every-prop.ts';
import { run, scratchFolder } from '../support/processes.ts';

const scratch = scratchFolder();
afterAll(scratch.remove);

test.each([
  ['the defaults', {}],
  ['every prop', EVERYTHING],
  [
    'a disposable stage',
    { stage: 'dev', removalPolicy: 'destroy', senders: EVERYTHING.senders, forward: EVERYTHING.forward },
  ],
  [
    'existing storage, and the console',
    { console: true, existingTableName: 'restored', existingBucketName: 'retained' },
  ],
])('with %s, the app passes template validation and cdk-nag', async (_, context) => {
  const env = {
    CDK_OUTDIR: join(scratch.path, 'validated'),
    CDK_CONTEXT_JSON: JSON.stringify({ ...JSON.parse(readFileSync('cdk.json', 'utf8')).context, ...context }),
  };
  // The validator is WebAssembly, which takes longer to optimise than to run.
  expect(await run(process.execPath, ['--liftoff-only', 'bin/app.ts'], { env })).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  });
  // Warnings are in the report too.
  expect(JSON.parse(readFileSync(join(env.CDK_OUTDIR, 'validation-report.json'), 'utf8')).pluginReports).toEqual([]);
});
