// npm run simulate -- [--histories 200] [--seed 1] [--sabotage sweeper|ordering]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pMap from 'p-map';

/** The histories of a round run at the same time, through the same outage. */
const HISTORIES_PER_ROUND = 40;
/** Each process starts with empty emulators, which keeps a long run's memory level. */
const ROUNDS_PER_PROCESS = 5;

const { values } = parseArgs({
  options: {
    histories: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    sabotage: { type: 'string' },
  },
});
const { seed, sabotage } = values;
const total = Number(values.histories);
if (!(total >= 1) || ![undefined, 'sweeper', 'ordering'].includes(sabotage)) {
  throw new Error('--histories takes a number, and --sabotage takes sweeper or ordering');
}

const rounds = Array.from({ length: Math.ceil(total / HISTORIES_PER_ROUND) }, (_, round) => ({
  round,
  size: Math.min(HISTORIES_PER_ROUND, total - round * HISTORIES_PER_ROUND),
}));
const reports = [];
const sum = (name) => reports.reduce((all, { counts }) => all + counts[name], 0);
const broken = () => reports.flatMap((report) => report.broken);

const children = [];

async function playAll(rounds) {
  if (broken().length > 0) return;
  const child = fork(join(import.meta.dirname, 'rounds.ts'));
  children.push(child);
  child.on('message', (report) => {
    reports.push(report);
    if (report.broken.length > 0) for (const other of children) if (other !== child) other.kill();
    if (process.stderr.isTTY) process.stderr.write(`${sum('histories')} of ${total}\r`);
  });
  child.send({ seed, sabotage, rounds });
  const [code] = await once(child, 'close');
  if (code !== 0 && !child.killed) throw new Error(`the rounds from ${rounds[0].round} ended with status ${code}`);
}
const shares = Map.groupBy(rounds, ({ round }) => Math.floor(round / ROUNDS_PER_PROCESS)).values();
// A sabotage shows in the first rounds, so later ones are not started beside them.
await pMap(shares, playAll, { concurrency: sabotage ? 1 : Math.min(4, availableParallelism()) });

const faults = [
  ...Map.groupBy(
    reports.flatMap((report) => report.faults),
    String,
  ),
].sort();
for (const complaint of broken()) console.log(`BROKEN ${complaint}`);
console.log(`seed ${seed}: ${sum('histories')} histories, ${sum('dispatches')} dispatches, ${sum('calls')} AWS calls`);
console.log(
  `operators gave ${sum('statements')} statements and ${sum('reports')} reports, made ${sum('fetches')} fetches, and undid ${sum('undos')} mistakes`,
);
console.log(`faults:  ${faults.map(([fault, { length }]) => `${length} ${fault}`).join(', ')}`);
console.log(
  `${sum('acknowledged')} acknowledged, ${sum('parked')} of them parked. The sender gave up on ${sum('dispatches') - sum('acknowledged')}`,
);
console.log(`the totals were read ${sum('readings')} times during faults`);
console.log(`the endpoint got ${sum('forwarded')} requests, and failed ${sum('refused')}`);
console.log(`${broken().length} histories broke a guarantee`);
process.exitCode = broken().length > 0 ? 1 : 0;
