import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const common = {
  // The limits are generous because no test is about speed: that is for `npm run bench`.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 60_000 } },
  // CloudFormation's validator is WebAssembly, which takes longer to optimise than to run.
  execArgv: ['--liftoff-only'],
  // Node runs the source by itself, and faster than through Vite, where each use of an import calls a getter.
  // It cannot run the console's JSX.
  server: {
    deps: {
      external: [/(?<!\.test|before-each-file)\.ts$/],
      inline: [new RegExp(`^${RegExp.escape(import.meta.dirname)}/console/`)],
    },
  },
};

// One file after another runs in the same process, so the SDK, the CDK and the emulators are loaded and compiled once.
const shared = { isolate: false, setupFiles: 'test/support/before-each-file.ts' };

/** These check the package, the largest inputs and the simulation's judge, which few changes can break. */
const RELEASE = ['test/e2e/package.test.ts', 'test/**/scale.test.ts', 'test/simulation/sabotage.test.ts'];

/** On a first run Vitest goes by size, and would end with these short, slow files while a worker has nothing to do. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(/\/test\/(e2e|simulation)\//.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
    globalSetup: 'test/support/run-folder.ts',
    projects: [
      {
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', ...RELEASE],
          ...shared,
          ...common,
        },
      },
      { test: { name: 'release', include: RELEASE, ...common } },
      { test: { name: 'browser', include: ['test/browser/*.test.ts'], ...shared, ...common } },
    ],
  },
});
