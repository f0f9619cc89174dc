import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** What each top-level folder may import. docs/architecture.md shows the same. */
const MAY_IMPORT = {
  bin: ['cli', 'lib'],
  tools: ['cli', 'local', 'lib', 'lambdas', 'client', 'domain'],
  cli: ['local', 'lib', 'client', 'domain', 'lambdas/aws'],
  local: ['lib', 'lambdas', 'client', 'domain'],
  console: ['client', 'domain'],
  client: ['domain'],
  lib: ['lambdas', 'domain'],
  lambdas: ['domain'],
  domain: [],
};

/** Within these two, a folder imports only from those on later lines. */
const LAYERS = {
  lambdas: [
    ['handlers'],
    ['console'],
    ['api'],
    ['wiring'],
    ['consumer', 'recovery', 'retention', 'forwarding', 'digest'],
    ['fetch', 'opening'],
    ['operations', 'catch-up'],
    ['upgrade'],
    ['rebuild'],
    ['intake', 'folding'],
    ['close'],
    ['stock'],
    ['bank', 'discrepancies'],
    ['book', 'history'],
    ['webhooks'],
    ['positions'],
    ['aws', 'http', 'telemetry'],
  ],
  domain: [
    ['spreadsheets', 'opening'],
    ['words'],
    ['api'],
    ['close', 'discrepancies', 'fetch'],
    ['bank', 'stock'],
    ['book', 'webhooks'],
    ['senders'],
    ['positions', 'tables'],
    ['values'],
  ],
};

/** Every feature's folder may have these files. Each belongs to the layer that is named here, and not to its folder's. */
const PARTS = {
  lambdas: { 'routes.ts': 'api', 'view.ts': 'api' },
  domain: { 'api.ts': 'api', 'words.ts': 'words', 'columns.ts': 'spreadsheets', 'file.ts': 'opening' },
};

const SOURCE = globSync(`{${Object.keys(MAY_IMPORT)}}/**/*.{ts,tsx}`);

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

const IMPORTS = SOURCE.flatMap((file) => importsOf(file, true).map((imported) => [file, imported]));

test('each top-level folder imports only what it may', () => {
  const isAllowed = ([file, imported]) => {
    const [top] = file.split('/');
    return [top, ...MAY_IMPORT[top]].some((folder) => imported.startsWith(`${folder}/`));
  };

  expect(IMPORTS.length).toBeGreaterThan(1000);
  expect(IMPORTS.filter((pair) => !isAllowed(pair))).toEqual([]);
});

test.each(Object.entries(LAYERS))('each folder of %s/ imports only from those below it', (top, layers) => {
  const layerOf = (folder) => layers.findIndex((folders) => folders.includes(folder));
  const isAllowed = ([from, to]) => from === to || (layerOf(from) >= 0 && layerOf(from) < layerOf(to));
  const within = IMPORTS.filter((pair) => pair.every((file) => file.startsWith(`${top}/`)));
  const folderOf = (file) => PARTS[top][basename(file)] ?? file.split('/')[1];

  expect(within.length).toBeGreaterThan(100);
  expect(within.filter((pair) => !isAllowed(pair.map(folderOf)))).toEqual([]);
});

test('no file leads back to itself, not even through a type', () => {
  const left = new Map(SOURCE.map((file) => [file, importsOf(file, true)]));
  const isLeaf = (file) => !left.get(file).some((imported) => left.has(imported));
  for (let leaves = SOURCE.filter(isLeaf); leaves.length > 0; leaves = [...left.keys()].filter(isLeaf)) {
    for (const file of leaves) left.delete(file);
  }

  expect([...left.keys()]).toEqual([]);
});

test('domain/ has no AWS client, no files, no network and no clock', () => {
  const impure =
    /from '(@aws|@smithy|node:(?!crypto|zlib))|\bfetch\(|process\.\w|Date\.now\(|new Date\(\)|Math\.random/;
  const files = SOURCE.filter((file) => file.startsWith('domain/'));

  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => impure.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test('the merge rules know nothing of storage', () => {
  const loaded = globSync('domain/positions/rules/*.ts').flatMap((file) => importsOf(file, true));

  expect(loaded).toContain('domain/positions/notice.ts');
  expect(loaded.filter((file) => /(snapshots|position|revise)\.ts/.test(file))).toEqual([]);
});

test.each(['lambdas/handlers/ingress.ts', 'console/main.tsx'])("%s loads none of the API's schemas", (entry) => {
  const loaded = loadedBy(entry);
  expect(loaded.length).toBeGreaterThan(30);
  expect(loaded.filter((file) => /^domain\/(\w+\/api|api\/(routes|parameters|schemas))\.ts$/.test(file))).toEqual([]);
});

test('synth loads no store and no handler', () => {
  const loaded = loadedBy('lib/index.ts');
  expect(loaded).toContain('domain/api/routes.ts');
  expect(
    loaded.filter((file) =>
      /router|^lambdas\/\w+\/routes\.ts|store\.ts|lambdas\/(handlers|wiring|consumer|folding|intake)\//.test(file),
    ),
  ).toEqual([]);
});

test('a test is in a folder of test:quick exactly if it needs no emulator and starts no program', () => {
  const quickPaths = JSON.parse(readFileSync('package.json', 'utf8')).scripts['test:quick'].match(/test\/\S+/g);
  const isQuick = (file) => quickPaths.some((path) => file.startsWith(path));
  const isSlow = (file) => loadedBy(file).some((one) => /local\/emulators|support\/processes/.test(one));
  const files = globSync('test/**/*.test.ts', { exclude: ['test/browser'] });

  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => isQuick(file) === isSlow(file))).toEqual([]);
});
