// How long the command line takes to write a whole list to a file, and its peak memory, at two sizes.
// BENCH_CONTRACTS sets the larger size, in contracts of 100 URs.

import { deepEqual } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { streamXlsxRows } from 'hucre/xlsx';
import { dayInSaoPaulo, monthBefore } from '../../domain/values/calendar.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, run, scratchFolder } from '../support/processes.ts';
import { heading, report, sum } from './figures.ts';

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

async function measure(contracts) {
  const [local, scratch] = [await startLocal(), scratchFolder()];
  const truth = await fillBook(local.aws, local.settings.TABLE_NAME, { contracts, today: dayInSaoPaulo(Date.now()) });
  const file = join(scratch.path, 'list.xlsx');

  async function command(...words) {
    const started = performance.now();
    const { code, stderr } = await run(process.execPath, ['--import', REPORT_PEAK, CLI, '--url', local.url, ...words]);
    if (code !== 0) throw new Error(stderr);
    return { seconds: (performance.now() - started) / 1000, peakMb: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 };
  }
  async function list(name) {
    const figures = await command(name, '--xlsx', file);
    const [headings, ...rows] = await Array.fromAsync(streamXlsxRows(readFileSync(file)), ({ values }) => values);
    deepEqual(sum(rows.map((row) => Math.round(row[headings.indexOf('Received (R$)')] * 100))), truth.receivedCents);
    return figures;
  }
  const figures = {
    close: await command('close', monthBefore(dayInSaoPaulo(Date.now()).slice(0, 7)), '--keep', '--xlsx', file),
    'urs --xlsx': await list('urs'),
    'journal --xlsx': await list('journal'),
    export: await command('export', scratch.path),
  };
  await local.stop();
  scratch.remove();
  return figures;
}

const contracts = Number(process.env.BENCH_CONTRACTS ?? 1000);
const [small, large] = [await measure(contracts / 10), await measure(contracts)];
heading(`A close and a whole list, to a file: ${10 * contracts} URs, and ${100 * contracts}`);
for (const [name, { seconds, peakMb }] of Object.entries(large)) {
  const figure = `${small[name].seconds.toFixed(1)} and ${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MB at its peak`;
  report(name, figure, name !== 'close' && '3 times the close', seconds <= 3 * large.close.seconds);
}
