// npm run bench -- [ingress] [size] [load] [life] [year] [book] [bank] [stock] [proposals] [reads] [export] [console] [fetch] [cost]
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

/** In the order of docs/performance.md. */
const ALL = [
  'ingress',
  'size',
  'load',
  'life',
  'year',
  'book',
  'bank',
  'stock',
  'proposals',
  'reads',
  'export',
  'console',
  'fetch',
  'cost',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ALL;
if (!chosen.every((name) => ALL.includes(name))) throw new Error(`choose from ${ALL.join(', ')}`);

console.log(
  `On emulators: Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model} (${process.arch})`,
);
for (const name of chosen)
  execFileSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: 'inherit' });
