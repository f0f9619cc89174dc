import { BUNDLE_NAMES } from '../../lib/names.ts';
import { packagePath } from '../../lib/package-root.ts';
import { BUILT_APP } from '../../local/console-server.ts';
import { bundleConsole, bundleFunction } from './bundlers.ts';

await Promise.all([
  ...BUNDLE_NAMES.map((name) =>
    bundleFunction(packagePath('lambdas', 'handlers', `${name}.ts`), packagePath('dist', 'functions', name)),
  ),
  bundleConsole(packagePath('console'), BUILT_APP),
]);
