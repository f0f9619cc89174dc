import { globSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';

/** A folder imports only from those on later lines. docs/architecture.md shows the same. */
const LAYERS = [
  ['handlers'],
  ['console'],
  ['api', 'recovery', 'retention', 'forwarding'],
  ['upgrade'],
  ['intake', 'processing', 'digest'],
  ['book', 'history', 'webhooks'],
  ['providers'],
  ['positions'],
  ['aws', 'http', 'payload', 'telemetry'],
];

const layerOf = (folder) => LAYERS.findIndex((folders) => folders.includes(folder));

/** The files that a file imports, with or without those that it only takes types from. */
function importsOf(file, withTypes) {
  const statements = readFileSync(file, 'utf8').matchAll(
    /^(?:import|export) (type )?[^;]*?'(\.[^']+)';$|import\('(\.[^']+)'\)/gm,
  );
  return [...statements].flatMap(([, isType, fixed, lazy]) =>
    isType && !withTypes ? [] : join(dirname(file), fixed ?? lazy),
  );
}

function loadedBy(entry) {
  const files = new Set([entry]);
  for (const file of files) for (const imported of importsOf(file, false)) files.add(imported);
  return [...files];
}

test('each folder of lambdas/ imports only from those below it', () => {
  const folderOf = (file) => relative('lambdas', file).split('/')[0];
  const imports = globSync('lambdas/**/*.ts').flatMap((file) =>
    importsOf(file, true).map((imported) => [file, imported]),
  );
  const isAllowed = ([from, to]) => from === to || (layerOf(from) >= 0 && layerOf(from) < layerOf(to));
  expect(imports.length).toBeGreaterThan(300);
  expect(imports.filter((pair) => !isAllowed(pair.map(folderOf)))).toEqual([]);
});

test('the merge rules know nothing of storage', () => {
  const loaded = globSync('lambdas/positions/rules/*.ts').flatMap((file) => importsOf(file, true));
  expect(loaded).toContain('lambdas/positions/notice.ts');
  expect(loaded.filter((file) => /storage|aws|position\.ts/.test(file))).toEqual([]);
});

test('synth loads no route, no store and no handler', () => {
  const loaded = loadedBy('lib/index.ts');
  expect(loaded).toContain('lambdas/api/roles.ts');
  expect(
    loaded.filter((file) => /router|-routes?\.ts|-store|lambdas\/(handlers|processing|intake)\//.test(file)),
  ).toEqual([]);
});
