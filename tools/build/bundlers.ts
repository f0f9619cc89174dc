import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

const IS_NOTICE = /^(licen[sc]e|notice|copying|third[-_]party)/i;

/** The licences and notices of the packages whose code is in a bundle. Packages with the same text share it. */
export async function noticesOf({ outputs }: Metafile, workingDir = '.'): Promise<string> {
  const bundled = Object.values(outputs).flatMap(({ inputs }) =>
    Object.entries(inputs).flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : [])),
  );
  const folders = new Set(bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const packages = await Promise.all([...folders].sort().map((folder) => describe(resolve(workingDir, folder))));
  const sections = [...Map.groupBy(packages, ({ text }) => text)].map(
    ([text, sharing]) => `${[...new Set(sharing.map(({ title }) => title))].join('\n')}\n\n${text}\n`,
  );
  return ['This bundle contains code from the packages below.\n', ...sections].join(`\n${'='.repeat(80)}\n\n`);
}

async function describe(folder: string): Promise<{ title: string; text: string }> {
  const { name, version, license, author } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  // A package that is itself a bundle keeps the notices of what it contains in dist/.
  const files = (await Promise.all([folder, join(folder, 'dist')].map(noticeFilesIn))).flat();
  if (!license && files.length === 0) throw new Error(`${name} is bundled, and states no licence`);
  const texts = await Promise.all(files.map(async (file) => (await readFile(file, 'utf8')).trim()));
  const by = author ? ` by ${author.name ?? author}` : '';
  return {
    title: `${name} ${version} (${license ?? 'see below'})`,
    text:
      texts.join('\n\n') ||
      `Published${by} without a licence file. The terms are at https://spdx.org/licenses/${license}`,
  };
}

async function noticeFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isFile() && IS_NOTICE.test(entry.name))
    .map(({ name }) => join(folder, name))
    .sort();
}

/** Bundles one handler, SDK included, to `<outdir>/index.mjs`. What it imports lazily becomes a chunk beside it. */
export async function bundleFunction(entry: string, outdir: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: { index: entry },
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    minify: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // The SDK's ES modules can be shaken, and its CommonJS ones cannot.
    mainFields: ['module', 'main'],
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  const files = [...outputFiles, { path: join(outdir, NOTICES_FILE), text: await noticesOf(metafile) }];
  // Only what is outdated is touched, because a local runtime may be loading from this folder.
  await mkdir(outdir, { recursive: true });
  for (const { path, text } of files) {
    if ((await readFile(path, 'utf8').catch(() => undefined)) !== text) await writeFile(path, text);
  }
  const current = files.map(({ path }) => basename(path));
  for (const entry of await readdir(outdir, { withFileTypes: true })) {
    if (entry.isFile() && !current.includes(entry.name)) await rm(join(outdir, entry.name), { force: true });
  }
}

export async function bundleConsole(source: string, outdir: string): Promise<void> {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: source,
    entryPoints: { console: 'main.tsx', index: 'index.html' },
    outdir,
    loader: { '.html': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    splitting: true,
    chunkNames: 'console-[hash]',
    metafile: true,
    logLevel: 'warning',
  });
  await writeFile(join(outdir, NOTICES_FILE), await noticesOf(metafile, source));
}
