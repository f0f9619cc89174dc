import { randomBytes } from 'node:crypto';

export const sum = (values) => values.reduce((a, b) => a + b, 0);

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values) => percentile(values, 0.5);

/** Starts the figures of one section of docs/performance.md. */
export const heading = (title) => console.log(`\n## ${title}`);

export function report(measure, figure, target, isMet) {
  console.log(`${measure.padEnd(52)} ${figure}${target ? `  [${target}: ${isMet ? 'met' : 'NOT MET'}]` : ''}`);
}

/** The body that `make` gives, with as much filler as makes it 1,024 bytes. */
export function kilobyte(make) {
  const room = 1024 - Buffer.byteLength(JSON.stringify(make('')));
  return JSON.stringify(make(randomBytes(room).toString('hex').slice(0, room)));
}

/** The median time of each piece of work. They take turns, so that whatever else the machine does falls on all alike. */
export async function medianSeconds(works, runs) {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, work] of Object.entries(works)) {
      const started = performance.now();
      await work();
      times[name].push((performance.now() - started) / 1000);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
